import pytest

from rules.text.authoring.partial import fill, place_to_type
from rules.text.binding.binder import bind
from rules.text.changes import Action, Instruction, Position, Step, Unit
from rules.text.markup import render
from rules.text.placement import ActiveChange, Placement
from rules.text.resolution import State
from rules.text.resolver import resolve
from rules.text.structure.gaps import ONE_PARAGRAPH, OPEN
from rules.text.structure.plain import plain_text

TYPED = "Roll two dice. Keep the higher."


def text(*blocks):
    return "\n\n".join(blocks)


def replacing(*address, old=None):
    return Instruction(Action.REPLACE, address, "Toss coins.", old)


def adding(position, *address):
    return Instruction(Action.INSERT, address, "Toss coins.", None, position, Unit.PARAGRAPH)


def resolved(instruction, printed):
    placement = bind(instruction, printed)
    assert placement is None or isinstance(placement, Placement)
    return resolve(printed, [ActiveChange(1, "", instruction, placement=placement)])


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([("C.", 3, False)], [ONE_PARAGRAPH, ONE_PARAGRAPH, "C.", OPEN]),
        ([("B.", 2, True)], [ONE_PARAGRAPH, "B."]),
        ([("Y.", -2, False)], [OPEN, "Y.", ONE_PARAGRAPH]),
        ([("M.", None, False)], [OPEN, "M.", OPEN]),
        ([("C.", 3, False), ("A.", 1, False)], ["A.", ONE_PARAGRAPH, "C.", OPEN]),
        ([("A.", 1, False), ("Z.", -1, True)], ["A.", OPEN, "Z."]),
        ([("B.", 2, False), ("B.", -1, True)], [ONE_PARAGRAPH, "B."]),
        ([("Z.", -1, True), ("Z.", 2, False)], [ONE_PARAGRAPH, "Z."]),
        ([("B.", 2, False), ("A.", 1, True)], ["A.", "B.", OPEN]),
        ([("- a", 1, False), ("B.", 2, False)], ["- a", ONE_PARAGRAPH, "B.", OPEN]),
        ([("A.\n\n- a", 1, False), ("Aa.", 1, False)], ["Aa.", "- a", OPEN]),
    ],
)
def test_typed_paragraphs_keep_their_printed_places(steps, expected):
    known = None
    for typed, ordinal, is_last in steps:
        known = fill(known, typed, ordinal, is_last=is_last)
    assert known == text(*expected)


@pytest.mark.parametrize(
    "instruction",
    [
        replacing(),
        replacing(Step(Unit.PARAGRAPH, 3)),
        replacing(Step(Unit.PARAGRAPH, -1)),
        replacing(Step(Unit.PARAGRAPH, -2)),
        replacing(Step(Unit.PARAGRAPH)),
        replacing(Step(Unit.PARAGRAPH, 2), Step(Unit.SENTENCE, -1)),
        replacing(Step(Unit.SENTENCE, 2)),
        replacing(Step(Unit.SENTENCE, -1)),
        replacing(Step(Unit.WORDS), old="two dice"),
        replacing(Step(Unit.WORDS, every=True), old="two dice"),
        adding(Position.END, Step(Unit.PARAGRAPH)),
        adding(Position.START),
        adding(Position.AFTER, Step(Unit.PARAGRAPH, 2)),
    ],
)
def test_a_change_applies_once_the_text_that_it_asks_for_is_typed(instruction):
    ordinal, is_last = place_to_type(instruction)
    resolution = resolved(instruction, fill(None, TYPED, ordinal, is_last=is_last))
    assert resolution.outcomes[0].state is State.APPLIED
    assert "toss coins" in resolution.text.lower()


def test_a_bullet_is_counted_in_a_list_typed_from_the_start():
    printed = fill(None, "- Red.\n- Blue.", 1)
    assert resolved(replacing(Step(Unit.BULLET, 2)), printed).text == text(
        "- Red.\n- Toss coins.", OPEN
    )


@pytest.mark.parametrize(
    "instruction",
    [
        replacing(Step(Unit.PARAGRAPH, 1)),
        replacing(Step(Unit.PARAGRAPH, 3)),
        replacing(Step(Unit.PARAGRAPH, 7)),
        replacing(Step(Unit.PARAGRAPH, -1)),
        replacing(Step(Unit.PARAGRAPH, -2)),
        replacing(Step(Unit.PARAGRAPH, 1, last=2)),
        replacing(Step(Unit.SENTENCE, 2)),
        replacing(Step(Unit.BULLET, 1)),
        replacing(Step(Unit.WORDS), old="not on file"),
        replacing(Step(Unit.WORDS, every=True), old="dice"),
        adding(Position.END, Step(Unit.PARAGRAPH)),
    ],
)
def test_a_change_that_may_lie_in_a_gap_stays_cited(instruction):
    printed = text(ONE_PARAGRAPH, TYPED, OPEN)
    resolution = resolved(instruction, printed)
    assert (resolution.outcomes[0].state, resolution.text) == (State.CITED, printed)


def test_deleting_the_typed_paragraph_leaves_the_gaps():
    deletion = Instruction(Action.DELETE, (Step(Unit.PARAGRAPH, 2),))
    assert resolved(deletion, text(ONE_PARAGRAPH, TYPED, OPEN)).text == text(ONE_PARAGRAPH, OPEN)


def test_a_gap_is_shown_but_has_no_words():
    printed = text(ONE_PARAGRAPH, TYPED, OPEN)
    assert render(printed).count('<p class="gap">') == 2
    assert plain_text(printed) == TYPED
