from dataclasses import replace

import pytest

from rules.tests.text.editing import (
    add,
    apply,
    bound,
    bullet,
    cell,
    cut,
    paragraph,
    put,
    row,
    sentence,
    states,
    swap,
)
from rules.text.changes import Action, Instruction
from rules.text.resolution import Span
from rules.text.resolver import resolve

PRINTED = "Row far out. Drop the net.\n\nHaul it in."
FIRST, SECOND = PRINTED.split("\n\n")
NEW_RULE = add("rule", "Gulls steal. They flee.", None)


def erratum(instruction, printed=PRINTED):
    return bound(1, instruction, printed, official=True)


def test_spans_say_who_wrote_and_who_deleted_each_part():
    resolution = apply(PRINTED, swap("far", "straight"), cut(paragraph(2)))
    assert resolution.spans == (
        Span("Row "),
        Span("straight", 1),
        Span(" out. Drop the net."),
        Span("", 2),
    )
    assert [outcome.replaced for outcome in resolution.outcomes] == ["far", SECOND]


@pytest.mark.parametrize(
    ("one", "other", "text"),
    [
        (put("Sail.", sentence(1)), put("Fish.", sentence(2)), f"Sail. Fish.\n\n{SECOND}"),
        (cut(sentence(1)), cut(sentence(2)), SECOND),
        (swap("far", "on"), swap("out", "home"), PRINTED.replace("far out", "on home")),
        (add("paragraph", "A.", "end"), add("paragraph", "B.", "end"), f"{PRINTED}\n\nA.\n\nB."),
        (
            add("paragraph", "A.", "after", paragraph(1)),
            add("sentence", "B.", "end", paragraph(1)),
            f"{FIRST} B.\n\nA.\n\n{SECOND}",
        ),
        (add("paragraph", "A.", "start"), put("B.", paragraph(1)), f"A.\n\nB.\n\n{SECOND}"),
        (add("sentence", "A.", "after", sentence(1)), cut(sentence(1)), "A." + PRINTED[12:]),
        (put("A.", paragraph(2)), put("A.", paragraph(-1)), f"{FIRST}\n\nA."),
        (add("paragraph", "A.", "end"), add("paragraph", "A.", "end"), f"{PRINTED}\n\nA."),
        (put("A."), add("paragraph", "B.", "end"), "A.\n\nB."),
        (put("A."), add("paragraph", "B.", "start"), "B.\n\nA."),
        (cut(), add("paragraph", "B.", "end"), "B."),
    ],
)
def test_changes_that_do_not_overlap_both_apply(one, other, text):
    resolution = apply(PRINTED, one, other)
    assert (resolution.text, states(resolution)) == (text, "applied applied")


def test_different_cells_of_one_row_both_change():
    printed = "| Boat | Hull | Pace |\n| --- | --- | --- |\n| Skiff | 2 | 5 |"
    hull, pace = put("3", row("Skiff"), cell("Hull")), put("6", row("Skiff"), cell("Pace"))
    assert apply(printed, hull, pace).text.endswith("| Skiff | 3 | 6 |")


def test_a_numbered_list_counts_on_through_several_changes():
    changes = cut(bullet(1)), add("bullet", "Nap", "after", bullet(2))
    assert apply("4. Bail\n5. Row\n6. Fish", *changes).text == "4. Row\n5. Nap\n6. Fish"


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (put("A.", paragraph(1)), put("B.", paragraph(1))),
        (put("A.", paragraph(1)), put("B.", sentence(2))),
        (swap("far", "on"), put("B.", sentence(1))),
        (put("A.", sentence(1)), swap("far", "on")),
        (swap("far out", "on"), swap("out", "home")),
        (swap("Drop", "Cast"), put("…the net twice.")),
        (add("sentence", "A.", "end", paragraph(1)), put("B.", paragraph(1))),
        (add("words", "now", "end", sentence(1)), cut(sentence(1))),
        (add("paragraph", "A.", "end"), put("B.")),
        (add("paragraph", "A.", "start"), cut()),
        (put("A."), add("paragraph", "B.", "after", paragraph(1))),
    ],
)
def test_the_later_of_two_overlapping_changes_holds(earlier, later):
    resolution = apply(PRINTED, earlier, later)
    assert resolution.text == apply(PRINTED, later).text
    assert states(resolution) == "overridden applied"
    assert resolution.outcomes[0].rival == 2
    assert "“Change 2”" in resolution.outcomes[0].reason


def test_a_change_applies_when_its_only_rival_is_overridden():
    changes = put("A.", sentence(1)), put("B.", paragraph(1)), put("C.", sentence(2))
    resolution = apply(PRINTED, *changes)
    assert states(resolution) == "applied overridden applied"
    assert resolution.text == f"A. C.\n\n{SECOND}"


def test_a_blocked_change_overrides_nothing():
    rival = replace(bound(2, put("B."), PRINTED), blocked="Needs “Gulls”.")
    resolution = resolve(PRINTED, [bound(1, put("A."), PRINTED), rival])
    assert (resolution.text, states(resolution)) == ("A.", "applied blocked")


def test_official_text_ignores_house_rules_that_override_it():
    resolution = resolve(PRINTED, [erratum(put("A.")), bound(2, put("B."), PRINTED)])
    assert (resolution.printed, resolution.official, resolution.text) == (PRINTED, "A.", "B.")


# The erratum, the house rule written on top of it, the text with both, and with the erratum off.
@pytest.mark.parametrize(
    ("official", "house", "both", "alone"),
    [
        (put("Pull hard.", paragraph(2)), swap("hard", "up"), f"{FIRST}\n\nPull up.", None),
        (swap("Haul", "Pull"), put("B.", sentence(3)), f"{FIRST}\n\nB.", None),
        (swap("in.", "up!"), put("B.", paragraph(2)), f"{FIRST}\n\nB.", f"{FIRST}\n\nB."),
        (cut(sentence(1)), put("B.", paragraph(1)), f"B.\n\n{SECOND}", f"B.\n\n{SECOND}"),
        (put("A.\n\nC."), put("B.", paragraph(2)), "A.\n\nB.", f"{FIRST}\n\nB."),
        (put("A.", paragraph(1)), put("B."), "B.", "B."),
        (put("A."), add("paragraph", "B.", "end"), "A.\n\nB.", f"{PRINTED}\n\nB."),
        (cut(paragraph(1)), put("B.", paragraph(1)), "B.", f"{FIRST}\n\nB."),
        (
            add("paragraph", "A.", "after", paragraph(1)),
            put("B.", paragraph(2)),
            f"{FIRST}\n\nB.\n\n{SECOND}",
            f"{FIRST}\n\nB.\n\n{SECOND}",
        ),
        (
            put("A.", paragraph(1)),
            add("paragraph", "B.", "after", paragraph(1)),
            f"A.\n\nB.\n\n{SECOND}",
            f"{FIRST}\n\nB.\n\n{SECOND}",
        ),
        (
            cut(sentence(2)),
            add("paragraph", "B.", "after", paragraph(1)),
            f"Row far out.\n\nB.\n\n{SECOND}",
            f"{FIRST}\n\nB.\n\n{SECOND}",
        ),
        (
            add("sentence", "- Pole", "before", sentence(2)),
            put("B.", paragraph(2)),
            f"Row far out.\n\n- Pole\n\nB.\n\n{SECOND}",
            f"Row far out. B.\n\n{SECOND}",
        ),
        (cut(sentence(1)), cut(sentence(1)), PRINTED[13:], PRINTED[13:]),
    ],
)
def test_a_change_on_top_of_an_erratum(official, house, both, alone):
    beneath = erratum(official)
    change = bound(2, house, PRINTED, beneath)
    together = resolve(PRINTED, [replace(beneath, key=9), change])
    assert (together.text, states(together)) == (both, "applied applied")
    without = resolve(PRINTED, [change])
    assert (without.text, states(without)) == (alone or PRINTED, "applied" if alone else "blocked")


def test_two_house_rules_on_one_erratum_clash_only_where_they_overlap():
    beneath = erratum(put("Pull. Rest.", paragraph(2)))
    wordings = [(2, "A.", 1), (3, "B.", 1), (4, "C.", 2)]
    house = [bound(k, put(t, paragraph(2), sentence(n)), PRINTED, beneath) for k, t, n in wordings]
    resolution = resolve(PRINTED, [beneath, *house])
    assert states(resolution) == "applied overridden applied applied"
    assert resolution.text == f"{FIRST}\n\nB. C."


def test_a_fine_change_is_blocked_when_a_later_erratum_overrides_its_base():
    beneath = erratum(put("Pull hard.", paragraph(1)))
    later = bound(2, put("Heave.", sentence(2)), PRINTED, official=True)
    resolution = resolve(PRINTED, [beneath, later, bound(3, swap("hard", "up"), PRINTED, beneath)])
    assert resolution.text == f"Row far out. Heave.\n\n{SECOND}"
    assert states(resolution) == "overridden applied blocked"
    assert "“Change 1”" in resolution.outcomes[2].reason


@pytest.mark.parametrize("reprint", [f"{FIRST}\n\nHaul it up.", f"{PRINTED} Rest.", "Row."])
def test_a_placement_is_never_applied_to_other_words(reprint):
    resolution = resolve(reprint, [bound(1, put("A.", paragraph(2)), PRINTED)])
    assert (resolution.text, states(resolution)) == (reprint, "unmatched")


@pytest.mark.parametrize(
    ("instructions", "text", "expected"),
    [
        ([put("A.", paragraph(2))], None, "cited"),
        ([put("…the net.")], None, "cited"),
        ([put("A.")], "A.", "applied"),
        ([put("A."), put("B.")], "B.", "overridden applied"),
        ([put("A.", paragraph(2)), put("B.")], "B.", "overridden applied"),
        ([put("A."), cut(paragraph(2))], None, "overridden cited"),
        ([cut(paragraph(1, 3)), cut(paragraph(2), sentence(1))], None, "overridden cited"),
        ([cut(paragraph(1)), cut(paragraph(2))], None, "cited cited"),
        ([cut(paragraph(1)), cut(paragraph(1))], None, "cited cited"),
        ([swap("a", "b"), swap("c", "d")], None, "cited cited"),
        ([swap("a", "b"), swap("a", "d")], None, "overridden cited"),
        ([add("sentence", "A.", "end", paragraph(1)), cut(paragraph(1))], None, "cited cited"),
    ],
)
def test_with_no_text_on_file(instructions, text, expected):
    resolution = apply(None, *instructions)
    assert (resolution.text, states(resolution)) == (text, expected)


def test_changes_to_a_rule_known_by_page_alone_never_clash():
    resolution = apply(None, put("A."), put("B."), cut(paragraph(1)), named=False)
    assert (resolution.text, states(resolution)) == ("A.\n\nB.", "applied applied cited")


@pytest.mark.parametrize("house", [swap("flee", "stay"), put("A.", paragraph(1)), put("A.")])
def test_a_change_to_a_new_rule_needs_that_rule(house):
    new_rule = bound(1, NEW_RULE, None)
    change = bound(2, house, None, new_rule)
    together = resolve(None, [new_rule, change])
    assert (together.official, states(together)) == (None, "applied applied")
    assert together.text == apply(NEW_RULE.text, house).text
    assert states(resolve(None, [change])) == "blocked"


@pytest.mark.parametrize(("printed", "state"), [(PRINTED, "applied"), (None, "cited")])
def test_deletions_and_notes_apply_only_to_text_on_file(printed, state):
    deleted = apply(printed, cut())
    assert (deleted.text, deleted.removed_by, states(deleted)) == ("", 1, state)
    noted = apply(printed, Instruction(Action.NOTE, text="Nets tear."))
    assert (noted.text, states(noted)) == (printed, state)


def test_deleting_a_rule_above_removes_this_one():
    resolution = resolve(PRINTED, [erratum(put("A."))], removed_by=bound(7, cut(), "Boats."))
    assert (resolution.official, resolution.text, resolution.removed_by) == ("A.", "", 7)
    assert states(resolution) == "blocked"


def test_changes_that_each_need_the_other_are_both_blocked():
    one, other = bound(1, put("A."), PRINTED), bound(2, put("B."), PRINTED)
    changes = [
        replace(ours, placement=replace(ours.placement, over=(base,), needs=(base,)))
        for ours, base in ((one, other.placement.fingerprint), (other, one.placement.fingerprint))
    ]
    resolution = resolve(PRINTED, changes)
    assert (resolution.text, states(resolution)) == (PRINTED, "blocked blocked")
    assert "on top of “Change 2”" in resolution.outcomes[0].reason
