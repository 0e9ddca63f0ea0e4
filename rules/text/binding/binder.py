"""Finding where a change lands in one text, once, so that no other change can move it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.text.authoring.partial import is_certain
from rules.text.binding.addresses import CHECK_THE_EDITION, locate, locate_value, says
from rules.text.binding.fallbacks import fall_back
from rules.text.binding.fragments import replace_fragment
from rules.text.binding.inserts import insert
from rules.text.binding.pinning import Pinner
from rules.text.binding.replacements import replace_part
from rules.text.binding.resemblance import check_resemblance
from rules.text.binding.splices import ALREADY_APPLIED, Splice
from rules.text.binding.swaps import swap_words
from rules.text.changes import Action, Instruction, quotes_words
from rules.text.combining.order import LAST, footprints, overlap
from rules.text.placement import (
    RULE_END,
    RULE_START,
    ActiveChange,
    Edit,
    Miss,
    MissError,
    Placement,
    Size,
    fingerprint_in,
    fingerprint_of,
)
from rules.text.resolver import Merge, merge
from rules.text.structure.blocks import normalise, split_blocks
from rules.text.structure.gaps import has_gaps
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import is_fragment
from rules.text.whole_rules import is_whole_rule, whole_rule_placement


def bind(
    instruction: Instruction, printed: str | None, beneath: Sequence[ActiveChange] = ()
) -> Placement | Miss | None:
    """Place a change in the text that the changes `beneath` it make of `printed`.

    `None` means that there is no text to bind to, that its place may lie in a gap in the text, or
    that the change needs none.
    """
    if instruction.action is Action.NOTE or instruction.adds_rule:
        return None
    merged = merge(printed, beneath)
    if merged.runs is None:
        return None
    for claim in merged.verdict.holding:
        if claim.instruction == instruction and claim.changes[0].placement:
            return claim.changes[0].placement
    try:
        return _place(instruction, printed, merged)
    except MissError as miss:
        return None if has_gaps(merged.text or "") else Miss(str(miss))


def _place(instruction: Instruction, printed: str | None, merged: Merge) -> Placement | None:
    outline = Outline(merged.text or "")
    if instruction.action is not Action.DELETE and not normalise(instruction.text):
        raise MissError("The change gives no new wording. Add it, or make this a deletion.")
    if is_whole_rule(instruction):
        _check_wording(outline, outline.rule, instruction)
        return _on_top(whole_rule_placement(instruction).edits, merged)
    splices = _splices(outline, instruction)
    if not is_certain(outline, instruction.address, splices):
        return None
    pinner = Pinner(merged.runs or [], merged.order)
    placement = _on_top(tuple(map(pinner.pin, splices)), merged)
    edit = placement.edits[0]
    if placement.needs and edit.covers and edit.size is Size.BLOCK and not _new_rules(merged):
        replaced = pinner.runs_between(splices[0].start, splices[0].end)
        fallback = None if printed is None else fall_back(printed, edit, replaced, merged.order)
        placement = replace(placement, stands_alone=True, fallback=fallback)
    return _expecting(placement, printed or "")


def _splices(outline: Outline, instruction: Instruction) -> list[Splice]:
    if instruction.action is Action.INSERT:
        return insert(outline, instruction)
    address, old = instruction.address, instruction.old
    new = "" if instruction.action is Action.DELETE else instruction.text.strip()
    if quotes_words(address):
        within = locate_value(outline, address[:-1], old or "")
        return swap_words(outline, within, address[-1], old or "", new)
    part = locate(outline, address, old)
    _check_wording(outline, part, instruction)
    if is_fragment(new):
        return replace_fragment(outline, part, normalise(new))
    if new and not old:
        check_resemblance(outline, part, new)
    return [replace_part(outline, part, new)]


def _check_wording(outline: Outline, part: Part, instruction: Instruction) -> None:
    if not instruction.old or says(outline, part, instruction.old):
        return
    if instruction.text.strip() and says(outline, part, instruction.text):
        raise MissError(ALREADY_APPLIED)
    raise MissError(f"The text there doesn't read as the change quotes it. {CHECK_THE_EDITION}")


def _new_rules(merged: Merge) -> set[str]:
    return {
        claim.placement.fingerprint
        for claim in merged.verdict.holding
        if claim.placement and claim.instruction.adds_rule
    }


def _on_top(edits: tuple[Edit, ...], merged: Merge) -> Placement:
    """A placement that knows which of the changes beneath it overlaps, and which it needs."""
    ours = footprints(merged.order, edits, LAST - 1)
    over = [
        claim.placement
        for claim in merged.verdict.holding
        if claim.placement
        and overlap(ours, footprints(merged.order, claim.placement.edits, claim.first))
    ]
    needs = _new_rules(merged)
    if not (edits[0].is_whole_rule or edits[0].is_at_an_edge):
        buried = {fingerprint for placement in over for fingerprint in placement.over}
        needs |= {placement.fingerprint for placement in over} - buried
        needs |= {fingerprint_in(p.writer) for edit in edits for p in edit.points if p.writer}
    fingerprints = needs | {placement.fingerprint for placement in over}
    fingerprint = fingerprint_of(edits)
    return Placement(
        fingerprint,
        edits,
        over=tuple(sorted(fingerprints - {fingerprint})),
        needs=tuple(sorted(needs - {fingerprint})),
    )


def _expecting(placement: Placement, printed: str) -> Placement:
    """A placement that remembers the printed blocks which its edits are pinned to."""
    edits = (*placement.edits, *filter(None, [placement.fallback]))
    offsets = [
        point.offset
        for edit in edits
        for point in edit.points
        if not point.writer and point not in (RULE_START, RULE_END)
    ]
    first, last = min(offsets, default=-1), max(offsets, default=-1)
    blocks = [
        block for block in split_blocks(printed) if block.start <= last and first <= block.end
    ]
    if not blocks:
        return placement
    start, end = blocks[0].start, blocks[-1].end
    return replace(placement, start=start, expected=printed[start:end])
