from urllib.parse import parse_qs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.text.entries import Status
from rules.text.rulesets import Ruleset
from rules.text.switches import Block, EntrySwitch, Switchboard

seeded = settings(derandomize=True, deadline=None, max_examples=150)

ENTRIES = [
    EntrySwitch("typo", "errata", "fixes"),
    EntrySwitch("gusts", "club", "wind"),
    EntrySwitch("lulls", "club", "wind", status=Status.PLAYTESTING),
    EntrySwitch("rain", "club", "wind", "storms"),
    EntrySwitch("hail", "club", "wind", "storms"),
]


def board(entries, ruleset=""):
    if isinstance(ruleset, str):
        ruleset = Ruleset.parse(parse_qs(f"sheets=club&{ruleset}"))
    return Switchboard(entries, ruleset, {"errata"})


def flipped(before, slug, to_on):
    return board(before.entries, before.turned(slug, to_on=to_on))


def club(slug, **details):
    return EntrySwitch(slug, "club", **details)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "typo gusts"),
        ("off=errata", "gusts"),
        ("off=errata&on=fixes", "typo gusts"),
        ("off=fixes&on=typo", "typo gusts"),
        ("on=typo&off=typo", "gusts"),
        ("on=wind", "typo gusts lulls"),
        ("on=wind&off=wind", "typo"),
        ("on=storms", "typo gusts rain hail"),
        ("on=storms&off=hail", "typo gusts rain"),
        ("on=hail&off=storms", "typo gusts hail"),
        ("on=storms&off=wind", "typo"),
        ("on=storms&off=club", "typo rain hail"),
        ("on=club", "typo gusts"),
    ],
)
def test_the_nearest_switch_wins_and_off_wins_a_tie(query, expected):
    assert list(board(ENTRIES, query).on) == expected.split()


@pytest.mark.parametrize(
    ("status", "by_default", "when_named"),
    [
        (Status.ACCEPTED, True, True),
        (Status.NOW_OFFICIAL, True, True),
        (Status.PROPOSED, False, True),
        (Status.PLAYTESTING, False, True),
        (Status.DRAFT, False, True),
        (Status.REJECTED, False, False),
        (Status.WITHDRAWN, False, False),
    ],
)
def test_status_decides_whether_an_entry_can_be_on(status, by_default, when_named):
    entries = [club("a", status=status)]
    assert board(entries).shows_on("a") is by_default
    assert board(entries, "on=a").shows_on("a") is when_named


def test_a_now_official_entry_is_off_only_beside_what_absorbed_it():
    entries = [ENTRIES[0], club("a", status=Status.NOW_OFFICIAL, absorbed_by="typo")]
    assert list(board(entries, "on=a").on) == ["typo"]
    assert list(board(entries, "off=errata").on) == ["a"]


def test_an_entry_that_is_now_in_print_still_meets_a_need():
    entries = [club("a", status=Status.NOW_OFFICIAL, in_print=True), club("b", requires=("a",))]
    assert (list(board(entries).on), board(entries).blocks) == (["b"], {})


def test_a_missing_need_blocks_the_whole_chain():
    entries = [club("c", requires=("b",)), club("b", requires=("a",)), club("a")]
    assert board(entries).blocks == {}
    assert board(entries, "off=a").blocks == {"b": Block("a", True), "c": Block("b", True)}


def test_entries_may_need_each_other():
    assert board([club("a", requires=("b",)), club("b", requires=("a",))]).blocks == {}


def test_of_two_that_exclude_each_other_the_later_holds():
    entries = [club("a", excludes=("b",)), club("b", excludes=("a",)), club("c", requires=("a",))]
    assert board(entries).blocks == {"a": Block("b", False), "c": Block("a", True)}


def test_an_entry_that_lacks_its_need_excludes_nothing():
    entries = [club("a"), club("b", requires=("gone",), excludes=("a",))]
    assert list(board(entries).blocks) == ["b"]


def test_an_entry_whose_need_is_excluded_excludes_nothing():
    entries = [club("a"), club("b"), club("c", requires=("b",), excludes=("a",))]
    assert set(board([*entries, club("d", excludes=("b",))]).blocks) == {"b", "c"}


def test_excluding_a_mod_blocks_all_its_parts():
    entries = [*ENTRIES, club("calm", excludes=("storms",))]
    assert set(board(entries, "on=storms").blocks) == {"rain", "hail"}


def test_canonical_links_leave_out_defaults_and_unknown_names():
    asked = board(ENTRIES, "on=gusts,typo,nothing,club&off=lulls,storms,rain")
    assert asked.canonical().query == "sheets=club"


@pytest.mark.parametrize("slug", ["", "nothing"])
@pytest.mark.parametrize("to_on", [True, False])
def test_turning_an_unknown_switch_changes_nothing(slug, to_on):
    before = board([*ENTRIES, club("idea", status=Status.PROPOSED)])
    assert before.turned(slug, to_on=to_on) == before.ruleset


def test_turning_a_section_on_leaves_its_mods_as_they_are():
    before = board(ENTRIES, "on=storms&off=gusts,hail")
    assert list(flipped(before, "wind", True).on) == ["typo", "gusts", "rain"]


def test_a_mod_can_be_turned_on_inside_a_section_that_is_off():
    assert list(flipped(board(ENTRIES, "off=wind"), "storms", True).on) == ["typo", "rain", "hail"]


def test_members_can_try_a_mod_that_is_still_a_draft():
    before = board([club("a", mod="fog", status=Status.DRAFT)])
    assert flipped(before, "fog", True).shows_on("fog")


@st.composite
def boards(draw):
    entries = []
    for number in range(draw(st.integers(1, 6))):
        sheet = draw(st.sampled_from(["errata", "club"]))
        section = draw(st.sampled_from(["", f"{sheet}-s1", f"{sheet}-s2"]))
        mod = draw(st.sampled_from(["", "", f"{sheet}-m1", f"{sheet}-m2"]))
        entries.append(
            EntrySwitch(f"e{number}", sheet, section, mod, draw(st.sampled_from(Status)))
        )
    slugs = st.frozensets(st.sampled_from([*board(entries).members, "unknown"]), max_size=4)
    return board(entries, Ruleset(("club",), draw(slugs), draw(slugs)))


def switches_of(switchboard):
    """The entries, mods and sections that a reader is given a switch for."""
    usable = [entry for entry in switchboard.entries if not entry.is_retired]
    return {slug for entry in usable for slug in (entry.slug, entry.mod or entry.section) if slug}


@seeded
@given(boards())
def test_the_canonical_form_keeps_the_same_entries_on_and_is_final(asked):
    tidy = board(asked.entries, asked.canonical())
    assert tidy.on == asked.on
    assert tidy.canonical() == tidy.ruleset


@seeded
@given(boards(), st.booleans())
def test_a_turned_switch_shows_what_was_asked(before, to_on):
    for slug in switches_of(before) | {"errata"}:
        assert flipped(before, slug, to_on).shows_on(slug) is to_on


@seeded
@given(boards(), st.booleans())
def test_a_turned_switch_leaves_the_entries_outside_it_alone(before, to_on):
    for slug in switches_of(before):
        after = flipped(before, slug, to_on)
        assert after.on.keys() ^ before.on.keys() <= {each.slug for each in before.members[slug]}


@seeded
@given(boards())
def test_on_then_off_restores_the_rules(before):
    for slug in switches_of(before):
        if not before.shows_on(slug):
            assert flipped(flipped(before, slug, True), slug, False).on == before.on


def test_turning_a_house_sheet_off_takes_its_switches_out_of_the_link():
    before = board(ENTRIES, "on=storms&off=gusts,typo")
    assert before.turned("club", to_on=False) == Ruleset(off=frozenset({"typo"}))
