import pytest

from rules.importing.html import html_to_markdown
from rules.text.structure.blocks import normalise


def convert(fragment):
    return normalise(html_to_markdown(fragment))


@pytest.mark.parametrize(
    ("fragment", "markdown"),
    [
        ("<b>Lift </b>and <em>drag</em>", "**Lift** and *drag*"),
        ("one<BR />two", "one<br>\ntwo"),
        ("Fog &amp; rain &lt; 3&quot; &#8212; R&D &copy=1", 'Fog & rain < 3" — R&D &copy=1'),
        ("&ast;not italic&ast;", r"\*not italic\*"),
        ("Roll <die>two</die>.", "Roll two."),
        ('<a href="#fog">Fog</a> <img src="a b.png" alt="Map">', "[Fog](#fog) ![Map](a%20b.png)"),
        ("10<sup>2</sup>", "10²"),
        ("<p>One<p>Two", "One\n\nTwo"),
        ("<h3>Fog</h3>Thick.", "### Fog\n\nThick."),
        ("<ol start=3><li>a<ul><li>b</ul><li>c</ol>", "3. a\n    - b\n4. c"),
        ("<blockquote><p>a</p><p>b</p></blockquote>", "> a\n>\n> b"),
        ("> <p>a</p><p>b</p>\n\nc", "> a\n>\n> b\n\nc"),
        ("<details><summary>More</summary>Text</details>", "**More**\n\nText"),
        ("a<!-- aside -->b", "ab"),
        ("| a&#124;b | <p>c</p><p>d</p> |\n|-|-|", "| a\\|b | c<br>d |\n| --- | --- |"),
    ],
)
def test_html_becomes_markdown(fragment, markdown):
    assert convert(fragment) == markdown


@pytest.mark.parametrize(
    "text",
    [
        "Say <your name> aloud.",
        "If a <b and c> d, stop.",
        "Type `<b>&amp;</b>` here.",
        "```\n<b>&amp;</b>\n```",
        "<script>go()</script>",
        "An open <!-- comment",
    ],
)
def test_what_is_not_clearly_markup_keeps_its_words(text):
    assert html_to_markdown(text) == text


def test_a_table_keeps_its_caption_and_spans():
    table = """<table><caption>Winds</caption>
      <tr><th rowspan="2">Sky</th><th colspan="2">Speed</th></tr>
      <tr><th>Low</th><th>High</th></tr>
      <tr><td rowspan="2">Clear</td><td>1</td><td>2 | 3</td></tr>
      <tr><td colspan="2">None</td></tr></table>"""
    assert convert(table).split("\n") == [
        "**Winds**",
        "",
        "| Sky | Speed<br>Low | High |",
        "| --- | --- | --- |",
        r"| Clear | 1 | 2 \| 3 |",
        "| Clear | None |  |",
    ]


def test_a_table_with_no_header_or_end_tags_gets_an_empty_header():
    assert convert("<table>Stray<tr><td>a<td>b<tr><td>c</table>") == (
        "Stray\n\n|  |  |\n| --- | --- |\n| a | b |\n| c |  |"
    )


def test_absurd_nesting_keeps_the_words():
    assert convert("<div>" * 5000 + "deep" + "</div>" * 5000) == "deep"
