"""The three cuts, as documents that are ready to be set."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from rules.publishing.printing import chapters, details
from rules.publishing.printing.covers import Cover
from rules.publishing.printing.passages import RuleWriter, taken_down
from rules.publishing.printing.sign import sign_contents
from rules.publishing.printing.text import Data, TextWriter
from rules.publishing.snapshots import Snapshot
from rules.queries.reading import Reading
from rules.queries.values import SheetInfo


class Cut(StrEnum):
    CHANGES = "changes"
    RULES = "rules"
    SIGN = "sign"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


_TYPST_PAPERS = {Paper.A4: "a4", Paper.LETTER: "us-letter"}


@dataclass(frozen=True)
class Document:
    """`layout` names a file in `typst/`, and `pictures` are the paths that `data` shows."""

    layout: str
    data: Data
    pictures: frozenset[str]


def compose(
    reading: Reading, cover: Cover, cut: Cut, paper: Paper, packet: Snapshot | None = None
) -> Document:
    inside: list[int] = []
    if cut is Cut.RULES:
        inside = chapters.rules_shown(reading)
    elif cut is Cut.CHANGES:
        inside = [rule.node.key for rule in reading.changed_rules()]
    text = TextWriter(reading, dict.fromkeys(inside))
    writer = RuleWriter(text)
    kind = {
        Cut.CHANGES: _("Event packet") if packet else _("What is different here"),
        Cut.RULES: _("The rules in force"),
        Cut.SIGN: _("Table sign"),
    }[cut]
    data = {
        **cover.data(text),
        **(sign_contents(writer) if cut is Cut.SIGN else _booklet(writer, cut, packet)),
        "kind": kind,
        "name": f"{cover.title} · {kind}",
        "paper": _TYPST_PAPERS[paper],
        "language": _language(reading),
    }
    return Document("sign" if cut is Cut.SIGN else "booklet", data, frozenset(text.pictures))


def _booklet(writer: RuleWriter, cut: Cut, packet: Snapshot | None) -> Data:
    reading, is_whole = writer.reading, cut is Cut.RULES
    entries = [change.entry for rule in reading.changed_rules() for change in rule.changes]
    sheets: Sequence[SheetInfo] = (
        packet.sheets if packet else list(dict.fromkeys(entry.sheet for entry in entries))
    )
    body = [
        *taken_down(*reading.takedown_notices),
        *(details.event(writer.text, packet) if packet and not is_whole else ()),
        *details.rulings(writer),
        *(chapters.full_rules(writer) if is_whole else chapters.changes(writer)),
        *details.sources(reading.books, sheets, packet.credit if packet else ""),
    ]
    return {
        "body": body,
        "key": details.key(entries, reading.books, is_whole=is_whole),
        "words": {"contents": _("Contents"), "why": _("Why"), "page": _("page")},
    }


def _language(reading: Reading) -> str:
    """Typst takes a bare ISO 639 code, and refuses anything else."""
    code = reading.books[0].language.partition("-")[0].lower() if reading.books else ""
    return code if code.isascii() and code.isalpha() and len(code) in (2, 3) else "en"
