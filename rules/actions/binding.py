"""Finding where each change lands in each edition, once."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from rules.actions.citations import Targets, is_named
from rules.actions.fates import note_public_wordings
from rules.actions.layers import UNUSABLE, Layered, Layers
from rules.actions.shelf import Shelf
from rules.models import Binding, Edition, Sheet
from rules.models.values import CITATION, PLACEMENT
from rules.text.binding import ActiveChange, Miss, Placement, bind
from rules.text.clashes import is_whole_rule, whole_rule_placement
from rules.text.entries import Status
from rules.text.finder import NotFound
from rules.text.resolver import merge


def bind_changes(
    shelf: Shelf, *, retry: Sheet | None = None, former: Mapping[int, int] | None = None
) -> Layers:
    """Make every binding that the game lacks. Call it after adding an edition or a revision.

    A binding that works never moves. Those of `retry` that don't work are made afresh.
    `former` holds, by change, the corrected rule that it stays on if its citation now finds none.
    """
    binder = _Binder(shelf, retry, former or {})
    layers = binder.layers
    for item in sorted(layers.changes, key=binder.turn):
        binder.bind(item)
    Binding.objects.filter(pk__in=binder.dropped).delete()
    Binding.objects.bulk_create(binder.made, batch_size=1000)
    note_public_wordings(shelf.game)
    return layers


class _Binder:
    def __init__(self, shelf: Shelf, retry: Sheet | None, former: Mapping[int, int]) -> None:
        self._shelf, self._retry, self._former = shelf, retry, former
        self._targets = Targets(shelf)
        self.layers = Layers(shelf.game)
        self.made: list[Binding] = []
        self.dropped: list[int] = []

    def turn(self, item: Layered) -> tuple[bool, int]:
        """Official changes go first, and an entry before those that require it, and so more."""
        return not item.entry.sheet.is_official, len(self.layers.required_by(item.entry))

    def bind(self, item: Layered) -> None:
        if item.entry.sheet == self._retry:
            failed = [key for key, binding in item.bindings.items() if self._fails(item, binding)]
            self.dropped += [self.layers.forget(item, key).pk for key in failed]
        for binding in self._places(item) if item.instruction.adds_rule else self._landings(item):
            self.layers.record(item, binding)
            self.made.append(binding)

    def _fails(self, item: Layered, binding: Binding) -> bool:
        if item.instruction.adds_rule:
            return binding.beside_id is None
        if binding.reason or binding.rule_id is None:
            return True
        placement = item.placement(binding.edition_id)
        if not placement or not placement.needs or placement.stands_alone:
            return False
        others = self.layers.on_rule(binding.edition, binding.rule_id)
        standing = {
            fingerprint(other, binding.edition_id)
            for other in others
            if other.is_live and other.entry.status not in UNUSABLE
        }
        return not standing.issuperset(placement.needs)

    def _places(self, item: Layered) -> Iterator[Binding]:
        """Where a new rule goes. With no `beside`, it stays under its sheet's section."""
        change = item.change
        if change.place_citation is None:
            return
        place = CITATION.load(change.place_citation)
        if None not in item.bindings and not any(b.beside_id for b in item.bindings.values()):
            needed = self.layers.required_by(item.entry)
            if beside := self._targets.unprinted(place, item.entry, needed, but=change.rule):
                yield Binding(change=change, rule=change.rule, beside=beside)
        anchor = item.bindings.get(None)
        if anchor and anchor.beside and anchor.beside.added_by_id:
            return
        for edition in self._shelf.editions_for(place):
            if edition.pk not in item.bindings:
                found = self._shelf.text_of(edition).find(place)
                key = None if isinstance(found, NotFound) else found
                yield Binding(change=change, edition=edition, rule=change.rule, beside_id=key)

    def _landings(self, item: Layered) -> Iterator[Binding]:
        rule = item.change.rule
        editions = [] if rule.added_by_id else self._shelf.editions_for(item.citation)
        for edition in editions:
            if edition.pk not in item.bindings:
                yield self._in_edition(item, edition)
        is_hosted = any(each.private_to_id is None and not each.is_partial for each in editions)
        if None in item.bindings or is_hosted or not is_named(item.citation):
            return
        landing = self._land(item, None, rule.pk, None)
        if rule.added_by_id and not self._is_still_added(item):
            landing = Miss(_("No entry adds this rule any more. Cite another, or add it again."))
        if landing or rule.added_by_id:
            yield _binding(item, None, rule.pk, landing)

    def _is_still_added(self, item: Layered) -> bool:
        return any(
            other.instruction.adds_rule
            and (other.entry == item.entry or other.entry.status not in UNUSABLE)
            for other in self.layers.on_rule(None, item.change.rule_id)
        )

    def _in_edition(self, item: Layered, edition: Edition) -> Binding:
        text = self._shelf.text_of(edition)
        found = self._find(item, edition)
        if isinstance(found, NotFound):
            return Binding(change=item.change, edition=edition, reason=found.reason)
        landing = self._land(item, edition, found, text.rules[found].text)
        return _binding(item, edition, found, landing)

    def _find(self, item: Layered, edition: Edition) -> int | NotFound:
        text = self._shelf.text_of(edition)
        if edition.is_partial and item.change.rule_id in text.rules:
            return item.change.rule_id
        if edition.is_partial and not is_named(item.citation):
            # The one rule that is on file for a page needn't be the only one printed there.
            return NotFound(_("This page isn't on file."))
        found = text.find(item.citation, item.instruction)
        if not isinstance(found, NotFound):
            return found
        former = self._former.get(item.change.pk)
        if former in text.rules:
            return former
        return found.nearest if found.nearest and self._may_guess(item, edition) else found

    def _may_guess(self, item: Layered, edition: Edition) -> bool:
        """Only while its author is there to see the doubt, and no other book has a better claim."""
        if item.entry.sheet != self._retry or edition.is_partial:
            return False
        editions = self._shelf.defaults_for(item.citation, item.entry.sheet.group_id)
        others = (self._shelf.text_of(other) for other in editions if other != edition)
        return edition in editions and all(
            isinstance(miss := text.find(item.citation, item.instruction), NotFound)
            and not (miss.nearest or miss.ambiguous)
            for text in others
        )

    def _land(
        self, item: Layered, edition: Edition | None, rule_id: int, printed: str | None
    ) -> Placement | Miss | None:
        """Try the plainest text first, and then with more and more changes made to it."""
        key = edition.pk if edition else None
        others = [o for o in self.layers.on_rule(edition, rule_id) if _may_lie_beneath(o, item)]
        needed = self.layers.required_by(item.entry)
        required = [other for other in others if other.entry.pk in needed]
        first = None
        for tier in _tiers(item, others, required, key):
            landing = bind(item.instruction, printed, [other.active(key) for other in tier])
            if isinstance(landing, Placement):
                both = [other for other in others if other in tier or other in required]
                return _over_required(item, landing, printed, both, key) if required else landing
            first = first or landing
        return first


def fingerprint(item: Layered, edition_id: int | None) -> str | None:
    """What other changes' placements know this one by."""
    if placement := item.placement(edition_id):
        return placement.fingerprint
    is_whole = is_whole_rule(item.instruction)
    return whole_rule_placement(item.instruction).fingerprint if is_whole else None


def _may_lie_beneath(other: Layered, item: Layered) -> bool:
    """A placement can hold words of what is beneath it, which so must be no more private."""
    if other.entry == item.entry:
        return other.change.revision_id == item.change.revision_id and other.rank < item.rank
    if other.entry.sheet_id == item.entry.sheet_id:
        is_hidden = other.entry.status == Status.DRAFT and item.entry.status != Status.DRAFT
    else:
        is_hidden = other.entry.status == Status.DRAFT or other.entry.sheet.is_private
    return other.is_live and not is_hidden and other.entry.status not in UNUSABLE


def _tiers(
    item: Layered, others: list[Layered], required: list[Layered], edition_id: int | None
) -> Iterator[list[Layered]]:
    """The sets of changes that a change may have been written on top of, smallest first."""
    entry = item.entry
    earlier = [other for other in others if other.rank < item.rank]
    official = [other for other in earlier if other.is_official_text(edition_id)]
    own = [
        other
        for other in earlier
        if other.entry.sheet_id == entry.sheet_id and other.entry.mod_id in (None, entry.mod_id)
    ]
    tier = {other for other in others if other.instruction.adds_rule}
    for step, more in enumerate(
        [[] if entry.sheet.is_official else official, official + required, own]
    ):
        if not step or not tier.issuperset(more):
            tier.update(more)
            yield [other for other in others if other in tier]


def _over_required(
    item: Layered, plain: Placement, printed: str | None, beneath: list[Layered], key: int | None
) -> Placement:
    """A change can't mean to clash with an entry that it requires: it is written on top of that."""
    active = [other.active(key) for other in beneath]
    ours = ActiveChange(item.change.pk, "", item.instruction, placement=plain)
    if not merge(printed, [*active, ours]).verdict.overridden:
        return plain
    on_top = bind(item.instruction, printed, active)
    return on_top if isinstance(on_top, Placement) else plain


def _binding(
    item: Layered, edition: Edition | None, rule_id: int, landing: Placement | Miss | None
) -> Binding:
    return Binding(
        change=item.change,
        edition=edition,
        rule_id=rule_id,
        placement=PLACEMENT.dump(landing) if isinstance(landing, Placement) else None,
        reason=landing.reason if isinstance(landing, Miss) else "",
    )
