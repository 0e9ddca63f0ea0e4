"""Copies of a sheet as it might be saved or scraped, and what must stay the same in them."""

import textwrap
from dataclasses import replace

from rules.importing.sheets import read_sheet


def wrapped(width):
    def wrap(line):
        if "\t" in line or not line.strip():
            return line
        return textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False)

    return lambda text: "\n".join(map(wrap, text.split("\n")))


def with_upper_case_headings(text):
    sheet = read_sheet(text)
    spans = [span for note in sheet.notes if note.role == "heading" for span in note.lines]
    headings = {line for first, last in spans for line in range(first, last + 1)}
    titles = {entry.title for entry in sheet.entries}
    lines = enumerate(text.split("\n"), 1)
    return "\n".join(line.upper() if n in headings or line in titles else line for n, line in lines)


def paged(text):
    lines = wrapped(78)(text).split("\n")
    pages = ["\n".join(lines[top : top + 17]) for top in range(0, len(lines), 17)]
    return "\n".join(f"{page}\nClub Newsletter\nPage {n} of 99" for n, page in enumerate(pages, 1))


COPIES = {
    **{f"wrapped at {width}": wrapped(width) for width in (60, 72, 80, 100)},
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "upper-case headings": with_upper_case_headings,
    "no-break spaces": lambda text: text.replace(" the ", "\xa0the\xa0").replace("ing", "\xading"),
    "ligatures": lambda text: text.replace("fi", "ﬁ").replace(" fl", " f l"),
    "Word's bullets": lambda text: text.replace("• ", "·\t"),
    "comment marks": lambda text: textwrap.indent(text, "// ", lambda line: True),
    "escapes": lambda text: text.replace("(", "\\(").replace(")", "\\)").replace(".", "\\."),
    "styles": lambda text: f".post p {{\n  margin: 0;\n}}\na {{ color: red; }}\n\n{text}",
    "pages": paged,
}


def meaning(sheet):
    """Everything but line numbers, the case of titles and where paragraphs of comment break."""

    def words(text):
        return " ".join(text.casefold().split())

    def cited(change):
        citation = change.citation
        return replace(citation, title=words(citation.title), book=words(citation.book))

    return [
        *((words(part.title), words(part.rationale)) for part in (*sheet.sections, *sheet.mods)),
        *(
            (
                (words(entry.title), entry.kind, entry.section, entry.mod),
                [(cited(change), change.instruction) for change in entry.changes],
                (words(entry.rationale), entry.questions, list(map(words, entry.requires))),
            )
            for entry in sheet.entries
        ),
        [doubt.message for doubt in sheet.doubts],
    ]
