"""What a heading says besides its title: a rule number, printed pages, a picture."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.importing.books.numbering import Numbered, Parts, read_number
from rules.text.citing.names import title_key
from rules.text.structure.plain import plain_text

MAX_TITLE_LENGTH = 200
_MAX_PAGE_RUN = 50
_PAGES = re.compile(
    r"\((?:pp?\.?|pages?) ?([0-9]{1,5})(?: ?[-–—] ?([0-9]{1,5}))?\)$", re.IGNORECASE
)
_PICTURE = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)")
_FOOTNOTE = re.compile(r"\[\^[^\[\]\s]++\]")


@dataclass(frozen=True, slots=True)
class Heading:
    """`extras` is what a title can't hold, and so opens the rule's text."""

    title: str
    number: str = ""
    parts: Parts = ()
    pages: tuple[int, ...] = ()
    extras: tuple[str, ...] = ()


def plain_title(markdown: str) -> str:
    # As a heading, or an opening "1." would be dropped as a list's mark.
    return " ".join(plain_text(f"# {markdown}").split())


def read_headings(texts: Sequence[str]) -> list[Heading]:
    """Read a document's headings together: only its neighbours show what "12 Spells" means."""
    bare = [_read_heading(text) for text in texts]
    numbers = [read_number(heading.title) for heading in bare]
    titles = {n.parts: title_key(n.rest) for n in numbers if n}
    parents = {parts[:-1] for parts in titles}
    return [
        Heading(n.rest, n.number, n.parts, heading.pages, heading.extras)
        if n and _is_number(n, titles, parents)
        else heading
        for heading, n in zip(bare, numbers, strict=True)
    ]


def _read_heading(text: str) -> Heading:
    extras = _PICTURE.findall(text)
    title = plain_title(_FOOTNOTE.sub("", _PICTURE.sub("", text))) or plain_title(text)
    pages: tuple[int, ...] = ()
    if (match := _PAGES.search(title)) and match.start():
        first, last = int(match[1]), int(match[2] or match[1])
        if 0 <= last - first <= _MAX_PAGE_RUN:
            title, pages = title[: match.start()].rstrip(" ,"), tuple(range(first, last + 1))
    if len(title) > MAX_TITLE_LENGTH:
        return Heading(title[: MAX_TITLE_LENGTH - 1] + "…", pages=pages, extras=(text,))
    return Heading(title, pages=pages, extras=(*extras, *_FOOTNOTE.findall(text)))


def _is_number(numbered: Numbered, titles: dict[Parts, str], parents: set[Parts]) -> bool:
    if not numbered.whole:
        titled = numbered.dotted and numbered.rest[:1].isupper()
        return titled or numbered.convincing or numbered.parts[:-1] in titles
    if numbered.marked or numbered.parts in parents:
        return True
    # "2 Players" and "3 Players" are counts, but "2 Setup" and "3 Movement" are numbered.
    neighbours = (titles.get((str(int(numbered.number) + step),)) for step in (-1, 1))
    return any(title not in (None, title_key(numbered.rest)) for title in neighbours)
