import pytest

from rules.tests.text.editing import (
    EVERY,
    add,
    bullet,
    cell,
    cut,
    paragraph,
    put,
    row,
    sentence,
    swap,
)
from rules.text.changes import Action, Instruction, Step, Unit
from rules.text.wording import describe


@pytest.mark.parametrize(
    ("instruction", "sentence_for_readers"),
    [
        (put("x"), "Replace the whole rule with:"),
        (put("x", paragraph(2)), "Replace the second paragraph with:"),
        (put("x", paragraph(1, 2)), "Replace the first two paragraphs with:"),
        (put("x", row("Skiff"), cell("Hull")), "Replace the “Hull” cell of the “Skiff” row with:"),
        (cut(sentence(-1)), "Delete the last sentence."),
        (cut(paragraph(3), sentence(2)), "Delete the second sentence of the third paragraph."),
        (cut(bullet(-2), old="Row"), "Delete the second-to-last bullet, which reads “Row”."),
        (cut(bullet(12, 21)), "Delete the 12th to 21st bullets."),
        (swap("oar", "**pole**"), "Change “oar” to “pole”."),
        (put("b", bullet(1), EVERY, old="a"), "Change every “a” in the first bullet to “b”."),
        (add("paragraph", "x", "end", paragraph()), "Add a paragraph at the end:"),
        (
            add("sentence", "x", "start", bullet(1)),
            "Add a sentence at the start of the first bullet:",
        ),
        (
            add("words", "x", "after", Step(Unit.WORDS, name="row"), old="row home"),
            "Add these words between “row” and “home”:",
        ),
        (add("rule", "x", None), "New rule:"),
        (Instruction(Action.NOTE, text="x"), "Where they differ, this wins:"),
    ],
)
def test_a_change_reads_as_one_plain_sentence(instruction, sentence_for_readers):
    assert describe(instruction) == sentence_for_readers
