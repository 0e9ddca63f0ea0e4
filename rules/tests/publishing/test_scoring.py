import pytest

from rules.errors import InputError
from rules.publishing.plans import read_plan
from rules.publishing.scoring import score
from rules.tests.publishing.samples import BANDS, packet_file

PLAIN = {"win": 3, "draw": 0.5, "loss": 0}


def scoring(stated):
    return read_plan(packet_file(scoring=stated)).scoring


def awards(stated, *scores, **ending):
    result = score(scoring(stated), *scores, **ending)
    return [award and (award.points, award.margin) for award in (result.a, result.b)]


@pytest.mark.parametrize(
    ("margins", "win", "loss"),
    [((1, 14), 6, 5), ((15, 39), 7, 4), ((40, 64), 8, 3), ((65, 89), 9, 2), ((90, 120), 10, 1)],
)
def test_both_edges_of_a_band_give_its_points_to_either_player(margins, win, loss):
    for margin in margins:
        assert awards(BANDS, 7 + margin, 7) == [(win, margin), (loss, 0)]
        assert awards(BANDS, 7, 7 + margin) == [(loss, 0), (win, margin)]


@pytest.mark.parametrize(
    ("scores", "ending", "expected"),
    [
        ((121, 0), {}, [(10, 120), (1, 0)]),
        ((30, 30), {}, [(5, 0), (6, 0)]),
        ((30, 40), {"a_extra": 30, "b_extra": 5}, [(7, 15), (4, 0)]),
        ((100, 30), {"wiped_out": "b"}, [(10, 90), (1, 0)]),
        ((30, 100), {"wiped_out": "a", "a_extra": 20, "b_extra": 5}, [(2, 0), (9, 75)]),
        ((100, 110), {"wiped_out": "b", "b_extra": 50}, [(6, 0), (5, 0)]),
        ((118, 100), {"wiped_out": "both"}, [(5, 0), (6, 0)]),
        ((0, 0), {"wiped_out": "both", "a_extra": 15}, [(7, 15), (4, 0)]),
        ((90, 10), {"conceded": "a"}, [(0, 0), (8, 40)]),
        ((49, 10), {"conceded": "b"}, [(8, 40), (0, 0)]),
        ((75, 10), {"conceded": "b"}, [(9, 65), (0, 0)]),
        ((500, 10), {"conceded": "b"}, [(10, 120), (0, 0)]),
        ((), {"bye": "a"}, [(8, 40), None]),
        ((), {"bye": "b"}, [None, (8, 40)]),
    ],
)
def test_each_way_for_a_game_to_end(scores, ending, expected):
    assert awards(BANDS, *scores, **ending) == expected


def test_a_tie_goes_as_the_scoring_says():
    assert awards(BANDS | {"tie": "first"}, 9, 9) == [(6, 0), (5, 0)]
    assert awards(BANDS | {"tie": "draw"}, 9, 9) == [(5, 0), (5, 0)]
    assert awards(BANDS | {"tie": "draw", "draw": 5.5}, 9, 9) == [(5.5, 0), (5.5, 0)]


def test_plain_scoring_gives_the_same_points_for_any_margin():
    assert awards(PLAIN, 900, 1) == [(3, 899), (0, 0)]
    assert awards(PLAIN, 4, 4) == [(0.5, 0), (0.5, 0)]
    assert awards(PLAIN, 4, 9, wiped_out="b") == [(3, 0), (0, 0)]
    assert awards(PLAIN | {"conceder_points": -1}, conceded="a") == [(-1, 0), (3, 0)]
    assert awards(PLAIN, bye="a") == [(3, 0), None]


def test_a_band_ends_where_the_next_starts():
    assert [band.end for band in scoring(BANDS).bands] == [14, 39, 64, 89, None]
    assert scoring(PLAIN).bands == ()


def bands(*edges, **more):
    rows = [dict(zip(["from", "to"], edge, strict=False), win=2, loss=1) for edge in edges]
    return {"bands": rows, **more}


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        (bands([1], [9]), "gap at a margin of 0"),
        (bands([0, 7], [9]), "gap at a margin of 8"),
        (bands([0, 7]), "gap at a margin of 8"),
        (bands([0, 7], margin_cap=9), "gap at a margin of 8"),
        (bands([0], [9], [5]), "out of order"),
        (bands([0], [0]), "out of order"),
        (bands([0, 9], [9]), "overlap"),
        (bands([0], [9, 3]), "ends before it starts"),
        (bands([0], [9], margin_cap=8), "above “margin_cap”"),
        (bands([0], win=3), "inside each band"),
        (bands([-1]), r"scoring.bands\[0\].from"),
        ({"bands": [{"from": 0, "win": 1, "loss": 2}]}, "more for a loss"),
        ({"bands": []}, "either “bands”"),
        ({"win": 3, "loss": 0}, "either “bands”"),
        (PLAIN | {"win": float("nan")}, "scoring.win"),
        (PLAIN | {"win": True}, "scoring.win"),
        (PLAIN | {"tie": "coin"}, "scoring.tie"),
    ],
)
def test_scoring_that_makes_no_sense_is_refused(stated, message):
    with pytest.raises(InputError, match=message):
        scoring(stated)
