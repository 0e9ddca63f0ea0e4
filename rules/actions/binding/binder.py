"""Finding where each change lands in each edition, once."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from rules.actions.binding.citations import Targets, is_named
from rules.actions.binding.layers import UNUSABLE, Layered, Layers
from rules.actions.binding.shelf import BY_NAME, Shelf
from rules.actions.binding.tiers import land_in
from rules.actions.carrying.carrier import Carrier
from rules.actions.carrying.echoes import note_echoes
from rules.actions.carrying.family import Family
from rules.actions.carrying.homes import Homes
from rules.actions.entries.fates import note_public_wordings
from rules.models import Binding, Edition, Sheet
from rules.models.values import CITATION, PLACEMENT
from rules.text.carrying.citing import Fit, fit_of
from rules.text.carrying.verdicts import GIVEN_UP, Verdict
from rules.text.changes import Action, Citation
from rules.text.citing.finder import NotFound
from rules.text.placement import ActiveChange, Miss, Placement
from rules.text.resolver import merge
from rules.text.whole_rules import is_whole_rule, whole_rule_placement


def bind_changes(
    shelf: Shelf, *, retry: Sheet | None = None, former: Mapping[int, int] | None = None
) -> Layers:
    """Make every binding that the game lacks. Call it after adding an edition or a revision.

    A change is bound from its citation in the edition that it was written for, and carried from
    there to that edition's kin. A binding that works never moves. Those of `retry` that don't
    work are made afresh. `former` holds, by change, the corrected rule that it stays on if its
    citation now finds none.
    """
    binder = _Binder(shelf, retry, former or {})
    layers = binder.layers
    for item in sorted(layers.changes, key=binder.turn):
        binder.bind(item)
    Binding.objects.filter(pk__in=binder.dropped).delete()
    Binding.objects.bulk_create(binder.made, batch_size=1000)
    retried = (
        b for item in layers.changes if item.entry.sheet == retry for b in item.bindings.values()
    )
    note_echoes(shelf, layers, [*binder.made, *retried])
    note_public_wordings(shelf.game)
    return layers


class _Binder:
    def __init__(self, shelf: Shelf, retry: Sheet | None, former: Mapping[int, int]) -> None:
        self._shelf, self._retry, self._former = shelf, retry, former
        self._targets = Targets(shelf)
        self.layers = Layers(shelf.game)
        self.made: list[Binding] = []
        self.dropped: list[int] = []
        self._family = Family(shelf)
        self._done: set[Layered] = set()
        newcomers = [i for i in self.layers.changes if not (i.bindings or i.instruction.adds_rule)]
        self._homes = Homes(shelf, newcomers, self._fit)

    def turn(self, item: Layered) -> tuple[bool, int]:
        """Official changes go first, and an entry before those that require it, and so more."""
        return not item.entry.sheet.is_official, len(self.layers.required_by(item.entry))

    def bind(self, item: Layered) -> None:
        if item in self._done:
            return
        self._done.add(item)
        if item.entry.sheet == self._retry:
            failed = [key for key, binding in item.bindings.items() if self._fails(item, binding)]
            self.dropped += [self.layers.forget(item, key).pk for key in failed]
        for binding in self._places(item) if item.instruction.adds_rule else self._landings(item):
            self.layers.record(item, binding)
            self.made.append(binding)

    def _fails(self, item: Layered, binding: Binding) -> bool:
        if binding.decision in GIVEN_UP:
            return False
        if item.instruction.adds_rule:
            is_lost = item.change.place_citation is not None and binding.beside_id is None
            return is_lost and not (binding.carried_from_id or binding.passed)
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
        if change.place_citation is not None:
            yield from self._cited_places(item, CITATION.load(change.place_citation))
        for edition in self._shelf.editions_for(item.citation):
            kin = self._family.kin_of(edition) if edition.pk not in item.bindings else []
            if earlier := [each for each in kin if each.pk == edition.previous_id]:
                yield self._carrier(earlier[0], edition).place(item)

    def _cited_places(self, item: Layered, place: Citation) -> Iterator[Binding]:
        change = item.change
        if None not in item.bindings and not any(b.beside_id for b in item.bindings.values()):
            needed = self.layers.required_by(item.entry)
            if beside := self._targets.unprinted(place, item.entry, needed, but=change.rule):
                yield Binding(change=change, rule=change.rule, beside=beside)
        anchor = item.bindings.get(None)
        if anchor and anchor.beside and anchor.beside.added_by_id:
            return
        editions = [e for e in self._shelf.editions_for(place) if e.pk not in item.bindings]
        if len(editions) > 1:
            editions.sort(key=lambda edition: self._rank_as_home(item, place, edition))
        for edition in editions:
            placed = (item.bindings.get(each.pk) for each in self._family.kin_of(edition))
            if source := next((b.edition for b in placed if b and b.beside_id), None):
                yield self._carrier(source, edition).place(item)
                continue
            found = self._shelf.text_of(edition).find(place)
            key = None if isinstance(found, NotFound) else found
            yield Binding(change=change, edition=edition, rule=change.rule, beside_id=key)

    def _rank_as_home(self, item: Layered, place: Citation, edition: Edition) -> tuple[int, ...]:
        text = self._shelf.text_of(edition)
        found = text.find(place)
        fit = (
            Fit() if isinstance(found, NotFound) else fit_of(place, BY_NAME, text.rules[found], "")
        )
        liking = self._homes.liking(item, edition, [edition, *self._family.kin_of(edition)])
        return *_hiddenness(edition), not fit.is_found, -fit.agreement, *(-n for n in liking)

    def _landings(self, item: Layered) -> Iterator[Binding]:
        rule = item.change.rule
        editions = [] if rule.added_by_id else self._shelf.editions_for(item.citation)
        yield from self._in_editions(item, editions)
        yield from self._where_printed(item) if rule.added_by_id else ()
        is_hosted = any(each.private_to_id is None and not each.is_partial for each in editions)
        if None in item.bindings or is_hosted or not is_named(item.citation):
            return
        landing = land_in(self.layers, item, None, rule.pk, None)
        if rule.added_by_id and not self._is_still_added(item):
            landing = Miss(_("No entry adds this rule any more. Cite another, or add it again."))
        if landing or rule.added_by_id:
            yield _binding(item, None, rule.pk, landing)

    def _in_editions(self, item: Layered, editions: list[Edition]) -> Iterator[Binding]:
        waiting = sorted((e for e in editions if e.pk not in item.bindings), key=_hiddenness)
        settled = {key for key, binding in item.bindings.items() if _works(binding)}
        homes = []
        for edition in waiting:
            kin = self._family.kin_of(edition)
            is_free = kin and not any(each.pk in settled for each in kin)
            if not kin or (is_free and self._homes.of(item, [edition, *kin]) == edition):
                homes.append(edition)
                yield self._in_edition(item, edition)
        for edition in editions if homes else ():
            # It may have been written for an edition that has only now arrived.
            failed = item.bindings.get(edition.pk)
            is_guess = failed and failed.pk and failed.reason and not failed.verdict
            if is_guess and self._source(item, edition) in homes:
                self.dropped.append(self.layers.forget(item, edition.pk).pk)
                waiting.append(edition)
        for edition in waiting:
            if edition not in homes:
                yield self._carried(item, edition)

    def _source(self, item: Layered, edition: Edition) -> Edition | None:
        kin = self._family.kin_of(edition)
        return next((each for each in kin if _works(item.bindings.get(each.pk))), None)

    def _carrier(self, source: Edition, target: Edition) -> Carrier:
        return Carrier(self._shelf, self._family, self.layers, source, target)

    def _carried(self, item: Layered, edition: Edition) -> Binding:
        if source := self._source(item, edition):
            carrier = self._carrier(source, edition)
            for base in carrier.bases(item):
                self.bind(base)
            return carrier.carry(item)
        return self._in_edition(item, edition)

    def _where_printed(self, item: Layered) -> Iterator[Binding]:
        """A change to an added rule follows it into the editions that print it."""
        adders = self.layers.on_rule(None, item.change.rule_id)
        for adder in (each for each in adders if each.instruction.adds_rule and each.is_live):
            self.bind(adder)
            for key, theirs in adder.bindings.items():
                is_printed = theirs.verdict == Verdict.NOW_OFFICIAL and key not in item.bindings
                if is_printed and (edition := theirs.edition) and (rule_id := theirs.rule_id):
                    text = self._shelf.text_of(edition).rules[rule_id].text
                    yield _binding(
                        item, edition, rule_id, land_in(self.layers, item, edition, rule_id, text)
                    )

    def _fit(self, item: Layered, edition: Edition) -> Fit:
        text = self._shelf.text_of(edition)
        found = self._find(item, edition)
        if isinstance(found, NotFound):
            return Fit()
        rule = text.rules[found]
        landing = land_in(self.layers, item, edition, found, rule.text)
        replaced = "" if item.instruction.action is Action.NOTE else None
        if isinstance(landing, Placement):
            ours = ActiveChange(item.change.pk, "", item.instruction, placement=landing)
            merged = merge(rule.text, [ours])
            if landing.needs or merged.text != rule.text:
                replaced = merged.replaced.get(landing.fingerprint, "")
        return fit_of(item.citation, item.instruction, rule, replaced)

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
        landing = land_in(self.layers, item, edition, found, text.rules[found].text)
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
            return self._despite_reuse(item, edition, found)
        former = self._former.get(item.change.pk)
        if former in text.rules:
            return former
        return found.nearest if found.nearest and self._may_guess(item, edition) else found

    def _despite_reuse(self, item: Layered, edition: Edition, found: int) -> int:
        """A change that never applied still has its rule, unless its words show another."""
        earlier = (item.bindings.get(each.pk) for each in self._family.kin_of(edition))
        known = next((binding.rule_id for binding in earlier if binding and binding.pk), None)
        is_kept = known in self._shelf.text_of(edition).rules and not item.instruction.old
        return known if known and is_kept else found

    def _may_guess(self, item: Layered, edition: Edition) -> bool:
        """Only while its author is there to see the doubt, and no other book has a better claim."""
        if item.entry.sheet != self._retry or edition.is_partial:
            return False
        editions = self._shelf.defaults_for(item.citation, item.entry.sheet.group_id)
        own = [edition, *self._family.kin_of(edition)]
        others = (self._shelf.text_of(other) for other in editions if other not in own)
        return any(each in editions for each in own) and all(
            isinstance(miss := text.find(item.citation, item.instruction), NotFound)
            and not (miss.nearest or miss.ambiguous)
            for text in others
        )


def _hiddenness(edition: Edition) -> tuple[bool, bool]:
    """Changes are carried from open editions to hidden ones, and never back."""
    return edition.private_to_id is not None, edition.is_waiting


def _works(binding: Binding | None) -> bool:
    if binding is None or binding.reason:
        return False
    return not (binding.verdict and Verdict(binding.verdict).is_open)


def fingerprint(item: Layered, edition_id: int | None) -> str | None:
    """What other changes' placements know this one by."""
    if placement := item.placement(edition_id):
        return placement.fingerprint
    is_whole = is_whole_rule(item.instruction)
    return whole_rule_placement(item.instruction).fingerprint if is_whole else None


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
