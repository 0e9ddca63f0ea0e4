from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.importing.margins import read_tables, read_terms
from rules.importing.sheets import read_sheet
from rules.text.structure.tables import format_table

THREE = [(0, 6, 5), (15, 7, 4), (30, 8, 3)]


def bands_in(text, **options):
    tables = read_tables(text, **options)
    return [[(row.start, row.win, row.loss) for row in table.rows] for table in tables]


LAYOUTS = [
    "Margin of Victory\n\nMargin Win Loss\n0-14 6 5\n15-29 7 4\n30+ 8 3",
    "Winning\n\nMargin\nWinner\nLoser\n0–14\n6\n5\n15–29\n7\n4\n30+\n8\n3",
    "MoV\tW\tL\n0 - 14\t6\t5\n15 - 29\t7\t4\n30 - 120\t8\t3",
    "Margin of Victory Win Loss\n\n0-14 6 5\n\n15–29 7 4\n\n30 or more 8 3",
    "Score by margin:\n- 0 to 14: 6/5\n- 15 to 29: 7/4\n- over 29: 8/3",
    "Margins\n1. 0-14 points: winner 6, loser 5\n2. 15-29 points: winner 7, loser 4\n"
    "3. 30 points or more: winner 8, loser 3",
    "Loser,Winner,Difference\n3,8,30+\n4,7,15-29\n5,6,<15",
    "From | To | Win | Loss\n0 | 14 | 6 | 5\n15 | 29 | 7 | 4\n30 | — | 8 | 3",
    "Margin up to;Win;Loss\n14;6;5\n29;7;4\n999;8;3",
    "Result  Lead  TP\nClose win  **0-14**  6-5\nClear win  15-29  7-4\nRout  ≥30  8-3",
    "Margin 0-14 15-29 30+\nWinner 6 7 8\nLoser 5 4 3",
    "Margin (max 120)|Player 1|Player 2\n0-14|6 TP|5 TP\n15-29|7 TP|4 TP\n30+|8 TP|3 TP",
    "Margin\nWinner\nLoser\n0-14\n6\n5\n15-29\n7\n4\n30+\n8\n3",
    "Differenz\tSieger\tVerlierer\n0–14\t6\t5\n15–29\t7\t4\nab 30\t8\t3",
    "Tier|Margin|Win|Loss|Prize\n1|0-14|6|5|0\n2|15-29|7|4|1\n3|30+|8|3|2",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_table_is_read_however_it_is_set_out(text):
    assert bands_in(f"Play 3 rounds.\n\n{text}\n\nBring 2 dice.") == [THREE]


def test_an_import_keeps_a_loose_table_whole_and_in_its_authors_words():
    table = "Margin of Victory Win Loss\n0–9 4 TP 3 TP\n10 or More 5 TP 2 TP"

    [entry] = read_sheet(f"Scoring: New rule: Look it up.\n\n{table}").entries

    assert entry.changes[0].instruction.text.endswith(
        "| Margin of Victory | Win | Loss |\n| --- | --- | --- |\n"
        "| 0–9 | 4 TP | 3 TP |\n| 10 or More | 5 TP | 2 TP |"
    )


def test_draws_halves_and_thousands_are_read():
    text = "Margin|Win|Loss\nDraw|1½|1½\n1-1,000|2,5|.5\n1,001+|3|-1"
    beside_a_band = "Margin|Win|Loss\nTie|2|2\n0-9|3|1\n10+|4|0"

    assert bands_in(text) == [[(0, 1.5, 1.5), (1, 2.5, 0.5), (1001, 3, -1)]]
    assert bands_in("Margin Win Loss\n0-1 20.5 20\n2+ 21 19.5") == [[(0, 20.5, 20), (2, 21, 19.5)]]
    assert bands_in(beside_a_band) == [[(0, 3, 1), (10, 4, 0)]]
    assert read_tables(beside_a_band)[0].draw == 2


@pytest.mark.parametrize(
    "text",
    [
        "D6|Hits|Misses\n1-2|3|2\n3-4|4|1\n5-6|5|0",
        "Players|Rounds|Cut\n4-8|3|0\n9-16|4|2\n17+|5|4",
        "Range|Dice|Damage\n0-6|4|3\n7-12|3|2\n13+|2|1",
        "09:30 Round 1\n11:00 Round 2\n13:30 Round 3",
        "Won by the last ship afloat.\nRound|Wind|Tide\n1|3|1\n2|5|3\n3|4|2",
    ],
)
def test_other_tables_of_figures_are_left_alone(text):
    assert read_tables(text) == []


def test_a_table_that_was_asked_for_needs_no_heads():
    assert bands_in("0-9 3 1\n10+ 5 0") == []
    assert bands_in("0-9 3 1\n10+ 5 0", is_expected=True) == [[(0, 3, 1), (10, 5, 0)]]


def test_two_tables_are_kept_apart_and_a_gap_is_not_papered_over():
    one, two = read_tables("Margin|W|L\n0-9|3|2\n12+|4|1\nMargin|W|L\n0-4|2|1\n5+|3|0")

    assert [(row.start, row.end) for row in one.rows] == [(0, 9), (12, None)]
    assert [(row.start, row.end) for row in two.rows] == [(0, 4), (5, None)]


@st.composite
def written_tables(draw):
    def pick(*options):
        return draw(st.sampled_from(options))

    widths = draw(st.lists(st.integers(2, 300), min_size=1, max_size=6))
    starts = [0, *accumulate(widths)]
    middle, step = draw(st.integers(20, 50)), pick(1, 2, 0.5)
    bands = [
        (start, middle + step * (at + 1), middle - step * at) for at, start in enumerate(starts)
    ]
    dash = pick("-", "–", " - ", " — ", " to ")
    last = pick("{}+", "{} or more", "{} and up", "≥{}", "at least {}").format(starts[-1])
    ranges = [
        f"{start}{dash}{start + width - 1}" for start, width in zip(starts, widths, strict=False)
    ]
    columns = [[pick("Margin", "MoV", "Difference", "Won by"), *ranges, last]]
    if between := pick("", "", "/", " / ", "-", ":"):
        columns.append(["Points", *(f"{win:g}{between}{loss:g}" for _, win, loss in bands)])
    else:
        columns.append([pick("Win", "Winner", "Victor"), *(f"{win:g}" for _, win, _ in bands)])
        columns.append([pick("Loss", "Loser", "Defeated"), *(f"{loss:g}" for _, _, loss in bands)])
    head, *rows = zip(*draw(st.permutations(columns)), strict=True)
    grid = [head, *pick(rows, rows[::-1])]
    grid = pick(grid, list(zip(*grid, strict=True)))
    divider = pick("markdown", "\t", " | ", "   ", ";", ", ", " ")
    text = format_table(grid) if divider == "markdown" else "\n".join(map(divider.join, grid))
    return text, bands


@given(written_tables())
def test_any_table_reads_back_as_it_was_written(written):
    text, bands = written

    assert bands_in(f"Scoring\n\n{text}\n\nGood luck.") == [bands]


@given(st.lists(st.sampled_from([*"0159½-+/|\t\n\n ,.<>", "margin", "draw", " to ", "٣", "²"])))
def test_whatever_is_read_from_noise_is_in_order(pieces):
    text = "".join(pieces)

    read_terms(text)
    for bands in bands_in(text, is_expected=True):
        starts = [start for start, _, _ in bands]
        assert starts == sorted(set(starts))
        assert all(win >= loss for _, win, loss in bands)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The margin of victory is capped at 200.", {"margin_cap": 200}),
        ("Maximum MoV: 50", {"margin_cap": 50}),
        ("Your margin can't be higher than 75.", {"margin_cap": 75}),
        ("Treat a margin above 60 as 60.", {"margin_cap": 60}),
        ("A margin of more than 60 is a rout.", {}),
        ("A **bye** counts as a win by 25.", {"bye_margin": 25}),
        ("Byes give a 30-point margin.", {"bye_margin": 30}),
        ("A bye is worth 8 tournament points.", {}),
        ("A bye is a win by 25.\n\nIn the cut, a bye is a win by 50.", {}),
        ("Tabling your opponent scores the full 100.", {"wipeout_value": 100}),
        (
            "If you concede you get 1 point. Your opponent wins by at least 20.",
            {"conceder_points": 1, "concession_margin": 20},
        ),
        ("If you concede, your opponent gets 8 points.", {}),
        ("If the game is tied, the first player wins.", {"tie": "first"}),
        ("On a tied roll, the first player wins.", {}),
    ],
)
def test_only_what_the_text_plainly_says_is_suggested(text, terms):
    assert {term.name: term.value for term in read_terms(text)} == terms
