"""HTML in, Markdown and its embedded pictures out."""

import re

from rules.errors import InputError
from rules.importing.collecting import PictureCollector
from rules.importing.decoding import clean_text
from rules.importing.drafts import Doubt
from rules.importing.formats.contents import without_contents
from rules.importing.formats.converted import Converted
from rules.importing.formats.plain.headings import mark_headings
from rules.importing.formats.web.lines import Layout
from rules.importing.formats.web.tree import Page, text_of
from rules.importing.formats.web.writing import write_lines

_EMBEDDED = re.compile(r"!\[[^\[\]]*+\]\(data:[^()]*+\)")
_TOP_HEADING = re.compile(r"^# ", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_CLIPBOARD_HEADER = re.compile(r"\AVersion:\d\.\d\s++StartHTML:[^<]*+")


def read_html(html: str, name: str, is_book: bool) -> Converted:
    """A picture that is only linked to stays a link: the book's or sheet's reader looks for it."""
    page = Page(_CLIPBOARD_HEADER.sub("", html), name)
    layout = Layout(page, is_book=is_book)
    lines = layout.lines_of(page.first["main"]) if "main" in page.first else []
    markdown = write_lines(lines or layout.lines_of(page.root), is_book=is_book)
    if not markdown.strip():
        raise InputError(
            f"“{name}” shows no text. If a script or a picture holds it, "
            "copy the text itself and paste that."
        )
    if is_book:
        markdown = without_contents(markdown)
        if len(_HEADING.findall(markdown)) < 2:
            markdown = mark_headings(markdown)
    collector = PictureCollector(None)
    markdown, doubts = _embed(markdown, collector)
    if any(map(str.isalpha, page.unread)):
        message = (
            f"The end of “{name}” was left out, from “{clean_text(page.unread[:40])}”, "
            "since that tag or comment is never closed. Check that the file is whole."
        )
        doubts.append(Doubt(message))
    # A page's `<title>` tends to name its site too, so a lone top heading is trusted over it.
    title = page.first.get("title") if len(_TOP_HEADING.findall(markdown)) != 1 else None
    words = " ".join(clean_text(text_of(title)).split()) if title else ""
    return Converted(markdown, collector.pictures, tuple(doubts), words[:200])


def _embed(markdown: str, collector: PictureCollector) -> tuple[str, list[Doubt]]:
    lines, doubts = markdown.split("\n"), []
    for index, line in enumerate(lines):
        if "](data:" in line:
            known = len(collector.problems)
            lines[index] = _EMBEDDED.sub(lambda picture: collector.collect(picture[0]), line)
            doubts += [
                Doubt(text, ((index + 1, index + 1),)) for text in collector.problems[known:]
            ]
    return "\n".join(lines), doubts
