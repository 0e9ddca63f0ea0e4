"""The verdict on one change, from two texts alone."""

import random

import pytest

from rules.text.carrying.carry import carry, carry_among
from rules.text.carrying.substance import is_same
from rules.text.carrying.trails import applied
from rules.text.carrying.verdicts import Verdict
from rules.text.changes import Action, Instruction, Position, Step, Unit

TURN, SLOW, ROLL = "Turn the boat to port.", "Lose one speed for it.", "Then roll a die to heel."
RULE = f"{TURN}\n\n{SLOW} {ROLL}"
TABLE = "| Boat | Speed | Crew |\n| --- | --- | --- |\n| Skiff | 4 | 2 |\n| Barge | 2 | 4 |"


def at(*steps):
    return tuple(
        Step(Unit(unit), **{"index" if isinstance(n, int) else "name": n}) for unit, n in steps
    )


def swap(old, new, *steps):
    return Instruction(Action.REPLACE, (*at(*steps), Step(Unit.WORDS)), new, old)


def put(text, *steps):
    return Instruction(Action.REPLACE if text else Action.DELETE, at(*steps), text)


def add(text, *steps):
    position = Position.AFTER if steps else Position.END
    return Instruction(Action.INSERT, at(*steps), text, None, position, Unit.PARAGRAPH)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Roll two dice, and re-roll a 1.", "Roll 2 dice and reroll 1!", True),
        ("You can't fire (see page 20).", "You cannot fire (see page 22).", True),
        ("Armour is recieved.", "**Armor** is received.", True),
        ("Move 6 inches.", "Move 8 inches.", False),
        ("Add +1 to hit.", "Add -1 to hit.", False),
        ("Move 1.5 hexes.", "Move 15 hexes.", False),
        ("You can fire.", "You can't fire.", False),
        ("You may fire.", "You must fire.", False),
        ("Speed increases.", "Speed decreases.", False),
        ("Enter zone A.", "Enter zone.", False),
    ],
)
def test_only_trivial_wording_is_the_same(one, other, expected):
    assert is_same(one, other) is expected


@pytest.mark.parametrize(
    ("change", "old", "new", "expected"),
    [
        (
            put("Stop.", ("paragraph", 1)),
            RULE,
            f"Call out.\n\n{RULE}",
            f"Call out.\n\nStop.\n\n{SLOW} {ROLL}",
        ),
        (put("Stop.", ("paragraph", 2)), RULE, f"{TURN}\n\n{SLOW}\n\n{ROLL}", f"{TURN}\n\nStop."),
        (put("Stop.", ("paragraph", 1)), RULE, f"{TURN} {SLOW} {ROLL}", f"Stop. {SLOW} {ROLL}"),
        (
            put("", ("paragraph", 2), ("sentence", 2)),
            RULE,
            f"{ROLL} {TURN}\n\n{SLOW}",
            f"{TURN}\n\n{SLOW}",
        ),
        (add("Duck.", ("paragraph", 1)), RULE, f"Call.\n\n{TURN}", f"Call.\n\n{TURN}\n\nDuck."),
        (
            swap("one", "two"),
            RULE,
            f"Pick one boat.\n\n{SLOW}",
            "Pick one boat.\n\nLose two speed for it.",
        ),
        (swap("speed", "sail"), RULE, "Lose one Speed for it.", "Lose one sail for it."),
        (swap("one", "two"), RULE, "Lose one speed for doing it.", "Lose two speed for doing it."),
        (
            put("5", ("row", 1), ("cell", 2)),
            TABLE,
            TABLE.replace("| Skiff", "| Raft | 4 | 1 |\n| Skiff"),
            TABLE.replace("| Skiff | 4", "| Raft | 4 | 1 |\n| Skiff | 5"),
        ),
        (
            put("Far.", ("subentry", "Range")),
            "**Range:** Near.\n\n**Cost:** Near.",
            "**Cost:** Near.\n\n**Range:** Near.",
            "**Cost:** Near.\n\n**Range:** Far.",
        ),
    ],
)
def test_a_change_follows_its_words(change, old, new, expected):
    carried = carry(change, old, new)
    assert not carried.verdict.is_open
    assert applied(carried.instruction, new) == expected


@pytest.mark.parametrize(
    ("change", "old", "new", "kept"),
    [
        (
            put("Stop.", ("paragraph", 1)),
            RULE,
            RULE.replace("port", "starboard"),
            f"Stop.\n\n{SLOW} {ROLL}",
        ),
        (swap("one", "two"), RULE, RULE.replace("one", "three"), RULE.replace("one", "two")),
        (swap("6", "9"), "Move 6 and shoot 8.", "Move 8 and shoot 6.", "Move 9 and shoot 6."),
        (
            swap("6", "9"),
            "Boats move 6 hexes.",
            "Boats never move 6 hexes.",
            "Boats never move 9 hexes.",
        ),
        (swap("6", "9"), "Boats move 6 hexes.", "Boats never move 9 hexes.", None),
        (
            put("5", ("row", "Skiff"), ("cell", "Speed")),
            TABLE,
            TABLE.replace("4 | 2", "3 | 4"),
            TABLE.replace("4 | 2", "5 | 4"),
        ),
        (put("", ("paragraph", 1)), RULE, RULE.replace(TURN, "Swing her about."), f"{SLOW} {ROLL}"),
        (put("All new."), RULE, f"{RULE}\n\nMind the boom.", "All new."),
        (
            add("Duck.", ("paragraph", 1)),
            TURN,
            "Turn the boat to windward.",
            "Turn the boat to windward.\n\nDuck.",
        ),
    ],
)
def test_reworded_words_need_review(change, old, new, kept):
    carried = carry(change, old, new)
    assert carried.verdict is Verdict.NEEDS_REVIEW
    assert kept is None or applied(carried.instruction, new) == kept


@pytest.mark.parametrize(
    ("change", "new"),
    [
        (swap("one", "two"), RULE.replace("one", "2")),
        (swap("one", "two"), RULE.replace("one", "two").replace("for it", "for that turn")),
        (put("Stop; then wait.", ("paragraph", 1)), RULE.replace(TURN, "Stop. Then wait.")),
        (put("", ("paragraph", 1)), f"{SLOW} {ROLL}\n\nMind the boom."),
        (add("Duck!"), f"Duck.\n\n{RULE}"),
        (swap("Then", "Then,"), RULE.replace("Then", "Then,")),
        (Instruction(Action.NOTE, text="Mind the boom."), f"{RULE} Mind the boom."),
    ],
)
def test_a_printing_that_says_the_same_makes_it_official(change, new):
    assert carry(change, RULE, new).verdict is Verdict.NOW_OFFICIAL


def test_words_that_went_to_another_rule_are_followed_and_not_taken_for_deleted():
    halves = {1: TURN, 2: f"{SLOW} {ROLL}"}
    carried = carry_among(put("", ("paragraph", 2)), RULE, 1, halves)
    assert (carried.verdict, carried.rule) == (Verdict.MOVED, 2)


def test_a_merged_rule_is_replaced_without_the_rest_of_its_new_home():
    merged = f"Boats move in turn.\n\n{RULE}"
    carried = carry_among(put("Stop."), RULE, 1, {2: merged})
    assert applied(carried.instruction, merged) == "Boats move in turn.\n\nStop."


def test_with_no_rule_left_a_change_is_removed_and_a_deletion_is_official():
    assert carry_among(swap("one", "two"), RULE, 1, {}).verdict is Verdict.RULE_REMOVED
    assert carry_among(put(""), RULE, 1, {}).verdict is Verdict.NOW_OFFICIAL


class Printing:
    """A random rule of look-alike sentences, one of which a change is about."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self._spare = [
            f"{who} {verb} {self.dice.randint(2, 4)} hexes {when}."
            for who in ("Skiffs", "Barges", "Rafts", "Galleys")
            for verb in ("move", "drift", "fire")
            for when in ("at dawn", "in fog")
        ]
        self.dice.shuffle(self._spare)
        self.paragraphs = [self.paragraph() for _ in range(self.dice.randint(2, 4))]
        p = self.dice.randrange(len(self.paragraphs))
        s = self.dice.randrange(len(self.paragraphs[p]))
        self.target = self.paragraphs[p][s]
        number, place = self.target.split()[2], (("paragraph", p + 1), ("sentence", s + 1))
        self.change, self.result = self.dice.choice(
            [
                (swap(number, "9", *place), self.target.replace(number, "9")),
                (put("Nothing at all happens.", *place), "Nothing at all happens."),
                (put("", *place), ""),
            ]
        )
        self.old = self.text(self.target)

    def paragraph(self):
        return [self._spare.pop() for _ in range(self.dice.randint(2, 3))]

    def rearrange(self):
        self.paragraphs.append(self.paragraph())
        for each in (self.paragraphs, *self.paragraphs):
            self.dice.shuffle(each)

    def text(self, wording):
        lines = ([wording if s == self.target else s for s in p] for p in self.paragraphs)
        return "\n\n".join(" ".join(filter(None, line)) for line in lines)


SEEDS = range(120)


def test_however_a_rule_is_rearranged_a_change_stays_on_its_sentence_and_comes_back():
    for seed in SEEDS:
        rule = Printing(seed)
        rule.rearrange()
        new = rule.text(rule.target)
        there = carry(rule.change, rule.old, new)
        assert not there.verdict.is_open, seed
        assert applied(there.instruction, new) == rule.text(rule.result), seed
        back = carry(there.instruction, new, rule.old)
        assert applied(back.instruction, rule.old) == applied(rule.change, rule.old), seed


def test_a_sentence_with_another_number_is_never_changed_nor_are_its_twins():
    for seed in SEEDS:
        rule = Printing(seed)
        rule.rearrange()
        new = rule.text(rule.target.replace(rule.target.split()[2], "7"))
        assert carry(rule.change, rule.old, new).verdict is Verdict.NEEDS_REVIEW, seed


def test_a_printing_that_takes_a_change_in_never_has_it_applied_again():
    for seed in SEEDS:
        rule = Printing(seed)
        assert carry(rule.change, rule.old, rule.text(rule.result)).verdict is Verdict.NOW_OFFICIAL
        rule.rearrange()
        assert carry(rule.change, rule.old, rule.text(rule.result)).verdict.is_open, seed
