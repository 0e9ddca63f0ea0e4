"""The words that pages and PDFs use for layers, states and places in a book."""

from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.queries.reading import Reading
from rules.queries.values import ChangeInForce, Ruling
from rules.text.changes import Citation
from rules.text.contents import Node, Source

_WORDS = {
    "official": gettext_lazy("Official errata"),
    "house": gettext_lazy("House"),
    "mod": gettext_lazy("Mod"),
    "erratum": gettext_lazy("Erratum"),
    "clarification": gettext_lazy("Clarification"),
    "balance": gettext_lazy("Balance"),
    "addition": gettext_lazy("Addition"),
    "draft": gettext_lazy("Draft"),
    "proposed": gettext_lazy("Proposed"),
    "playtesting": gettext_lazy("Playtesting"),
    "accepted": gettext_lazy("Accepted"),
    "rejected": gettext_lazy("Rejected"),
    "withdrawn": gettext_lazy("Withdrawn"),
    "now-official": gettext_lazy("Now official"),
    "overridden": gettext_lazy("Overridden"),
    "unmatched": gettext_lazy("Unmatched"),
    "blocked": gettext_lazy("Blocked"),
}


def word(name: str) -> str:
    """A layer, kind, status or state, as readers see it."""
    return str(_WORDS[name])


def pages(numbers: Sequence[int]) -> str:
    if len(numbers) < 2:
        return _("p. %s") % numbers[0] if numbers else ""
    is_run = numbers[-1] - numbers[0] == len(numbers) - 1
    return _("pp. %s") % (f"{numbers[0]}–{numbers[-1]}" if is_run else ", ".join(map(str, numbers)))


def place(cited: Node | Citation) -> str:
    """Short, for beside a title: "RB p. 20". A book with no page isn't worth the room."""
    return f"{cited.book} {pages(cited.pages)}".strip() if cited.pages else ""


def full_place(cited: Node | Citation, reading: Reading) -> str:
    """For someone about to open their book: "Rulebook p. 20"."""
    book = reading.book(cited.book)
    return f"{book.title if book else ''} {pages(cited.pages)}".strip()


def when(ruling: Ruling) -> str:
    """By the clock at the venue. A ruling from a browser with no scripts may only know UTC."""
    shown = date_format(ruling.made_at, "j M Y, H:i")
    return shown if ruling.made_at.utcoffset() else f"{shown} UTC"


def is_placed_by(change: ChangeInForce, node: Node) -> bool:
    """Whether the rule's own heading already says where this change belongs."""
    same_pages = bool(node.pages) and change.citation.pages == node.pages
    return same_pages or node.source is Source.PRINTED
