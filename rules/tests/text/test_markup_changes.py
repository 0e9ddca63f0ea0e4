import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.tests.text.markup_samples import (
    OTHER_PICTURE,
    PICTURE,
    edited_texts,
    link_all,
    texts,
    visible,
)
from rules.text.binding.binder import bind
from rules.text.changes import Action, Instruction, Step, Unit
from rules.text.diff import diff_texts
from rules.text.markup import RenderedBlock, render, render_diff, render_sides, render_spans
from rules.text.placement import ActiveChange
from rules.text.resolution import Span
from rules.text.resolver import resolve
from rules.text.structure.tables import format_table

MARK = '<mark class="changed">'


def shown(old, new, link=None):
    return "".join(render_diff(diff_texts(old, new), link))


def table(*rows):
    return format_table([row.split(",") for row in rows])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(edited_texts())
def test_a_rendered_diff_holds_both_texts(pair):
    old, new = (visible(render(text)) for text in pair)
    html = shown(*pair, link_all)
    assert (visible(html, without="ins"), visible(html, without="del")) == (old, new)
    sides = render_sides(diff_texts(*pair), link_all)
    left, right = ("".join(side[n] for side in sides) for n in (0, 1))
    assert (visible(left, without="ins"), visible(right, without="del")) == (old, new)
    assert "<ins>" not in left
    assert "<del>" not in right


@pytest.mark.parametrize(
    ("old", "new", "html"),
    [
        (
            "Draw **two red** cards.",
            "Draw **six red** cards.",
            "Draw <strong><del>two</del><ins>six</ins> red</strong> cards.",
        ),
        (
            "You must pass now.",
            "You **must** pass now.",
            "You <del>must</del><strong><ins>must</ins></strong> pass now.",
        ),
        (
            "Then move one hex north and stop there.",
            "Then move two squares south and stop there.",
            "Then move <del>one hex north</del><ins>two squares south</ins> and stop there.",
        ),
        (
            "Score on 2 or 3 only.",
            "Score on 4 or 5 only.",
            "Score on <del>2</del><ins>4</ins> or <del>3</del><ins>5</ins> only.",
        ),
        (
            "Each player must then discard half of their gold.",
            "Each player must then reveal one of these cards.",
            "Each player must then <del>discard half of their gold</del>"
            "<ins>reveal one of these cards</ins>.",
        ),
        ("手札を三枚引く。", "手札を五枚引く。", "手札を<del>三</del><ins>五</ins>枚引く。"),
    ],
)
def test_changed_words_read_as_phrases_inside_their_formatting(old, new, html):
    assert shown(old, new) == f"<p>{html}</p>"


def test_a_word_that_both_texts_keep_is_not_lost_among_the_spaces():
    html = shown("Crew: a, b, c **Speed** 4 knots", "Crew: a **Speed** at most a steady 4 knots")
    assert "<strong>Speed</strong>" in html


def test_a_rewritten_paragraph_shows_old_then_new():
    old, new = "The ship drifts one hex downwind.", "The captain picks any open berth."
    assert shown(old, new) == (
        f'<p class="deleted"><del>{old}</del></p><p class="inserted"><ins>{new}</ins></p>'
    )


def test_a_long_addition_leaves_the_old_words_unmarked():
    added = " Then every other player, going clockwise, does the same until the deck runs out."
    assert shown("Draw a card.", "Draw a card." + added) == f"<p>Draw a card.<ins>{added}</ins></p>"


def test_lists_differ_by_item_and_a_deleted_item_shifts_no_number():
    assert shown("1. Draw\n2. Trade\n3. Build", "1. Draw\n2. Build") == (
        '<ol><li>Draw</li><li class="deleted"><del>Trade</del></li><li value="2">Build</li></ol>'
    )


def test_tables_differ_by_row_and_cell():
    html = shown(
        table("Ship,Cost", "Sloop,4", "Brig,7"), table("Ship,Cost", "Raft,1", "Sloop,5", "Brig,7")
    )
    assert '<tr class="inserted">' in html
    assert re.findall("<ins>(.*?)</ins>", html) == ["Raft", "1", "5"]
    assert "<td>Sloop</td><td><del>4</del><ins>5</ins></td>" in html


def test_a_new_column_marks_only_its_own_cells():
    old, new = table("Ship,Cost", "Sloop,4"), table("Ship,Crew,Cost", "Sloop,9,4")
    assert re.findall("<(ins|del)>(.*?)<", shown(old, new)) == [("ins", "Crew"), ("ins", "9")]
    assert render_sides(diff_texts(old, new))[0][0] == render(old)


def test_a_changed_picture_shows_both():
    html = shown(f"![map]({PICTURE})", f"![map]({OTHER_PICTURE})")
    assert re.findall('<(ins|del)><img src="(.*?)"', html) == [
        ("del", PICTURE),
        ("ins", OTHER_PICTURE),
    ]


def test_a_changed_reference_links_to_what_each_side_names():
    old, new = "Now apply rule 4.2 again.", "Now apply rule 4.3 again."
    ((left, right),) = render_sides(diff_texts(old, new), link_all)
    assert '<a href="/number/4.2">rule <del>4.2</del></a>' in left
    assert '<a href="/number/4.3">rule <ins>4.3</ins></a>' in right
    assert '<a href="/number/4.3">rule <del>4.2</del><ins>4.3</ins></a>' in shown(
        old, new, link_all
    )


def test_a_deleted_link_is_never_nested_in_a_reference():
    html = shown("Now see Cover [far](../far/) Fire.", "Now see Cover Fire.", link_all)
    assert visible(html) == "Now see Cover far Fire."


def test_a_side_with_no_block_is_empty():
    assert render_sides(diff_texts("", "New.")) == (
        ("", '<p class="inserted"><ins>New.</ins></p>'),
    )


@settings(derandomize=True, deadline=None, max_examples=200)
@given(texts, st.lists(st.integers(0, 120), max_size=6))
def test_marks_change_neither_words_nor_formatting(text, cuts):
    edges = [0, *sorted(cuts), None]
    spans = [
        Span(text[edges[n] : edges[n + 1]], n if n % 2 else None) for n in range(len(cuts) + 1)
    ]
    html = "\n".join(block.html for block in render_spans(spans, link_all) if block.html)
    assert visible(html) == visible(render(text))
    assert html.replace(MARK, "").replace("</mark>", "") == render(text, link_all)


@pytest.mark.parametrize(
    ("before", "words", "after", "expected"),
    [
        ("Take **", "three", " cards**.", f"<strong>{MARK}three</mark> cards</strong>"),
        ("[Go](../go-on/) ", "on", " on.", f"Go {MARK}on</mark> on."),
        ("1. 1 gold\n2. ", "2", " gold", f"<li>{MARK}2</mark> gold</li>"),
        ("| a | b |\n| --- | --- |\n| 4 | ", "4", " |", f"<td>4</td><td>{MARK}4</mark></td>"),
        ("> Say.\n>\n> - ", "go", " go", f"<li>{MARK}go</mark> go</li>"),
        ("Stop.", " Then go.", "", f"Stop. {MARK}Then go.</mark>"),
    ],
)
def test_just_the_changed_words_are_marked(before, words, after, expected):
    (block,) = render_spans([Span(before), Span(words, 7), Span(after)])
    assert expected in block.html
    assert (block.origins, block.whole) == ((7,), False)


def test_each_block_names_the_changes_in_it():
    spans = [Span("Old.\n\n"), Span("New.", 1), Span("\n\nCut."), Span("", 2), Span(" Kept.")]
    assert render_spans(spans) == (
        RenderedBlock("<p>Old.</p>", (), False),
        RenderedBlock("<p>New.</p>", (1,), True),
        RenderedBlock("<p>Cut. Kept.</p>", (2,), False),
    )


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_deleted_paragraph_stands_in_its_place_and_leaves_its_neighbours_unmarked(place):
    paragraphs = ["Draw.", "Trade.", "Build."]
    printed = "\n\n".join(paragraphs)
    deletion = Instruction(Action.DELETE, (Step(Unit.PARAGRAPH, place + 1),))
    change = ActiveChange(5, "Shorter turns", deletion, placement=bind(deletion, printed))
    expected = [RenderedBlock(f"<p>{text}</p>", (), False) for text in paragraphs]
    expected[place] = RenderedBlock("", (5,), True)
    assert list(render_spans(resolve(printed, [change]).spans)) == expected


def test_a_deleted_text_leaves_an_empty_block():
    assert render_spans([Span("", 3)]) == (RenderedBlock("", (3,), True),)
