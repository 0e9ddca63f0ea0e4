"""The places in a text that an address could name, and which of them continues another's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.text.binding.addresses import locate, parts_at
from rules.text.carrying.substance import similarity
from rules.text.changes import Address, Step, Unit
from rules.text.placement import MissError
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import name_key

_CONTEXT = 160


@dataclass(frozen=True, slots=True)
class Site:
    """A part, with what tells it from its twins: `names` are its own and its holders'."""

    part: Part
    address: Address
    text: str
    names: tuple[str, ...]
    before: str
    after: str

    @property
    def span(self) -> tuple[int, int]:
        return self.part.start, self.part.end


def site_at(outline: Outline, address: Address, old: str | None = None) -> Site | None:
    try:
        holders = [locate(outline, address[:depth]) for depth in range(1, len(address))]
        return site_of(outline, [*holders, locate(outline, address, old)], address)
    except MissError:
        return None


def site_of(outline: Outline, parts: Sequence[Part], address: Address) -> Site:
    """`parts` go from the outermost holder to the part itself."""
    part, text = parts[-1], outline.text
    names = (each.name for each in parts if each.unit is not Unit.TABLE or each is part)
    return Site(
        part,
        address,
        outline.text_of(part),
        tuple(filter(None, map(name_key, names))),
        text[max(part.start - _CONTEXT, 0) : part.start],
        text[part.end : part.end + _CONTEXT],
    )


def sites_like(outline: Outline, address: Address, length: int = 1) -> list[Site]:
    """Every place with an address of this shape, as runs of so many parts."""
    found = {site.span: site for site in _walk(outline, address, [], (), length)}
    # Where the author's own address still finds a place, it is the better name for it.
    own = site_at(outline, address)
    if own and (own.span in found or not found or address[-1].name):
        found[own.span] = own
    return sorted(found.values(), key=lambda site: site.span)


def run_length(outline: Outline, site: Site) -> int:
    if site.address[-1].last is None:
        return 1
    holder = locate(outline, site.address[:-1])
    parts = parts_at(outline, holder, site.address[-1])
    return sum(site.part.start <= part.start < site.part.end for part in parts)


def _walk(
    outline: Outline, shape: Address, holders: list[Part], address: Address, length: int
) -> Iterator[Site]:
    step, rest = shape[0], shape[1:]
    is_named = step.name and step.unit in (Unit.PARAGRAPH, Unit.BULLET)
    unit = Unit.SUBENTRY if is_named else step.unit
    try:
        parts = parts_at(outline, holders[-1] if holders else outline.rule, Step(unit))
    except MissError:
        return
    names = [name_key(part.name) for part in parts]
    more = 0 if rest else length - 1
    for at, part in enumerate(parts[: max(len(parts) - more, 0)]):
        if step.name and names[at] and names.count(names[at]) == 1 and not more:
            here = Step(
                step.unit, name=step.name if name_key(step.name) == names[at] else part.name
            )
        else:
            here = Step(unit, at + 1, at + 1 + more if more else None)
        if rest:
            yield from _walk(outline, rest, [*holders, part], (*address, here), length)
        else:
            run = replace(part, end=parts[at + more].end)
            yield site_of(outline, [*holders, run], (*address, here))


def counterpart(site: Site, olds: Sequence[Site], news: Sequence[Site]) -> Site | None:
    """The new place that is most like this one, of those that no other old one is more like.

    That keeps a change off the untouched twin of words that were reworded or cut.
    """
    rivals = [each for each in olds if each.span[1] <= site.span[0] or site.span[1] <= each.span[0]]
    ranked = sorted(((_kinship(site, new), new) for new in news), key=lambda pair: -pair[0])
    for score, new in ranked[:3]:
        if all(_kinship(rival, new) <= score for rival in rivals):
            return new
    return None


def _kinship(old: Site, new: Site) -> float:
    names = sum(a == b for a, b in zip(old.names[::-1], new.names[::-1], strict=False))
    beside = similarity(old.before, new.before) + similarity(old.after, new.after)
    # A cell is known by its row and column, whatever it holds.
    own = similarity(old.text, new.text) * (0.1 if old.part.unit is Unit.CELL else 1)
    return own + 0.4 * names + 0.04 * beside + 0.001 * (old.address == new.address)
