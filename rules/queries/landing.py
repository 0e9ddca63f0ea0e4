"""Which rule a stored change lands on, given the editions that are being read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.models import Binding, Change
from rules.models.values import CITATION, INSTRUCTION, PLACEMENT
from rules.queries.values import BookInfo, EntryInfo
from rules.text.carrying.carry import SAID
from rules.text.carrying.verdicts import GIVEN_UP, Verdict
from rules.text.changes import Citation, Instruction, Position
from rules.text.contents import Node, Source
from rules.text.placement import ActiveChange


@dataclass(frozen=True, slots=True)
class Landed:
    """A change on the rule `key`. `node` is that rule as the author's own words describe it.

    `citation` and `change` read as they do in the edition. One that `is_off` has no part in it, and
    one with an `erratum`, an entry's id, gives way to that wherever it is on.
    """

    entry: EntryInfo
    citation: Citation
    change: ActiveChange
    key: int
    node: Node
    place: tuple[Position, int] | None = None
    is_off: bool = False
    erratum: int | None = None
    yields: bool = False
    as_written: tuple[Citation, Instruction] | None = None


def land(
    change: Change, bindings: Sequence[Binding], entry: EntryInfo, books: Sequence[BookInfo]
) -> Landed:
    """`bindings` are the change's in the editions of `books`, and the one in no edition."""
    code = next((book.code for book in books if book.id == change.book_id), "")
    active = ActiveChange(
        key=change.pk,
        label=f"“{entry.title}” ({entry.sheet.title})",
        instruction=INSTRUCTION.load(change.instruction),
        official=entry.is_official,
    )
    adds_rule = active.instruction.adds_rule
    binding = binding_of(bindings, books, adds_rule=adds_rule, names_book=bool(code))
    cited = binding.citation if binding and binding.citation else change.citation
    citation = replace(CITATION.load(cited), book=code)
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
    if binding is None:
        return Landed(entry, citation, active, node.key, node)
    beside = next((each.beside_id for each in bindings if each.beside_id), None)
    if binding.verdict == Verdict.RULE_REMOVED and binding.rule and binding.rule_id != node.key:
        node = replace(node, slug=binding.rule.slug)
    has_yielded = binding.decision in GIVEN_UP
    is_moot = binding.verdict == Verdict.NOW_OFFICIAL and binding.rule_id is None
    written = replace(CITATION.load(change.citation), book=code), active.instruction
    return Landed(
        entry,
        citation,
        as_bound(active, binding),
        binding.rule_id or node.key,
        node,
        (Position(change.place_position or Position.AFTER), beside) if beside else None,
        is_off=is_moot or (has_yielded and not binding.erratum_id),
        erratum=binding.erratum_id,
        yields=has_yielded,
        as_written=written if binding.citation or binding.instruction else None,
    )


def as_bound(change: ActiveChange, binding: Binding) -> ActiveChange:
    is_reworded = binding.instruction and not binding.reason
    return replace(
        change,
        instruction=INSTRUCTION.load(binding.instruction) if is_reworded else change.instruction,
        placement=None if binding.placement is None else PLACEMENT.load(binding.placement),
        unmatched=binding.reason,
        said=binding.remark if binding.verdict == Verdict.NOW_OFFICIAL else "",
    )


def in_play(changes: Sequence[Landed]) -> list[Landed]:
    """A ruleset's changes, once those that give way to its edition or its errata have done so."""
    wanted = {each.erratum for each in changes}
    if any(wanted):
        errata = [each for each in changes if each.entry.id in wanted]
        changes = [_given_way(each, errata) if each.erratum else each for each in changes]
    return [each for each in changes if not each.is_off]


def _given_way(ours: Landed, errata: Sequence[Landed]) -> Landed:
    theirs = [each for each in errata if each.entry.id == ours.erratum]
    if ours.yields:
        return replace(ours, is_off=bool(theirs))
    echo = echo_of(ours, theirs)
    if echo is None or _is_twin(ours.change, echo.change):
        return ours
    return replace(ours, key=echo.key, node=echo.node, change=replace(ours.change, said=SAID))


def echo_of(ours: Landed, official: Sequence[Landed]) -> Landed | None:
    """The official change that says what this one does."""
    adds_rule = ours.change.instruction.adds_rule
    found = (
        each
        for each in official
        if each.entry.id == ours.erratum
        and not each.change.unmatched
        and (each.change.instruction.adds_rule if adds_rule else each.key == ours.key)
    )
    return next(found, None)


def _is_twin(ours: ActiveChange, theirs: ActiveChange) -> bool:
    """The resolver applies twins once, and what stands on either then still applies."""
    one, other = ours.placement, theirs.placement
    return bool(one and other and one.fingerprint == other.fingerprint)


def binding_of(
    bindings: Sequence[Binding], books: Sequence[BookInfo], *, adds_rule: bool, names_book: bool
) -> Binding | None:
    """The one of a change's bindings that counts for these books."""
    if not adds_rule:
        return _choose(bindings, books, names_book=names_book)
    return max(bindings, key=_weight, default=None)


def _weight(binding: Binding) -> tuple[bool, ...]:
    """A new rule has a binding in each book, and most of them say nothing."""
    return (
        binding.verdict == Verdict.NOW_OFFICIAL,
        bool(binding.decision),
        binding.erratum_id is not None,
        binding.verdict not in ("", Verdict.APPLIES),
        binding.edition_id is not None,
    )


def _choose(
    bindings: Sequence[Binding], books: Sequence[BookInfo], *, names_book: bool
) -> Binding | None:
    printed = [binding for binding in bindings if binding.edition_id]
    found = [binding for binding in printed if binding.rule_id]
    fitting = [binding for binding in found if not binding.reason] or found
    if len(fitting) > 1 and (carried := [each for each in fitting if each.carried_from_id]):
        fitting = carried if all(each.reason for each in fitting) else fitting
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
