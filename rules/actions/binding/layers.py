"""Every live or pending change of a game in layer order, with its bindings. None is deleted."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import F

from rules import access
from rules.actions.binding.requirements import Requirements
from rules.models import Binding, Change, Edition, ErrataEntry, Game
from rules.models.values import CITATION, INSTRUCTION, PLACEMENT
from rules.queries.landing import as_bound
from rules.text.changes import Citation, Instruction
from rules.text.entries import Status
from rules.text.placement import ActiveChange, Placement

UNUSABLE = (Status.REJECTED, Status.WITHDRAWN)


@dataclass(eq=False)
class Layered:
    """A change and its bindings, by edition id. `rank` is its place in layer order."""

    change: Change
    entry: ErrataEntry
    rank: int
    bindings: dict[int | None, Binding] = field(default_factory=dict)

    @cached_property
    def citation(self) -> Citation:
        return CITATION.load(self.change.citation)

    @cached_property
    def instruction(self) -> Instruction:
        return INSTRUCTION.load(self.change.instruction)

    @property
    def is_live(self) -> bool:
        return self.change.revision_id == self.entry.live_revision_id

    def is_official_text(self, edition_id: int | None) -> bool:
        """Whether it is on when no switch has been touched."""
        entry = self.entry
        absorbed = entry.absorbed_by_entry_id or entry.absorbed_by_edition_id == edition_id
        is_on = entry.status == Status.ACCEPTED or (
            entry.status == Status.NOW_OFFICIAL and not absorbed
        )
        return is_on and self.is_live and entry.sheet.is_official and entry.mod_id is None

    def placement(self, edition_id: int | None) -> Placement | None:
        binding = self.bindings.get(edition_id)
        return PLACEMENT.load(binding.placement) if binding and binding.placement else None

    def active(self, edition_id: int | None) -> ActiveChange:
        binding, sheet = self.bindings.get(edition_id), self.entry.sheet
        label = f"“{self.change.revision.title}” ({sheet.title})"
        change = ActiveChange(self.change.pk, label, self.instruction, sheet.is_official)
        return as_bound(change, binding) if binding else change

    def citation_in(self, edition_id: int | None) -> Citation:
        binding = self.bindings.get(edition_id)
        return CITATION.load(binding.citation) if binding and binding.citation else self.citation


class Layers:
    def __init__(self, game: Game) -> None:
        kept = ErrataEntry.objects.filter(access.KEPT_ENTRIES, sheet__game=game)
        self._entries = kept.select_related("sheet", "section", "mod")
        self.required_by = Requirements(game).of
        self._on_rule: dict[tuple[int | None, int | None], list[Layered]] = defaultdict(list)
        self.changes = self._load()

    def _load(self) -> list[Layered]:
        entries = {entry.pk: entry for entry in self._entries}
        current = Change.objects.filter(
            revision__entry__in=self._entries,
            revision__number__gte=F("revision__entry__live_revision__number"),
        )
        rows = sorted(
            current.select_related("revision", "rule"),
            key=lambda row: (*_order(entries[row.revision.entry_id]), row.pk),
        )
        changes = {
            row.pk: Layered(row, entries[row.revision.entry_id], rank)
            for rank, row in enumerate(rows)
        }
        for item in changes.values():
            self._on_rule[None, item.change.rule_id].append(item)
        for binding in Binding.objects.filter(change__in=current).order_by("pk"):
            self.record(changes[binding.change_id], binding)
        return list(changes.values())

    def record(self, item: Layered, binding: Binding) -> None:
        item.bindings[binding.edition_id] = binding
        if binding.edition_id:
            self._on_rule[binding.edition_id, binding.rule_id].append(item)

    def forget(self, item: Layered, edition_id: int | None) -> Binding:
        binding = item.bindings.pop(edition_id)
        if edition_id:
            self._on_rule[edition_id, binding.rule_id].remove(item)
        return binding

    def on_rule(self, edition: Edition | None, rule_id: int) -> list[Layered]:
        """The changes bound to a rule in an edition, or with no edition those that cite it."""
        changes = self._on_rule[edition.pk if edition else None, rule_id]
        return sorted(changes, key=lambda item: item.rank)


def _order(entry: ErrataEntry) -> tuple[int, ...]:
    sheet = entry.sheet
    date = sheet.date.toordinal() if sheet.is_official and sheet.date else 0
    return not sheet.is_official, date, sheet.pk, entry.mod_id is not None, entry.position
