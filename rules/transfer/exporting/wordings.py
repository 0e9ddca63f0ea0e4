"""An entry's public wordings and where they land, as a game file has them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.models import Binding, Change, EntryRevision, ErrataEntry
from rules.models.values import INSTRUCTION, PLACEMENT
from rules.text.carrying.verdicts import GIVEN_UP, Decision, Verdict
from rules.text.changes import Position
from rules.text.entries import Kind as EntryKind
from rules.text.placement import RULE_START, Edit, Placement
from rules.text.whole_rules import is_whole_rule, whole_rule_placement
from rules.transfer import document
from rules.transfer.exporting.public import PublicRows, grouped
from rules.transfer.names import Kind

_UNMET = "~1"


class Wordings:
    def __init__(self, rows: PublicRows) -> None:
        self._names = rows.names
        self._revisions = grouped(rows.revisions, "entry_id")
        self._changes = grouped(rows.changes, "revision_id")
        self._bindings = grouped(rows.bindings, "change_id")
        self._fingerprints = set(_fingerprints(rows))

    def of(self, entry: ErrataEntry) -> tuple[document.Revision, ...]:
        return tuple(map(self._revision, self._revisions[entry.pk]))

    def _revision(self, row: EntryRevision) -> document.Revision:
        return document.Revision(
            number=row.number,
            created_at=row.created_at,
            title=row.title,
            kind=EntryKind(row.kind),
            imported=row.is_imported,
            version_mark=row.version_mark,
            rationale=row.rationale,
            questions=row.questions,
            examples=row.examples,
            changes=tuple(map(self._change, self._changes[row.pk])),
        )

    def _change(self, row: Change) -> document.Change:
        place = None
        if row.place_citation is not None:
            position = Position(row.place_position)
            place = document.Place(position=position, citation=row.place_citation)
        return document.Change(
            rule=self._names[Kind.RULE][row.rule_id],
            book=self._names.get(Kind.BOOK, row.book_id),
            citation=row.citation,
            instruction=row.instruction,
            place=place,
            bindings=tuple(map(self._binding, self._bindings[row.pk])),
        )

    def _binding(self, row: Binding) -> document.Binding:
        name = self._names.get
        carried_from, erratum = name(Kind.EDITION, row.carried_from_id), row.erratum_id
        # A remark may quote the edition that it was carried from. Readers see only this kind.
        may_remark = carried_from or not row.carried_from_id or row.verdict == Verdict.NOW_OFFICIAL
        # Giving way to an erratum that nobody can switch on is not giving way.
        is_moot = row.decision in GIVEN_UP and erratum and not name(Kind.ENTRY, erratum)
        return document.Binding(
            edition=name(Kind.EDITION, row.edition_id),
            rule=name(Kind.RULE, row.rule_id),
            beside=name(Kind.RULE, row.beside_id),
            placement=self._placement(row),
            reason=row.reason,
            carried_from=carried_from,
            verdict=Verdict(row.verdict) if row.verdict else None,
            remark=row.remark if may_remark else "",
            citation=row.citation,
            instruction=row.instruction,
            candidates=self._known(Kind.RULE, row.candidates),
            decision=Decision(row.decision) if row.decision and not is_moot else None,
            erratum=name(Kind.ENTRY, erratum),
            passed=self._known(Kind.REVISION, row.passed),
        )

    def _placement(self, row: Binding) -> Placement | None:
        """Edits on top of a hidden change may hold its words. No reader gets them, so they go."""
        placement = PLACEMENT.load(row.placement) if row.placement else None
        if placement is None or self._fingerprints.issuperset(placement.needs):
            return placement
        return replace(
            placement,
            edits=(Edit(RULE_START, ""),) * len(placement.edits),
            needs=tuple(need if need in self._fingerprints else _UNMET for need in placement.needs),
        )

    def _known(self, kind: Kind, ids: Iterable[int]) -> tuple[str, ...]:
        return tuple(filter(None, map(self._names[kind].get, ids)))


def _fingerprints(rows: PublicRows) -> Iterator[str]:
    """Of all that a public change could stand on."""
    yield from (row.placement["fingerprint"] for row in rows.bindings if row.placement)
    stated = (row.instruction for each in (rows.changes, rows.bindings) for row in each)
    for instruction in filter(is_whole_rule, map(INSTRUCTION.load, filter(None, stated))):
        yield whole_rule_placement(instruction).fingerprint
