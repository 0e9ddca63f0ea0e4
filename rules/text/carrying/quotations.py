"""Following a change to quoted words. They are the same words only in the same sentence."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz.distance import Indel

from rules.text.binding.addresses import locate_value
from rules.text.binding.swaps import find_words
from rules.text.carrying.sites import Site, counterpart, site_of, sites_like
from rules.text.carrying.substance import is_same, negations, similarity, terms
from rules.text.carrying.trails import Trail, applied
from rules.text.changes import Action, Instruction, Step, Unit
from rules.text.placement import MissError
from rules.text.structure import grid
from rules.text.structure.blocks import BlockKind
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import fold, without_ellipses, words_of

Span = tuple[int, int]

_SAME_SENTENCE = 0.5
_RECOGNISABLE = 0.25
_CLEAR_LEAD = 0.1
# So many words don't recur by chance.
_TELLING_WORDS = 3


def follow_words(instruction: Instruction, old: Outline, new: Outline) -> Trail | None:
    spans = _spans(instruction, old)
    if not spans:
        return None
    if instruction.address[-1].every:
        return _follow_every(instruction, old, new, spans)
    return _follow_one(instruction, old, new, spans[0])


def instances(instruction: Instruction, outline: Outline) -> Iterator[Instruction]:
    """The change, aimed at each instance of its words in turn."""
    for span in outline.wording.find(_quoted(instruction), 0, len(outline.text)):
        if aimed := _aimed_at(instruction, outline, span):
            yield aimed


def _quoted(instruction: Instruction) -> str:
    return without_ellipses(instruction.old or instruction.address[-1].name or "")


def _spans(instruction: Instruction, outline: Outline) -> list[Span]:
    quoted, step = _quoted(instruction), instruction.address[-1]
    result = instruction.text.strip() if instruction.action is Action.REPLACE else ""
    try:
        within = locate_value(outline, instruction.address[:-1], quoted)
        if not outline.wording.find(quoted, within.start, within.end):
            quoted = quoted.rstrip(".,")
        return find_words(outline, within, step, quoted, without_ellipses(result))
    except MissError:
        return []


def _follow_every(
    instruction: Instruction, old: Outline, new: Outline, spans: list[Span]
) -> Trail | None:
    """Every instance means the new ones too, within the part that continues the one named."""
    *holder, step = instruction.address
    if not holder:
        return Trail(instruction, is_intact=True) if _spans(instruction, new) else None
    olds = sites_like(old, tuple(holder))
    site = next((each for each in olds if each.span[0] <= spans[0][0] < each.span[1]), None)
    found = site and counterpart(site, olds, sites_like(new, tuple(holder)))
    if not site or not found:
        return None
    aimed = replace(instruction, address=(*found.address, step))
    is_intact = similarity(site.text, found.text) >= _SAME_SENTENCE
    return Trail(aimed, is_intact) if _spans(aimed, new) else None


def _follow_one(instruction: Instruction, old: Outline, new: Outline, span: Span) -> Trail | None:
    olds, news = _settings(old), _settings(new)
    touched = [each for each in olds if each.span[0] < span[1] and span[0] < each.span[1]]
    if not touched:
        return None
    site = _joined(old, touched)
    runs = [_joined(new, news[at : at + len(touched)]) for at in range(len(news))]
    found = counterpart(site, olds, runs)
    if found is None:
        return None
    likeness = similarity(site.text, found.text)
    if site.part.unit is Unit.CELL:
        likeness = float(site.names == found.names)
    place = _aligned(old, new, site, found, span)
    if place and is_same(new.text[slice(*place)], old.text[slice(*span)]):
        is_intact = likeness >= _SAME_SENTENCE
    elif telling := _only_instance(instruction, old, new, found):
        place, is_intact = telling, likeness >= _RECOGNISABLE
    else:
        is_intact = False
    if negations(site.text) != negations(found.text) or _has_a_rival(site, found, olds, runs):
        is_intact = False
    if not is_intact and likeness < _RECOGNISABLE:
        return None
    if place and (aimed := _aimed_at(instruction, new, place)):
        return Trail(aimed, is_intact)
    return _whole_setting(instruction, old, new, site, found)


def _has_a_rival(site: Site, found: Site, olds: list[Site], news: list[Site]) -> bool:
    """Whether another new sentence could as well be the rewording of this one."""
    if site.part.unit is Unit.CELL or is_same(site.text, found.text):
        return False
    known = {terms(each.text) for each in olds}
    nearly = similarity(site.text, found.text) - _CLEAR_LEAD
    fresh = (each for each in news if each is not found and terms(each.text) not in known)
    return any(similarity(site.text, each.text) > nearly for each in fresh)


def _settings(outline: Outline) -> list[Site]:
    """Every sentence, name and cell: all that words can stand in."""
    found = []
    for block in outline.blocks:
        if block.kind is BlockKind.TABLE:
            rows = grid.rows(outline, Part(Unit.TABLE, block.start, block.end, block.start))
            head = Part(Unit.ROW, block.start, outline.line_end(block.start), block.start)
            found.append(site_of(outline, [head], ()))
            found += [
                site_of(outline, [row, cell] if len(rows) > 1 else [cell], ())
                for row in rows
                for cell in grid.cells(outline, row)
            ]
            continue
        start = block.start
        for line in block.text.split("\n"):
            parts = outline.sentences(Part(Unit.SENTENCE, start, start + len(line), start))
            found += [site_of(outline, [part], ()) for part in parts]
            start += len(line) + 1
    return found


def _joined(outline: Outline, run: list[Site]) -> Site:
    if len(run) == 1:
        return run[0]
    return site_of(outline, [replace(run[0].part, end=run[-1].part.end)], ())


def _aligned(old: Outline, new: Outline, site: Site, found: Site, span: Span) -> Span | None:
    """What stands between the words that stood on either side of the quoted ones."""
    before, after = old.wording.words(*site.span), new.wording.words(*found.span)
    own = [at for at, (_, start, end) in enumerate(before) if start < span[1] and span[0] < end]
    if not own:
        return None
    runs = Indel.opcodes([w for w, _, _ in before], [w for w, _, _ in after]).as_matching_blocks()
    kept = {run.a + at: run.b + at for run in runs for at in range(run.size)}
    kept |= {-1: -1, len(before): len(after)}
    left, right = kept.get(own[0] - 1), kept.get(own[-1] + 1)
    first, last = kept.get(own[0]), kept.get(own[-1])
    is_anchored = (
        first is not None and last is not None and (left == first - 1 or right == last + 1)
    )
    if not is_anchored:
        if left is None or right is None:
            return None
        first, last = left + 1, right - 1
    if first is None or last is None or first > last:
        return None
    start, end = after[first][1], after[last][2]
    # Signs and stops that were quoted with the words go with them.
    lead, tail = old.text[span[0] : before[own[0]][1]], old.text[before[own[-1]][2] : span[1]]
    start -= len(lead) if new.text.endswith(lead, 0, start) else 0
    return start, end + (len(tail) if new.text.startswith(tail, end) else 0)


def _only_instance(
    instruction: Instruction, old: Outline, new: Outline, found: Site
) -> Span | None:
    quoted = _quoted(instruction)
    here = new.wording.find(quoted, *found.span)
    is_unique = len(here) == len(old.wording.find(quoted, 0, len(old.text))) == 1
    return here[0] if is_unique and len(words_of(quoted)) >= _TELLING_WORDS else None


def _aimed_at(instruction: Instruction, outline: Outline, span: Span) -> Instruction | None:
    """The author's own address and quotation, or as much of them as still finds these words."""
    *holder, step = instruction.address
    holders = [tuple(holder)]
    if holder:
        sites = sites_like(outline, tuple(holder))
        holders += [each.address for each in sites if each.span[0] <= span[0] < each.span[1]]
    for quoted in dict.fromkeys([instruction.old, fold(outline.text[slice(*span)])]):
        count = len(outline.wording.find(quoted or step.name or "", 0, len(outline.text)))
        for within in dict.fromkeys([*holders, ()]):
            for index in dict.fromkeys([step.index, None, *range(1, count + 1)]):
                aimed = replace(
                    instruction, address=(*within, replace(step, index=index)), old=quoted
                )
                if _spans(aimed, outline) == [span]:
                    return aimed
    return None


def _whole_setting(
    instruction: Instruction, old: Outline, new: Outline, site: Site, found: Site
) -> Trail | None:
    """The author's whole sentence for the new one: anything finer would be nobody's wording."""
    result = applied(instruction, old.text)
    if result is None:
        return None
    ours = result[site.span[0] : max(len(result) - len(old.text) + site.span[1], 0)].strip()
    action = Action.REPLACE if ours else Action.DELETE
    swap = Instruction(action, (Step(Unit.WORDS),), ours, fold(found.text))
    return Trail(swap, is_intact=False) if applied(swap, new.text) is not None else None
