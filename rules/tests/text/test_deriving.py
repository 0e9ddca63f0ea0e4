import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.importing.books import read_book
from rules.tests.text.editing import (
    add,
    apply,
    bullet,
    cell,
    cut,
    paragraph,
    put,
    row,
    sentence,
    subentry,
    swap,
    words,
)
from rules.text.authoring.deriving import derive
from rules.text.changes import Unit
from rules.text.structure.blocks import normalise

RULE = """\
*Sky action, once a turn*

Move 3 squares. Then roll a die. A kite on a cloud rests.

**Range:** 6 squares

**Cost:** one gust

Move 3 squares. Gulls scatter when you pass.

1. Pick a line.
2. Pull it taut. Count aloud.
3. Let go.

| Kite | Speed | Tail |
| --- | --- | --- |
| Box | 2 | short |
| Delta | 4 | long |

> Storms ignore all of this.

Land before dusk."""


def edited(old, new):
    assert old in RULE
    return RULE.replace(old, new, 1)


def check(old, new, *, quoting):
    changes = derive(old, new, quoting=quoting)
    resolution = apply(old, *changes)
    assert resolution.text == new
    assert all(outcome.state == "applied" for outcome in resolution.outcomes)
    if not quoting:
        steps = [step for change in changes for step in change.address]
        assert not any(change.old for change in changes)
        assert not any(step.name or step.unit is Unit.WORDS for step in steps)
    return changes


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("a die", "a coin", swap("die", "coin")),
        ("Move 3", "Move 4", swap("3", "4", paragraph(1))),
        ("a cloud", "a wet cloud", swap("cloud", "wet cloud")),
        ("Count aloud", "Count", cut(words(), old="aloud")),
        ("Storms ignore", "Gales ignore", swap("Storms", "Gales")),
        ("6 squares", "8 squares", swap("6", "8", subentry("Range"))),
        ("one gust", "two tokens", put("two tokens", subentry("Cost"))),
        ("Then roll a die.", "Draw two cards.", put("Draw two cards.", paragraph(1), sentence(2))),
        (" Then roll a die.", "", cut(paragraph(1), sentence(2))),
        ("a die.", "a die. Wait.", add("sentence", "Wait.", "after", paragraph(1), sentence(2))),
        ("| 4 |", "| 5 |", put("5", row("Delta"), cell("Speed"))),
        ("| Box | 2 | short |\n", "", cut(row("Box"))),
        ("Let go.", "Tie a knot.", put("Tie a knot.", bullet(3))),
        ("2. Pull it taut. Count aloud.\n3.", "2.", cut(bullet(2))),
        ("dusk.", "dusk.\n\nCoil your line.", add("paragraph", "Coil your line.", "end")),
    ],
)
def test_an_edit_is_worded_as_errata_would_word_it(old, new, change):
    assert check(RULE, edited(old, new), quoting=True) == (change,)


@pytest.mark.parametrize(
    ("old", "new", "texts"),
    [
        ("a die", "a coin", ["Then roll a coin."]),
        ("6 squares", "8 squares", ["8 squares"]),
        ("| 4 |", "| 5 |", ["5"]),
        ("Count aloud", "Count slowly", ["Count slowly."]),
        ("once a turn", "twice a turn", ["", "*Sky action, twice a turn*"]),
    ],
)
def test_a_private_edition_gives_away_only_the_changed_sentence_or_cell(old, new, texts):
    assert [change.text for change in check(RULE, edited(old, new), quoting=False)] == texts


def test_a_rewritten_rule_is_replaced_whole_unless_it_is_private():
    old, new = "Move far. Then stop.\n\nRest.", "Draw two cards, and keep one.\n\nRest."
    assert derive(old, new) == (put(new),)
    assert "Rest" not in "".join(change.text for change in check(old, new, quoting=False))


@pytest.mark.parametrize("quoting", [True, False])
def test_equal_and_empty_texts(quoting):
    assert derive(RULE, RULE, quoting=quoting) == ()
    assert check("", "New.", quoting=quoting) == (put("New."),)
    assert check("One.\n\nTwo.", "", quoting=quoting) == (cut(paragraph(1, 2)),)


def mutate(text, chance):
    """A word changed, added or cut; or a sentence or line added, cut or repeated."""
    pattern = chance.choice([r"\w+", r"\w+", r"[A-Z][^.|\n]*\. ?", r".+\n*"])
    if not (found := list(re.finditer(pattern, text))):
        return text
    match = chance.choice(found)
    new = chance.choice(["", "77", f"odd {match[0]}", match[0] * 2, f"{match[0]}Kites rise. "])
    return normalise(text[: match.start()] + new + text[match.end() :])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.randoms(use_true_random=True), st.integers(1, 6), st.booleans())
def test_any_edits_apply_and_give_exactly_the_new_text(chance, count, quoting):
    new = RULE
    for _ in range(count):
        new = mutate(new, chance)
    check(RULE, new, quoting=quoting)


PIECES = ["Go", " 3", ".", " ", "\n", "\n\n", "- ", "1. ", "**", "*", " | ", "> ", ":", "…", "凧。"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map(lambda each: normalise("".join(each)))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(TEXTS, TEXTS, TEXTS, st.booleans())
def test_odd_markdown_is_derived_exactly_too(shared_start, old, new, quoting):
    check(normalise(shared_start + old), normalise(shared_start + new), quoting=quoting)


@pytest.mark.parametrize("quoting", [True, False])
def test_small_edits_of_real_rules_seldom_replace_the_whole_rule(shared, quoting):
    chance = random.Random(1)
    names = ["cairn/1e-srd.md", "mausritter/srd-2.3.md", "black-hack/german-1.1.md"]
    rules = [rule for name in names for rule in read_book([shared / "corpus" / name]).rules]
    texts = [rule.text for rule in rules if 200 < len(rule.text) < 3000]
    changes = [c for text in texts for c in check(text, mutate(text, chance), quoting=quoting)]
    whole = [change for change in changes if not change.address and not change.position]
    assert len(whole) < len(texts) / 10
