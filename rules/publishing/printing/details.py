"""What stands around the rules: the event, its rulings, the key to the marks, and credits."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rules.publishing.printing.passages import RuleWriter
from rules.publishing.printing.text import Data, TextWriter, heading, line
from rules.publishing.scoring import Scoring
from rules.publishing.scoring.wording import band_rows, terms
from rules.publishing.snapshots import Snapshot
from rules.queries.values import BookInfo, EntryInfo, SheetInfo
from rules.queries.vocabulary import word
from rules.text.markup.tree import Node, Run


def event(text: TextWriter, packet: Snapshot) -> Iterator[Data]:
    facts = [(_("Contact"), packet.contact), (_("Pairings and standings"), packet.pairings)]
    body = [
        *text.markdown(packet.description),
        *(_fact(name, words) for name, words in facts if words),
    ]
    if packet.schedule:
        rows = [(slot.time, slot.what) for slot in packet.schedule]
        body += [heading(_("Schedule"), 2, size=3), *_table(text, (_("Time"), _("What")), rows)]
    if packet.bring:
        body += [heading(_("What to bring"), 2, size=3)]
        body += [line("to-bring", each) for each in packet.bring]
    for section in packet.sections:
        body += [heading(section.title, 2, size=3), *text.markdown(section.text)]
    if packet.scoring:
        body += [heading(_("Scoring"), 2, size=3), *_scoring(text, packet.scoring)]
    if packet.mods:
        names = ((mod.title, packet.labels.get(mod.slug)) for mod in packet.mods)
        mods = [line("li", " · ".join(filter(None, name))) for name in names]
        body += [heading(_("Mods in play"), 2, size=3), {"tag": "ul", "children": mods}]
    if body:
        yield heading(_("The event"), 1)
        yield from body


def rulings(writer: RuleWriter) -> Iterator[Data]:
    if made := writer.reading.rulings:
        yield heading(_("Rulings on the day"), 1)
        yield from (writer.ruling(ruling, with_rule=True) for ruling in made)


def key(entries: Iterable[EntryInfo], books: Sequence[BookInfo], *, is_whole: bool) -> Data:
    """Explains only the marks that the document has."""
    used = {entry.layer for entry in entries}
    has_text = any(book.edition_id for book in books)
    runs: list[Data] = []
    if used and has_text and is_whole:
        runs += [{"text": _("Words changed within a paragraph are underlined."), "mark": "changed"}]
    elif used and has_text:
        runs += [{"text": _("New words are underlined."), "mark": "inserted"}]
        runs += [{"text": _("Old words are struck out."), "mark": "deleted"}]
    if not (is_whole and books and all(book.is_whole for book in books)):
        runs += [{"text": _("Where this says nothing, the printed book applies.")}]
    if has_text:
        runs += [{"text": _("Pages cited in the rules are the printed book's.")}]
    spaced = [each for run in runs for each in (run, {"text": " "})]
    layers = [(each, word(each)) for each in ("official", "house", "mod") if each in used]
    return {"layers": layers, "runs": spaced}


def sources(books: Sequence[BookInfo], sheets: Iterable[SheetInfo], credit: str) -> Iterator[Data]:
    body = [
        *(_fact(book.title, _book_credit(book)) for book in books),
        *(_fact(sheet.title, _sheet_credit(sheet)) for sheet in sheets),
        *([line("p", credit)] if credit else []),
    ]
    if body:
        yield heading(_("Sources and credits"), 1)
        yield {"tag": "small", "children": body}


def _book_credit(book: BookInfo) -> str:
    edition = _("edition %s") % book.edition if book.edition else _("cited only")
    return " · ".join(filter(None, [book.code, edition, book.licence, book.publisher_url]))


def _sheet_credit(sheet: SheetInfo) -> str:
    whose = [word("official" if sheet.is_official else "house"), sheet.group]
    if sheet.is_entered:
        whose = [_("Errata entered by %(group)s") % {"group": sheet.group}]
    date = date_format(sheet.date, "j M Y") if sheet.date else ""
    return " · ".join(filter(None, [*whose, date, sheet.credit, sheet.source]))


def _fact(name: str, words: str) -> Data:
    return {"tag": "p", "runs": [{"text": f"{name}: ", "strong": True}, {"text": words}]}


def _scoring(text: TextWriter, scoring: Scoring) -> Iterator[Data]:
    if rows := band_rows(scoring):
        yield from _table(text, (_("Margin"), _("Winner"), _("Loser")), rows)
    yield {"tag": "ul", "children": [line("li", term) for term in terms(scoring)]}


def _table(text: TextWriter, head: Sequence[str], rows: Iterable[Sequence[str]]) -> list[Data]:
    def row(tag: str, cells: Sequence[str]) -> Node:
        return Node("tr", children=tuple(Node(tag, (Run(cell),)) for cell in cells))

    children = (row("th", head), *(row("td", cells) for cells in rows))
    return text.blocks([Node("table", children=children)])
