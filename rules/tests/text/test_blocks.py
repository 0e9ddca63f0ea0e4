import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.text.structure.blocks import BlockKind, normalise, split_blocks
from rules.text.structure.plain import plain_text
from rules.text.structure.tables import format_table, parse_table

TABLE = "| Roll | Wind |\n| --- | --- |\n| 1 | Calm |"
PIECES = [
    *["\n", "\n", "\n\n", " ", "  ", "\t", "- ", "* ", "•", "1. ", "2) ", "> ", "|", "---", "-"],
    *["<br>", "<BR/>", "```", "# ", "\\", "oar", "Tide.", "**", "帆", "\r", "\x00", "\xa0"],
]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Row\nhard.\r\n\r\n\r\nRest. \n", "Row hard.\n\nRest."),
        ("Row.  \nRest.<br/>Eat.\\\nSleep.<br>", "Row.<br>\nRest.<br>\nEat.<br>\nSleep."),
        (
            "Pick:\n• oar\n* sail\n  + jib\n\t\t- reef",
            "Pick:\n\n- oar\n- sail\n    - jib\n        - reef",
        ),
        ("1) Row\n\n1) Rest\n   a while\n\n   Then eat.", "1. Row\n2. Rest a while<br>Then eat."),
        ("- oar\n1. Row", "- oar\n\n1. Row"),
        ("1. Row\n2. Rest\n\n1. Eat", "1. Row\n2. Rest\n\n1. Eat"),
        ("Look at page\n20. Then row.", "Look at page 20. Then row."),
        ("Winds:\nRoll|Wind\n:-|-:\n1|Calm\nRow.", f"Winds:\n\n{TABLE}\n\nRow."),
        ("|1|Calm|\n|2|", "|  |  |\n| --- | --- |\n| 1 | Calm |\n| 2 |  |"),
        ("Row.\n\n* * *\n\nRest.", "Row.\n\nRest."),
        (">Row\n> hard.\n> * oar", "> Row hard.\n>\n> - oar"),
        ("```\n- a\n\n  b", "```\n- a\n  b\n```"),
        ("帆を\n張る。", "帆を張る。"),
        ("Cafe\u0301 &amp; <b>\x00", "Café &amp; <b>"),
    ],
)
def test_typed_markdown_becomes_canonical(typed, canonical):
    assert normalise(typed) == canonical


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_normalising_twice_changes_nothing_more(typed):
    once = normalise(typed)
    assert normalise(once) == once
    assert "\n\n".join(block.text for block in split_blocks(once)) == once


def test_blocks_know_their_kind_and_place():
    samples = ["**Row.**", "- oar", TABLE, "> Box", "![Map](/ab)", "#### Tides", "```\nx\n```"]
    text = "\n\n".join(samples)
    blocks = split_blocks(text)
    assert [block.kind for block in blocks] == list(BlockKind)
    assert all(text[block.start : block.end] == block.text for block in blocks)


def test_a_pipe_in_a_cell_survives_a_round_trip():
    rows = [["Roll", "Wind"], ["1|2", ""]]
    assert parse_table(format_table(rows)) == rows


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ("**Row** _hard_, see [Tides](../tides/).", "Row hard, see Tides."),
        ("- oar\n    1. jib\n\n> #### Box\n>\n> One<br>\n> two", "oar\njib\nBox\nOne two"),
        (TABLE, "Roll Wind\n1 Calm"),
        (r"2 * 3, 2*3, top_sail, \*, `a*b` [sic]", "2 * 3, 2*3, top_sail, *, a*b [sic]"),
    ],
)
def test_plain_text_is_what_a_reader_sees(markdown, plain):
    assert plain_text(markdown) == plain


def test_labelled_lines_stay_on_lines_of_their_own():
    typed = "**Reach:** 3 squares\n**Cost**: 2 coal, paid\nat once"
    assert normalise(typed) == "**Reach:** 3 squares<br>\n**Cost**: 2 coal, paid at once"
