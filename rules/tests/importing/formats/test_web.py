import base64

import pytest

from rules.errors import InputError
from rules.importing.books import read_book
from rules.importing.formats import convert
from rules.importing.sheets import read_sheet, rich_paste
from rules.tests.importing.formats.files import outline, png


def word_item(level, label, text):
    return (
        f"<p class=MsoListParagraph style='mso-list:l0 level{level} lfo1'><![if !supportLists]>"
        f"<span style='mso-list:Ignore'>{label}<span>&nbsp;&nbsp; </span></span><![endif]>"
        f"{text}<o:p></o:p></p>"
    )


PASTES = {
    "a Google Docs wrapper isn't bold": (
        '<b style="font-weight:normal"><p><span style="font-weight:700">Ta</span><span '
        'style="font-weight:700">ck: </span><span style="font-weight:400">turn.</span></p></b>',
        "**Tack:** turn.",
    ),
    "Google Docs nests by aria-level": (
        '<ul><li aria-level="1"><p>Row</p></li><li aria-level="2"><p>Fast</p></li></ul>',
        "- Row\n    - Fast",
    ),
    "emphasis by class": (
        "<style>@media print{.c1{font-weight:700}}.c1{font-style:italic}</style>"
        '<p>A <span class="c1">calm</span> sea.',
        "A *calm* sea.",
    ),
    "Word's bullets": (word_item(1, "·", "Row") + word_item(2, "o", "Fast"), "- Row\n    - Fast"),
    "Word's numbers": (
        word_item(1, "3.", "Row") + word_item(2, "a.", "Fast") + word_item(2, "3.2", "Drift."),
        "3. Row\n    - a. Fast\n\n3.2 Drift.",
    ),
    "struck-out words": (
        'Draw <s>two</s> <span style="text-decoration:line-through">or so</span> three.',
        "Draw ~~two~~ ~~or so~~ three.",
    ),
    "a forum's line breaks": ("One<br>Two<br> <br>Three", "One  \nTwo\n\nThree"),
    "a chat's line breaks": ('<div style="white-space:pre-wrap">A\n\nB</div>', "A\n\nB"),
    "missing end tags": ("<ol start=4><li><font>A<li>B</ol><p>C<p>D", "4. A\n5. B\n\nC\n\nD"),
    "a header that isn't marked": (
        "<table><tr><td>Page<td>Change<tr><td><p>4<td><p>A|B<p>C</table>",
        "| Page | Change |\n| --- | --- |\n| 4 | A\\|B<br>C |",
    ),
    "a table for layout": ("<table><tr><td><td><p>A.<p>B.</table>", "A.\n\nB."),
    "markup that is only text": ("<p># of *stars* &lt;b&gt;", "\\# of \\*stars\\* &lt;b>"),
    "a script's link": ('<a href="javascript:go()">Go</a>', "Go"),
    "a bold line is no heading": ("<p><b>Tacking (p.4)</b><p>Turn.", "**Tacking (p.4)**\n\nTurn."),
}


@pytest.mark.parametrize("case", PASTES)
def test_a_paste_reads_as_it_looks(case):
    html, markdown = PASTES[case]
    assert rich_paste(html).markdown == f"{markdown}\n"


def test_a_rich_post_gives_the_changes_of_its_plain_text():
    lines = ["Tacking (p.4): Delete the last sentence.", "Rowing (p.6): Change “two” to “three”."]
    html = "<br><br>".join(f"<b>{line.replace(':', ':</b>')}" for line in lines)
    rich, plain = read_sheet(rich_paste(html).markdown), read_sheet("\n\n".join(lines))
    assert [e.changes for e in rich.entries] == [e.changes for e in plain.entries]
    assert len(rich.entries) == 2


def test_a_page_loses_its_furniture_and_keeps_its_links(tmp_path):
    page = """<!DOCTYPE html><title>Kites | Shop</title><body><nav>Home</nav><script>go()</script>
    <h1>Kites</h1><h2>Contents</h2><ul><li><a href="#a">1 Wind</a><li><a href="#b">2 Navigation</a>
    <li><a href="#c">3 Landing</a></ul><h2 id=a>1 Wind</h2><p>See <a href="#c">below</a>.
    <section id="navigation"><h2 id=b>2 Navigation</h2><p hidden>Gone<p>Steer.</section>
    <h2 id=c>3 Landing</h2><p>Land.<footer>Follow us</footer>"""
    assert outline(tmp_path, "book.txt", page) == [
        (0, "1", "Wind", "See [below](#rule-2)."),
        (0, "2", "Navigation", "Steer."),
        (0, "3", "Landing", "Land."),
    ]
    assert read_book([tmp_path / "book.txt"]).title == "Kites"


def test_headings_are_found_by_size_and_weight(tmp_path):
    page = "<font size=5>Wind</font><br>It blows hard.<p><b>Gusts</b><br>They come and go." * 2
    page = page.replace("go.<font", "go.<p><font")
    expected = [(0, "", "Wind", "It blows hard."), (1, "", "Gusts", "They come and go.")]
    assert outline(tmp_path, "book.html", page) == expected * 2


def test_a_text_book_inside_a_page_is_read_as_text(tmp_path):
    text = "WIND\n\nIt blows.\n\nTIDE\n\nIt turns.\n"
    assert outline(tmp_path, "a.html", f"<pre>{text}</pre>") == outline(tmp_path, "a.txt", text)


def test_embedded_and_local_pictures_are_kept_and_remote_ones_doubted(tmp_path):
    (tmp_path / "my map.png").write_bytes(png())
    sources = [f"data:image/png;base64,{base64.b64encode(png()).decode()}", "my map.png"]
    tags = "".join(f'<p><img src="{s}" alt="Map">' for s in [*sources, "https://example.com/a.png"])
    (tmp_path / "book.html").write_text(f"<h2>Setup</h2>{tags}")
    book = read_book([tmp_path / "book.html"])
    [picture], [doubt] = book.pictures, book.doubts
    assert book.rules[0].text == f"![Map](/pictures/{picture.digest})\n\n" * 2 + "Map"
    assert "another site" in doubt.message


def test_a_broken_picture_is_doubted_on_its_line():
    [doubt] = rich_paste('<p>A<p><img src="data:image/png;base64,AAAA">').doubts
    assert doubt.lines == ((3, 3),)


@pytest.mark.parametrize(("text", "charset"), [("Ход", "windows-1251"), ("手番です", "shift_jis")])
def test_a_declared_charset_is_used_unless_the_page_is_unicode(text, charset):
    page = f'<meta charset="{charset}"><p>{text}'
    for encoding in (charset, "utf-8", "utf-16"):
        assert convert(page.encode(encoding), "a.html").markdown == f"{text}\n"


def test_text_that_a_browser_would_hide_is_not_lost_in_silence():
    [doubt] = rich_paste("<p>Row.<!-- Tack.").doubts
    assert "never closed" in doubt.message


def test_a_page_with_no_text_is_refused():
    with pytest.raises(InputError, match="shows no text"):
        convert(b"<html><script>draw()</script>", "a.html")
