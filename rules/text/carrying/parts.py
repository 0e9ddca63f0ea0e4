"""Following a change to a paragraph, sentence, bullet, sub-entry, table, row or cell."""

from dataclasses import replace

from rules.text.binding.addresses import says
from rules.text.carrying.sites import Site, counterpart, run_length, site_at, sites_like
from rules.text.carrying.substance import is_same, similarity
from rules.text.carrying.trails import Trail
from rules.text.changes import Action, Address, Instruction, Position, Step, Unit
from rules.text.structure.outline import Outline

_PROSE = (Unit.PARAGRAPH, Unit.SENTENCE, Unit.BULLET)
_RECOGNISABLE = 0.25


def own_address(instruction: Instruction) -> Address:
    """The address without a last step that only says what kind of thing an insert joins."""
    address = instruction.address
    is_inside = instruction.position in (Position.START, Position.END)
    is_kind = address and address[-1] == Step(instruction.adds or address[-1].unit)
    joins = is_inside and is_kind and (instruction.adds or address[-1].unit is not Unit.TABLE)
    return address[:-1] if joins else address


def aimed_at(instruction: Instruction, outline: Outline, site: Site) -> Instruction:
    rest = instruction.address[len(own_address(instruction)) :]
    old = instruction.old
    is_stale = old and not says(outline, site.part, old)
    return replace(instruction, address=(*site.address, *rest), old=None if is_stale else old)


def follow_part(instruction: Instruction, old: Outline, new: Outline) -> Trail | None:
    address = own_address(instruction)
    site = site_at(old, address, instruction.old)
    if site is None:
        return None
    length = run_length(old, site)
    olds, news = sites_like(old, address, length), sites_like(new, address, length)
    found = counterpart(site, olds, news)
    if found and _is_intact(instruction, site, found):
        return Trail(aimed_at(instruction, new, found), is_intact=True)
    if regrouped := _regrouped(instruction, site, old, new):
        return Trail(aimed_at(instruction, new, regrouped), is_intact=True)
    if found is None:
        return None
    is_kin = (site.names and site.names == found.names) or site.address == found.address
    if is_kin or similarity(site.text, found.text) >= _RECOGNISABLE:
        return Trail(aimed_at(instruction, new, found), is_intact=False)
    return None


def _is_intact(instruction: Instruction, old: Site, new: Site) -> bool:
    if old.part.unit is Unit.CELL and old.names != new.names:
        return False
    if is_same(old.text, new.text):
        return True
    # A new row leans on its table, or on the key of the row beside it, and not on their figures.
    if instruction.action is Action.INSERT and old.part.unit is Unit.TABLE:
        return is_same(*(site.text.partition("\n")[0] for site in (old, new)))
    is_beside = instruction.position in (Position.BEFORE, Position.AFTER)
    return is_beside and old.part.unit is Unit.ROW and bool(old.names) and old.names == new.names


def _regrouped(instruction: Instruction, site: Site, old: Outline, new: Outline) -> Site | None:
    """The same sentences, where paragraphs have been parted or joined, or made into a list."""
    count = len(old.sentences(site.part))
    if site.part.unit not in _PROSE or not count:
        return None
    shapes = [(Unit.PARAGRAPH, length) for length in range(1, min(count, 4) + 1)]
    if site.part.unit is Unit.SENTENCE:
        shapes = []
    if instruction.action is not Action.INSERT or site.part.unit is Unit.SENTENCE:
        shapes += [(Unit.SENTENCE, length) for length in (count, count + 1) if length]
    for unit, length in shapes:
        olds, news = (sites_like(each, (Step(unit),), length) for each in (old, new))
        found = counterpart(site, olds, [each for each in news if is_same(site.text, each.text)])
        if found:
            return found
    return None
