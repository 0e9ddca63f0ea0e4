"""Storing a game file's wordings, and where they land."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from rules.actions.transfer.arrival import BATCH, Arrival, insert
from rules.models import Binding, Change, EntryRevision, RevisionFate
from rules.models.entries import Fate
from rules.models.values import CITATION, EXAMPLES, INSTRUCTION, PLACEMENT, QUESTIONS, Codec
from rules.transfer import document
from rules.transfer.names import Ids, Kind, change_name, revision_name

_Value = TypeVar("_Value")


def store_wordings(arrival: Arrival, entries: Sequence[document.Entry]) -> None:
    """The entries are stored already."""
    ids = arrival.ids
    changes: dict[str, tuple[document.Change, Change]] = {}
    for entry in entries:
        for given in entry.revisions:
            name, row = revision_name(entry.slug, given.number), _revision(ids, entry, given)
            ids[Kind.REVISION][name] = insert(row).pk
            arrival.album.show_new([given.model_dump_json()], revision=row)
            for position, change in enumerate(given.changes):
                stored = _change(ids, row, position, change)
                changes[change_name(name, position + 1)] = change, stored
    fates = (RevisionFate(revision_id=pk, fate=Fate.PUBLIC) for pk in ids[Kind.REVISION].values())
    RevisionFate.objects.bulk_create(fates, BATCH)
    Change.objects.bulk_create((row for _given, row in changes.values()), BATCH)
    ids[Kind.CHANGE].update((name, row.pk) for name, (_given, row) in changes.items())
    bindings = (each for given, row in changes.values() for each in _bindings(ids, row, given))
    Binding.objects.bulk_create(bindings, BATCH)


def _revision(ids: Ids, entry: document.Entry, given: document.Revision) -> EntryRevision:
    return EntryRevision(
        entry_id=ids[Kind.ENTRY][entry.slug],
        number=given.number,
        title=given.title,
        kind=given.kind,
        rationale=given.rationale,
        questions=QUESTIONS.dump(given.questions),
        examples=EXAMPLES.dump(given.examples),
        version_mark=given.version_mark,
        is_imported=given.imported,
        created_at=given.created_at,
    )


def _change(ids: Ids, revision: EntryRevision, position: int, given: document.Change) -> Change:
    return Change(
        revision=revision,
        position=position,
        rule_id=ids[Kind.RULE][given.rule],
        book_id=ids.get(Kind.BOOK, given.book),
        citation=CITATION.dump(given.citation),
        instruction=INSTRUCTION.dump(given.instruction),
        place_position=given.place.position if given.place else "",
        place_citation=CITATION.dump(given.place.citation) if given.place else None,
    )


def _bindings(ids: Ids, change: Change, given: document.Change) -> Iterator[Binding]:
    for each in given.bindings:
        yield Binding(
            change=change,
            edition_id=ids.get(Kind.EDITION, each.edition),
            rule_id=ids.get(Kind.RULE, each.rule),
            beside_id=ids.get(Kind.RULE, each.beside),
            placement=_stored(PLACEMENT, each.placement),
            reason=each.reason,
            carried_from_id=ids.get(Kind.EDITION, each.carried_from),
            verdict=each.verdict or "",
            remark=each.remark,
            citation=_stored(CITATION, each.citation),
            instruction=_stored(INSTRUCTION, each.instruction),
            candidates=[ids[Kind.RULE][name] for name in each.candidates],
            decision=each.decision or "",
            erratum_id=ids.get(Kind.ENTRY, each.erratum),
            passed=[ids[Kind.REVISION][name] for name in each.passed],
        )


def _stored(codec: Codec[_Value], value: _Value | None) -> Any:
    return None if value is None else codec.dump(value)
