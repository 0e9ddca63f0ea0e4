"""The verdict on one change, given the text that it was written for and what that has become."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.text.authoring.phrases import is_rewritten
from rules.text.carrying.parts import aimed_at, follow_part, own_address
from rules.text.carrying.quotations import follow_words, instances
from rules.text.carrying.sites import site_at, sites_like
from rules.text.carrying.statements import contains, is_said, statements
from rules.text.carrying.substance import is_same, similarity, terms
from rules.text.carrying.trails import Trail, applied
from rules.text.carrying.verdicts import Verdict
from rules.text.changes import Action, Instruction, Step, Unit, quotes_words
from rules.text.placement import ActiveChange, Placement
from rules.text.resolver import merge
from rules.text.structure.blocks import normalise
from rules.text.structure.outline import Outline
from rules.text.structure.quotes import fold, is_fragment
from rules.text.whole_rules import is_whole_rule

# No reason quotes a text: the other edition may be one that its reader can't see.
SAID = "The official text now says this."
_NOTE = "The rule has been reworded since this note was written. Check that it still holds."
_RULE = "The rule has been reworded since this was written, so it is left as it is printed."
_REWORDED = "The words that this was written for read differently in this edition."
_GONE = "The words that this was written for aren't in this edition."
_REMOVED = "This edition doesn't have the rule that this was written for."
_RECOGNISABLE = 0.5


@dataclass(frozen=True, slots=True)
class Carried:
    """`instruction` is the change as it reads in the new text of `rule`.

    Where it needs review, that puts the author's wording over the new words, if any can be told.
    """

    verdict: Verdict
    instruction: Instruction | None = None
    reason: str = ""
    rule: int | None = None


def carry(instruction: Instruction, old: str, new: str) -> Carried:
    """`instruction` must apply to `old`, as one from `as_bound` does."""
    if old == new:
        return Carried(Verdict.APPLIES, instruction)
    if _is_official(instruction, old, new):
        return Carried(Verdict.NOW_OFFICIAL, reason=SAID)
    trail = _follow(instruction, old, new)
    aimed = _bindable(trail.instruction, new) if trail else None
    if trail and trail.is_intact and aimed:
        has_moved = aimed.address != instruction.address
        return Carried(Verdict.MOVED if has_moved else Verdict.APPLIES, aimed)
    if instruction.action is Action.NOTE:
        return Carried(Verdict.NEEDS_REVIEW, aimed, _NOTE)
    reason = _REWORDED if instruction.address else _RULE
    return Carried(Verdict.NEEDS_REVIEW, aimed, reason if trail else _GONE)


def carry_among(instruction: Instruction, old: str, key: int, texts: Mapping[int, str]) -> Carried:
    """`texts` are the rules that may hold what rule `key` said, itself included if it survives."""
    own = replace(carry(instruction, old, texts[key]), rule=key) if key in texts else None
    if own and not own.verdict.is_open:
        return own
    if own and _is_about_the_rule(instruction) and not is_rewritten(old, texts[key]):
        return own
    others = [
        replace(_carry_away(instruction, old, text), rule=other)
        for other, text in texts.items()
        if other != key
    ]
    intact = [each for each in others if not each.verdict.is_open]
    # Words that are cut from one rule aren't deleted if another has them now.
    is_said_here = own and own.verdict is Verdict.NOW_OFFICIAL
    if own and is_said_here and not (intact and instruction.action is Action.DELETE):
        return own
    if len(intact) == 1:
        return replace(intact[0], verdict=Verdict.MOVED)
    if said := [each for each in others if each.verdict is Verdict.NOW_OFFICIAL]:
        return said[0]
    if own and (own.instruction or is_said_here):
        return own
    heirs = [each for each in others if similarity(old, texts[each.rule or 0]) >= _RECOGNISABLE]
    if found := next((each for each in (*intact, *others) if each.instruction), None):
        return replace(found, verdict=Verdict.NEEDS_REVIEW, reason=found.reason or _REWORDED)
    if own or heirs:
        return own or heirs[0]
    if instruction.deletes_rule:
        return Carried(Verdict.NOW_OFFICIAL, reason="This edition no longer has that rule.")
    return Carried(Verdict.RULE_REMOVED, reason=_REMOVED)


def _carry_away(instruction: Instruction, old: str, new: str) -> Carried:
    """In another rule, only the very words count: it never had them, so can't have cut them."""
    if _is_about_the_rule(instruction):
        if contains(new, old) and not _is_official(instruction, old, new):
            is_part = is_whole_rule(instruction) and not is_same(old, new)
            aimed = _as_a_part(instruction, old, new) if is_part else _bindable(instruction, new)
            if aimed:
                return Carried(Verdict.MOVED, aimed)
        if not _is_official(instruction, old, new):
            is_kin = similarity(old, new) >= _RECOGNISABLE
            return Carried(Verdict.NEEDS_REVIEW, instruction if is_kin else None, _RULE)
    carried = carry(instruction, old, new)
    if carried.verdict is Verdict.NOW_OFFICIAL and instruction.action is Action.DELETE:
        return Carried(Verdict.NEEDS_REVIEW, reason=_GONE)
    if carried.verdict is Verdict.NEEDS_REVIEW and is_rewritten(old, new):
        return Carried(Verdict.NEEDS_REVIEW, reason=_GONE)
    return carried


def _as_a_part(instruction: Instruction, old: str, new: str) -> Instruction | None:
    """A whole rule that was merged into another is now some of its paragraphs."""
    outline = Outline(old)
    count = len(outline.paragraphs(outline.rule))
    if count != len(outline.blocks):
        return None
    run = Step(Unit.PARAGRAPH, 1, count if count > 1 else None)
    trail = follow_part(replace(instruction, address=(run,)), outline, Outline(new))
    return _bindable(trail.instruction, new) if trail and trail.is_intact else None


def reattached(instruction: Instruction, old: str, new: str) -> Instruction:
    """For a rule that its author has chosen: the likest words, or else the same address."""
    if quotes_words(instruction.address) and _bindable(instruction, new):
        return instruction
    trail = _follow(instruction, old, new)
    return (
        (trail and _bindable(trail.instruction, new)) or _bindable(instruction, new) or instruction
    )


def as_bound(
    instruction: Instruction, placement: Placement, printed: str, beneath: Sequence[ActiveChange]
) -> Instruction | None:
    """The change as it reads with only `beneath` on: its ordinals may have counted more."""
    ours = ActiveChange(0, "", instruction, placement=placement)
    merged = merge(printed, [*beneath, ours])
    if merged.verdict.blocked or merged.verdict.overridden or not placement.fits(printed):
        return None
    text = merge(printed, beneath).text or ""
    ways = (_bindable(each, text) for each in _readings(instruction, Outline(text)))
    return next((way for way in ways if way and applied(way, text) == merged.text), None)


def _readings(instruction: Instruction, outline: Outline) -> Iterator[Instruction]:
    yield instruction
    if quotes_words(instruction.address):
        yield from instances(instruction, outline)
    elif address := own_address(instruction):
        step = address[-1]
        length = abs(step.last - step.index) + 1 if step.last and step.index else 1
        for site in sites_like(outline, address, length):
            yield aimed_at(instruction, outline, site)


def _is_about_the_rule(instruction: Instruction) -> bool:
    return instruction.action is Action.NOTE or not own_address(instruction)


def _is_official(instruction: Instruction, old: str, new: str) -> bool:
    if instruction.action is Action.NOTE:
        note = normalise(instruction.text)
        return contains(new, note) and not contains(old, note)
    result = applied(instruction, old)
    if result is None:
        return False
    if is_whole_rule(instruction) and terms(old) != terms(result):
        return bool(result) and is_same(result, new)
    return is_said(old, result, new)


def _follow(instruction: Instruction, old: str, new: str) -> Trail | None:
    if instruction.action is Action.NOTE or is_whole_rule(instruction):
        is_stale = not _bindable(instruction, new)
        return Trail(replace(instruction, old=None) if is_stale else instruction, is_same(old, new))
    if quotes_words(instruction.address):
        return follow_words(instruction, Outline(old), Outline(new))
    if own_address(instruction):
        return follow_part(instruction, Outline(old), Outline(new))
    if is_fragment(instruction.text.strip()) and instruction.action is Action.REPLACE:
        return Trail(instruction, _cuts_the_same(instruction, old, new))
    # What is added at either end of a rule leans on none of its words in particular.
    return Trail(instruction, not is_rewritten(old, new))


def _cuts_the_same(instruction: Instruction, old: str, new: str) -> bool:
    was, now = (
        set(map(terms, statements(text)))
        - set(map(terms, statements(applied(instruction, text) or text)))
        for text in (old, new)
    )
    return was == now


def _bindable(instruction: Instruction, text: str) -> Instruction | None:
    """Quoting the words shows that an ordinal is meant, though the wording is like another's."""
    if instruction.action is Action.NOTE or applied(instruction, text) is not None:
        return instruction
    if instruction.action is not Action.REPLACE or instruction.old or not instruction.address:
        return None
    site = site_at(Outline(text), instruction.address)
    quoting = replace(instruction, old=fold(site.text.partition("\n")[0])) if site else None
    return quoting if quoting and applied(quoting, text) is not None else None
