"""Which rule a stored change lands on, given the editions that are being read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.models import Binding, Change
from rules.models.values import CITATION, INSTRUCTION, PLACEMENT
from rules.queries.values import BookInfo, EntryInfo
from rules.text.changes import Citation, Position
from rules.text.contents import Node, Source
from rules.text.resolver import ActiveChange


@dataclass(frozen=True, slots=True)
class Landed:
    """A change on the rule `key`. `node` is that rule as the author's own words describe it."""

    entry: EntryInfo
    citation: Citation
    change: ActiveChange
    key: int
    node: Node
    place: tuple[Position, int] | None = None


def land(
    change: Change, bindings: Sequence[Binding], entry: EntryInfo, books: Sequence[BookInfo]
) -> Landed:
    """`bindings` are the change's in the editions of `books`, and the one in no edition."""
    code = next((book.code for book in books if book.id == change.book_id), "")
    citation = replace(CITATION.load(change.citation), book=code)
    active = ActiveChange(
        key=change.pk,
        label=f"“{entry.title}” ({entry.sheet.title})",
        instruction=INSTRUCTION.load(change.instruction),
        official=entry.is_official,
    )
    adds_rule = active.instruction.adds_rule
    node = Node(
        key=change.rule_id,
        slug=change.rule.slug,
        title=citation.title or ("" if citation.number else _nameless(citation, entry)),
        number=citation.number,
        book=code,
        pages=citation.pages,
        source=Source.ADDED if adds_rule else Source.CITED,
        size=len(active.instruction.text),
    )
    if adds_rule:
        beside = next((each.beside_id for each in bindings if each.beside_id), None)
        place = (Position(change.place_position), beside) if beside else None
        return Landed(entry, citation, active, node.key, node, place)
    binding = _choose(bindings, books, names_book=bool(code))
    if binding is None:
        return Landed(entry, citation, active, node.key, node)
    placement = None if binding.placement is None else PLACEMENT.load(binding.placement)
    active = replace(active, placement=placement, unmatched=binding.reason)
    return Landed(entry, citation, active, binding.rule_id or node.key, node)


def _choose(
    bindings: Sequence[Binding], books: Sequence[BookInfo], *, names_book: bool
) -> Binding | None:
    printed = [binding for binding in bindings if binding.edition_id]
    found = [binding for binding in printed if binding.rule_id]
    fitting = [binding for binding in found if not binding.reason] or found
    if len(fitting) > 1:
        return Binding(reason=_("This fits rules in more than one book. Say which book it means."))
    if fitting:
        return fitting[0]
    # A rule that isn't found may yet be in a book, or a part of one, that we have no text for.
    whole = {book.edition_id for book in books if book.is_whole}
    missed = [binding for binding in printed if binding.edition_id in whole]
    if missed and (names_book or len(whole) == len(books)):
        return missed[0]
    return next((binding for binding in bindings if not binding.edition_id), None)


def _nameless(citation: Citation, entry: EntryInfo) -> str:
    if not citation.pages:
        return entry.title
    if entry.section:
        return _("%(section)s, p. %(page)s") % {
            "section": entry.section.title,
            "page": citation.pages[0],
        }
    return _("Page %(page)s") % {"page": citation.pages[0]}
