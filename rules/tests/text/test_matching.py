import gc
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks.matching.cases import DISGUISES, score
from benchmarks.matching.seeded import seeded_case
from rules.text.citing.catalogue import Candidate
from rules.text.matching import Fate, fate_of_pairs, identities, pair_rules
from rules.text.structure.gaps import OPEN

FOG = "While fog lasts, no kite may climb above the second band."
RAIN = "Wet sails lose one point of lift at the end of every round."
GUST = "A gust pushes each loose kite two spaces downwind, ignoring cover."
KNOT = "Crossed lines are knotted until either flyer spends an action to free them."
DIVE = "Diving trades height for speed, one for one, up to your nerve."


def match_editions(old, new):
    return identities(pair_rules(old, new))


def edition(first_key, *rules):
    """Each rule is its title, its number, the position of its parent and perhaps its text."""
    return [
        Candidate(key, title, number, (), None if up is None else first_key + up, "".join(text))
        for key, (title, number, up, *text) in enumerate(rules, first_key)
    ]


def numbered(first_key, *texts):
    return edition(first_key, *(("", f"1.{n}", None, text) for n, text in enumerate(texts, 1)))


def fates(old, new):
    return [(pairing.old, pairing.new, pairing.change) for pairing in pair_rules(old, new)]


def invented_book(seed):
    """Chapters of short rules in a made-up language, half of them from a few formulas."""
    random = Random(seed)
    words = ["".join(random.choices("aeioubdgklmnprst", k=5)) for _ in range(900)]

    def sentence():
        return " ".join(random.choices(words, [1 / n for n in range(1, 901)], k=12)) + "."

    formulas, rules = [sentence() for _ in range(4)], []
    for _ in range(25):
        chapter, name = len(rules), random.choice(words)
        rules.append((name, "", None))
        for _ in range(7):
            texts = [f"{name} {random.choice(formulas)}", f"{sentence()} {sentence()}"]
            rules.append(("", "", chapter, random.choice(texts)))
    return edition(0, *rules)


def test_repeated_titles_follow_their_parents():
    old = edition(
        0, ("Heron", "", None), ("Actions", "", 0), ("Gull", "", None), ("Actions", "", 2)
    )
    new = edition(
        10, ("GULL", "", None), ("Actions", "", 0), ("Heron", "", None), ("Actions", "", 2)
    )
    assert match_editions(old, new) == {10: 2, 11: 3, 12: 0, 13: 1}


def test_a_renumbered_rule_keeps_its_identity_and_a_reused_number_gets_none():
    new = edition(10, ("Rain", "1", None), ("Fog", "2", None))
    assert match_editions(edition(0, ("Fog", "1", None)), new) == {11: 0}


def test_another_rule_in_the_same_place_with_the_same_number_is_not_the_same_rule():
    assert fates(numbered(0, FOG, RAIN, GUST), numbered(10, FOG, KNOT, GUST)) == [
        (0, 10, "same"),
        (None, 11, "added"),
        (2, 12, "same"),
        (1, None, "removed"),
    ]


def test_an_insertion_moves_only_the_rules_whose_numbers_change():
    old, new = numbered(0, FOG, RAIN), numbered(10, FOG, KNOT, RAIN)
    assert fates(old, new) == [(0, 10, "same"), (None, 11, "added"), (1, 12, "moved")]
    old, new = ([replace(rule, number="") for rule in rules] for rules in (old, new))
    assert fates(old, new) == [(0, 10, "same"), (None, 11, "added"), (1, 12, "same")]


def test_a_renamed_heading_follows_its_children_and_a_child_that_leaves_is_moved():
    children = ("", "", 0, FOG), ("", "", 0, RAIN)
    old = edition(0, ("Air", "", None), *children, ("", "", 0, GUST))
    new = edition(10, ("Sky", "", None), *children, ("", "", None, GUST))
    assert fates(old, new) == [
        (0, 10, "reworded"),
        (1, 11, "same"),
        (2, 12, "same"),
        (3, 13, "moved"),
    ]


def test_rules_with_nothing_but_numbers_follow_them():
    old = edition(0, ("Air", "", None), ("", "1.1", 0), ("", "1.2", 0))
    new = edition(10, ("Air", "", None), ("", "1.2", 0), ("", "1.3", 0))
    assert match_editions(old, new) == {10: 0, 11: 2}


def test_a_rule_rewritten_under_its_title_keeps_its_identity():
    old, new = edition(0, ("Fog", "1", None, FOG)), edition(10, ("Fog", "7", None, DIVE))
    assert fates(old, new) == [(0, 10, "reworded")]


@pytest.mark.parametrize("count", [2, 600])
def test_identical_twins_are_paired_in_order(count):
    twin = ("Example", "", None, FOG)
    matches = match_editions(edition(0, *[twin] * count), edition(1000, *[twin] * (count + 1)))
    assert matches == {1000 + at: at for at in range(count)}


def test_near_twins_are_not_swapped_when_all_are_reworded_and_one_is_inserted():
    def keywords(first_key, names, verb):
        rules = []
        for at, name in enumerate(names, 1):
            rules += [
                ("", f"702.{at}", None, name),
                ("", f"702.{at}a", len(rules), f"{name} is a static ability."),
                ("", f"702.{at}b", len(rules), f"Several instances on one kite {verb} redundant."),
            ]
        return edition(first_key, *rules)

    old = keywords(0, ["Drift", "Hover", "Soar"], "are")
    new = keywords(100, ["Drift", "Glide", "Hover", "Soar"], "count as")
    assert match_editions(old, new) == {100 + at + 3 * (at > 2): at for at in range(9)}


@pytest.mark.parametrize(
    ("before", "after", "fate"),
    [
        ("See [Rain](../rain/).", "See [Rain](#rule-2).", Fate.SAME),
        ("It’s **not** optional.", "It's _not_\n\noptional.", Fate.SAME),
        ("See rule 1.2.", "See rule 1.3.", Fate.SAME),
        ("規則1.2を参照。", "規則1.3を参照。", Fate.SAME),
        ("See rule 702.19b, on page 4.", "See rule 702.20b, on page 6.", Fate.SAME),
        ("See rule 1.2.", "See rule 1.1.", Fate.REWORDED),
        ("Stay 1.2 metres away.", "Stay 1.3 metres away.", Fate.REWORDED),
        ("Roll 1d6.", "Roll 1d8.", Fate.REWORDED),
        ("Add +1.", "Add -1.", Fate.REWORDED),
    ],
)
def test_only_a_change_of_wording_is_a_rewording(before, after, fate):
    old, new = numbered(0, f"{FOG} {before}", RAIN), numbered(10, f"{FOG} {after}", KNOT, RAIN)
    assert fates(old, new)[0] == (0, 10, fate)
    assert fate_of_pairs(old, new, {10: 0, 12: 1}) == {10: fate, 12: Fate.MOVED}


def test_the_first_part_of_a_split_or_merge_keeps_the_identity():
    whole, parts = numbered(0, FOG, f"{RAIN} {GUST} {KNOT}"), numbered(10, FOG, RAIN, GUST + KNOT)
    assert fates(whole, parts)[1:] == [(1, 11, "split"), (1, 12, "split")]
    assert match_editions(whole, parts) == {10: 0, 11: 1}
    assert fates(parts, whole)[1:] == [(11, 1, "merged"), (12, 1, "merged")]
    assert match_editions(parts, whole) == {0: 10, 1: 11}


def test_the_part_that_has_the_title_keeps_the_identity():
    old = edition(0, ("Wind", "", None, f"{RAIN} {GUST}"))
    new = edition(10, ("Rain", "", None, RAIN), ("Wind", "", None, GUST))
    assert fates(old, new) == [(0, 10, "split"), (0, 11, "split")]
    assert match_editions(old, new) == {11: 0}


def test_a_copy_of_a_rule_is_an_addition_and_not_a_split():
    new = numbered(10, FOG, FOG.replace("fog", "hail"), RAIN)
    assert fates(numbered(0, FOG, RAIN), new)[:2] == [(0, 10, "same"), (None, 11, "added")]


def test_text_without_spaces_is_matched():
    fog, rain = (
        "霧の間、凧は第二層より上に昇れない。",
        "濡れた帆は毎ラウンドの終わりに揚力を１失う。",
    )
    new = numbered(10, "突風は繋がれていない駒を風下へ押す。", rain.replace("１", "２"), fog)
    assert match_editions(numbered(0, fog, rain), new) == {11: 1, 12: 0}


def test_a_partial_edition_is_matched_with_a_whole_one():
    partial = edition(0, ("", "1.2", None, f"{RAIN}\n\n{OPEN}"), ("", "1.3", None, OPEN))
    whole = numbered(10, FOG, f"{RAIN}\n\n{KNOT}\n\n{DIVE}", GUST)
    assert fates(partial, whole) == [(None, 10, "added"), (0, 11, "same"), (1, 12, "same")]


def test_an_empty_edition_has_only_additions_or_removals():
    assert fates([], numbered(0, FOG)) == [(None, 0, "added")]
    assert fates(numbered(0, FOG), []) == [(0, None, "removed")]
    assert fates([], []) == []


def test_a_pair_that_rests_on_little_is_doubtful():
    old = numbered(0, FOG, RAIN, GUST)
    new = numbered(10, FOG, "Wet sails sag, and may tear at the end of a long storm.", GUST)
    pairings = pair_rules(old, new)
    assert [pairing.old for pairing in pairings] == [0, 1, 2]
    assert [pairing.is_doubtful for pairing in pairings] == [False, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_a_book_is_the_same_as_itself(seed):
    book = invented_book(seed)
    assert fates(book, book) == [(rule.key, rule.key, "same") for rule in book]


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("seed", range(3))
def test_seeded_edits_are_found_and_every_rule_is_accounted_for_once(seed, disguise):
    case = DISGUISES[disguise](seeded_case(invented_book(seed), seed))
    pairings = pair_rules(case.old, case.new)
    found = score(case, pairings)
    assert found["paired"] >= 0.9 * found["reworded"] > 0
    assert found["wrong"] <= 0.02 * found["judged"]
    for end, rules, many in (("old", case.old, Fate.SPLIT), ("new", case.new, Fate.MERGED)):
        named = [pairing for pairing in pairings if getattr(pairing, end) is not None]
        once = Counter(getattr(p, end) for p in named if p.keeps_identity or p.change is not many)
        assert once == Counter(rule.key for rule in rules)


def test_every_process_makes_the_same_matching():
    program = (
        "from rules.tests.text.test_matching import *;"
        "case = seeded_case(invented_book(0), 0); print(pair_rules(case.old, case.new))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env={"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert b"reworded" in first
    assert first == second


def test_overlapping_matchings_leave_the_garbage_collector_on(monkeypatch):
    """The other call ends just after this one has seen that the collector is off."""
    is_enabled = gc.isenabled

    def look_then_let_the_other_end():
        seen = is_enabled()
        gc.enable()
        return seen

    gc.disable()
    monkeypatch.setattr(gc, "isenabled", look_then_let_the_other_end)
    try:
        pair_rules(numbered(1, FOG), numbered(11, FOG))
        assert is_enabled()
    finally:
        gc.enable()
