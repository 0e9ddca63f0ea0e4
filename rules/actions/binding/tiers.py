"""Placing a change on one rule's text, over as few other changes as it needs."""

from collections.abc import Iterator

from rules.actions.binding.layers import UNUSABLE, Layered, Layers
from rules.models import Edition
from rules.text.binding.binder import bind
from rules.text.entries import Status
from rules.text.placement import ActiveChange, Miss, Placement
from rules.text.resolver import merge


def land_in(
    layers: Layers, item: Layered, edition: Edition | None, rule_id: int, printed: str | None
) -> Placement | Miss | None:
    """Try the plainest text first, and then with more and more changes made to it."""
    key = edition.pk if edition else None
    others = [o for o in layers.on_rule(edition, rule_id) if _may_lie_beneath(o, item)]
    needed = layers.required_by(item.entry)
    required = [other for other in others if other.entry.pk in needed]
    first = None
    for tier in _tiers(item, others, required, key):
        landing = bind(item.instruction, printed, [other.active(key) for other in tier])
        if isinstance(landing, Placement):
            both = [other for other in others if other in tier or other in required]
            return _over_required(item, landing, printed, both, key) if required else landing
        first = first or landing
    return first


def _may_lie_beneath(other: Layered, item: Layered) -> bool:
    """A placement can hold words of what is beneath it, which so must be no more private."""
    if other.entry == item.entry:
        return other.change.revision_id == item.change.revision_id and other.rank < item.rank
    if other.entry.sheet_id == item.entry.sheet_id:
        is_hidden = other.entry.status == Status.DRAFT and item.entry.status != Status.DRAFT
    else:
        is_hidden = other.entry.is_hidden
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
