import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import InputError
from rules.importing.books.reshaping import Edit, Move, reshape, shift_pages
from rules.importing.drafts import DraftBook, DraftRule
from rules.text.structure.blocks import normalise
from rules.text.structure.plain import plain_text

BOOK = DraftBook(
    (
        DraftRule("Flying", "See [drift](#rule-2) and [landing](#rule-4).", 0, pages=(3,)),
        DraftRule("Wind", "It blows.\n\n**1.2 Gusts**\n\nRoll a die.", 1, pages=(3, 4)),
        DraftRule("", "Kites slide.", 2, "1.1.1", (4,)),
        DraftRule("Lines *taut*", "- Short\n- Long", 1, pages=(5,)),
        DraftRule("Landing", "`[code](#rule-4)` is [text](#rule-1).", 0, pages=(6,)),
    )
)


def after(*edits):
    return shift_pages(reshape(BOOK, edits)).rules


def depths(rules):
    return [rule.depth for rule in rules]


def test_a_merged_rule_keeps_its_heading_pages_and_the_links_to_it():
    rules = after(Edit(Move.MERGE, 1))
    assert rules[0].text.startswith("See [drift](#rule-1) and [landing](#rule-3).\n\n**Wind**\n\n")
    assert (rules[0].pages, depths(rules)) == ((3, 4), [0, 1, 1, 0])
    assert rules[-1].text == "`[code](#rule-4)` is [text](#rule-0)."


def test_a_merged_numbered_paragraph_is_one_paragraph_again():
    assert after(Edit(Move.MERGE, 2))[1].text.endswith("Roll a die.\n\n**1.1.1** Kites slide.")


def test_a_split_with_no_name_takes_the_paragraph_as_its_heading():
    rules = after(Edit(Move.SPLIT, 1, block=1))
    assert rules[1].text == "It blows."
    assert rules[2] == DraftRule("Gusts", "Roll a die.", 1, "1.2", (3, 4))
    assert rules[0].text == "See [drift](#rule-3) and [landing](#rule-5)."


def test_a_named_split_keeps_the_paragraph():
    new = after(Edit(Move.SPLIT, 1, "Dice", block=2))[2]
    assert (new.title, new.text) == ("Dice", "Roll a die.")


def test_a_rule_changes_level_with_its_sub_rules():
    assert depths(after(Edit(Move.OUT, 1))) == [0, 0, 1, 1, 0]
    assert depths(after(Edit(Move.IN, 3))) == [0, 1, 2, 2, 0]


def test_dropping_lifts_or_takes_sub_rules_and_unlinks_what_went():
    assert depths(after(Edit(Move.DROP, 1))) == [0, 1, 1, 0]
    assert after(Edit(Move.DROP_BRANCH, 1))[0].text == "See drift and [landing](#rule-2)."


def test_pages_before_the_first_go_and_come_back_with_a_later_correction():
    early = Edit(Move.PAGE, 2, page=1)
    assert [rule.pages for rule in after(early)] == [(), (1,), (1,), (2,), (3,)]
    assert after(early, Edit(Move.PAGE, 4, page=6)) == BOOK.rules


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([Edit(Move.MERGE, 0)], "no rule before"),
        ([Edit(Move.IN, 1)], "no rule just above"),
        ([Edit(Move.OUT, 0)], "top level"),
        ([Edit(Move.RENAME, 0)], "title or a number"),
        ([Edit(Move.SPLIT, 3)], "can't be a heading"),
        ([Edit(Move.SPLIT, 3, "Long", block=1)], "Choose the paragraph"),
        ([Edit(Move.DROP, 5)], "isn't in the outline"),
        ([Edit(Move.DROP, 4), Edit(Move.DROP_BRANCH, 0)], "no rules"),
    ],
)
def test_an_impossible_edit_says_why(edits, cause):
    with pytest.raises(InputError, match=cause):
        reshape(BOOK, edits)


def words(draft):
    lines = (f"{rule.number} {rule.title} {plain_text(rule.text)}" for rule in draft.rules)
    return " ".join(lines).split()


KEEPING = st.builds(
    Edit,
    st.sampled_from([Move.MERGE, Move.SPLIT, Move.IN, Move.OUT]),
    st.integers(0, 6),
    block=st.integers(0, 3),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(KEEPING, max_size=12))
def test_no_edit_but_a_drop_loses_a_word_a_page_or_a_link(edits):
    draft = BOOK
    for edit in edits:
        with suppress(InputError):
            draft = reshape(draft, [edit])
    assert words(draft) == words(BOOK)
    assert {page for rule in draft.rules for page in rule.pages} == {3, 4, 5, 6}
    levels = depths(draft.rules)
    assert all(0 <= b <= a + 1 for a, b in zip([-1, *levels], levels, strict=False))
    assert all(normalise(rule.text) == rule.text for rule in draft.rules)
    text = " ".join(rule.text for rule in draft.rules)
    [target] = re.findall(r"\[landing\]\(#rule-(\d+)\)", text)
    # A link to a rule that was merged and split off again stays with the first half.
    linked = draft.rules[int(target)]
    assert linked.title == "Landing" or Move.MERGE in {edit.move for edit in edits}
