"""Noticing that an official erratum says what a house change does, so that it is said once."""

from collections.abc import Collection, Iterator

from rules.actions.binding.layers import Layered, Layers
from rules.actions.binding.shelf import Shelf
from rules.models import Binding, Edition, ErrataEntry
from rules.text.carrying.layers import against_erratum, bases_of
from rules.text.carrying.substance import terms
from rules.text.carrying.verdicts import GIVEN_UP, Verdict


def note_echoes(shelf: Shelf, layers: Layers, touched: Collection[Binding]) -> None:
    """Look at the rules that these saved bindings are on, and at every new rule."""
    editions = {edition.pk: edition for edition in shelf.editions}
    found = list(_among_new_rules(layers))
    for key, rule_id in {(each.edition_id, each.rule_id) for each in touched}:
        if key in editions and rule_id:
            found += _on_rule(shelf, layers, editions[key], rule_id)
    for binding, erratum in found:
        if binding.decision not in GIVEN_UP and binding.erratum_id != (erratum and erratum.pk):
            binding.erratum = erratum
            binding.save()


def _is_erratum(item: Layered) -> bool:
    return item.is_live and item.entry.sheet.is_official and item.entry.mod_id is None


def _among_new_rules(layers: Layers) -> Iterator[tuple[Binding, ErrataEntry | None]]:
    added = [item for item in layers.changes if item.instruction.adds_rule]
    official = {terms(item.instruction.text): item.entry for item in added if _is_erratum(item)}
    official.pop((), None)
    for item in added:
        if not item.entry.sheet.is_official and (official or None in item.bindings):
            blank = Binding(change=item.change, rule_id=item.change.rule_id)
            yield item.bindings.get(None, blank), official.get(terms(item.instruction.text))


def _on_rule(
    shelf: Shelf, layers: Layers, edition: Edition, rule_id: int
) -> Iterator[tuple[Binding, ErrataEntry | None]]:
    items = layers.on_rule(edition, rule_id)
    errata = list(filter(_is_erratum, items))
    house = [item for item in items if not item.entry.sheet.is_official]
    printed = shelf.text_of(edition).rules.get(rule_id) if errata and house else None
    if printed is None:
        return
    active = {item: item.active(edition.pk) for item in items}
    for item in house:
        if active[item].unmatched or active[item].said or item.instruction.adds_rule:
            continue
        bases = bases_of(active[item], [active[other] for other in items if other.is_live])
        saying = (
            entry
            for entry in dict.fromkeys(each.entry for each in errata if active[each] not in bases)
            for changes in [[active[each] for each in errata if each.entry == entry]]
            if against_erratum(active[item], printed.text, bases, changes).verdict
            is Verdict.NOW_OFFICIAL
        )
        yield item.bindings[edition.pk], next(saying, None)
