"""The smallest sensible changes that turn one text into another, as errata would word them.

Each differing part offers its ways of being changed, finest first, and takes the first that
really gives the new text when it is bound and resolved.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product

from rules.text.authoring.phrases import Phrase, changed_phrases, is_rewritten
from rules.text.authoring.places import Place, Places, run_of
from rules.text.binding.binder import bind
from rules.text.changes import Action, Address, Instruction, Position, Step, Unit
from rules.text.diff import Pair, align
from rules.text.placement import ActiveChange, Placement
from rules.text.resolver import merge
from rules.text.structure.blocks import BlockKind
from rules.text.structure.quotes import is_fragment

Changes = tuple[Instruction, ...]
Ways = Iterator[Changes | None]

_ITEM_NUMBER = re.compile(r"^( *)[0-9]{1,9}\. ", re.MULTILINE)
# Each trial reads the whole text. Past this many characters, only the final result is tried.
_MOST_EFFORT = 1_000_000
_MOST_CHANGES = 40
_FURTHEST_NEIGHBOUR = 3


def derive(old: str, new: str, *, quoting: bool = True) -> Changes:
    """Changes to canonical `old`, each bound to it alone, that all apply and give `new`.

    Without `quoting`, they go by ordinals and repeat as little of `old` as its parts allow.
    """
    if old == new:
        return ()
    whole = _whole(new)
    if not old or (quoting and is_rewritten(old, new)):
        return whole
    changes = _Deriver(old, new, quoting=quoting).changes()
    return whole if not changes or (quoting and len(changes) > _MOST_CHANGES) else changes


def _whole(new: str) -> Changes:
    if not is_fragment(new):
        return (_put((), new),)
    # As a replacement, text that opens or closes with an ellipsis would be read as a fragment.
    adding = Instruction(Action.INSERT, text=new, position=Position.END, adds=Unit.PARAGRAPH)
    return _put((), ""), adding


class _Trials:
    """What changes make of one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._placements: dict[Instruction, object] = {}
        self._results: dict[Changes, str | None] = {}

    def placement(self, change: Instruction) -> Placement | None:
        if change not in self._placements:
            self._placements[change] = bind(change, self._text)
        found = self._placements[change]
        return found if isinstance(found, Placement) else None

    def result(self, changes: Changes) -> str | None:
        if changes not in self._results:
            active = [
                ActiveChange(key, "", change, placement=self.placement(change))
                for key, change in enumerate(changes)
            ]
            merged = merge(self._text, active) if all(a.placement for a in active) else None
            applies = merged and len(merged.verdict.holding) == len(changes)
            self._results[changes] = merged.text if merged and applies else None
        return self._results[changes]

    def first(
        self, ways: Ways, start: int, end: int, text: str, *, numbers: bool = False
    ) -> Changes | None:
        """The first way that puts `text` between two offsets.

        A list's `numbers` are right only once all its changes are made.
        """
        seen = str if numbers else _unnumbered
        wanted = seen(self._text[:start] + text + self._text[end:])
        for way in filter(None, ways):
            if len(self._results) * len(self._text) > _MOST_EFFORT:
                return way
            if (result := self.result(way)) is not None and seen(result) == wanted:
                return way
        return None


class _Deriver:
    def __init__(self, old: str, new: str, *, quoting: bool) -> None:
        self._old, self._new = Places(old, naming=quoting), Places(new, naming=False)
        self._quoting = quoting
        self._trials = _Trials(old)

    def changes(self) -> Changes | None:
        changes = self._inside(self._old.rule, self._new.rule)
        return changes if changes and self._trials.result(changes) == self._new.rule.text else None

    def _reword(self, old: Place, new: Place) -> Changes | None:
        ways, part = self._rewordings(old, new), old.part
        return self._trials.first(ways, part.start, part.end, new.text, numbers=bool(old.block))

    def _rewordings(self, old: Place, new: Place) -> Ways:
        is_alike = (old.part.unit, old.block) == (new.part.unit, new.block)
        is_rewrite = self._quoting and old.part.unit is not Unit.ROW and _is_rewrite([old], [new])
        goes_deeper = is_alike and not is_rewrite and not self._is_one_sentence(old, new)
        if goes_deeper:
            yield self._inside(old, new)
        if self._quoting and not is_rewrite and (old.part.unit is not Unit.CELL or " " in old.text):
            yield _together(self._swap(old, each) for each in changed_phrases(old.text, new.text))
        if old.address:
            address = self._old.worded(old.address)
            if old.part.unit is Unit.SUBENTRY and new.body:
                yield (_put(address, new.body),)
            yield (_put(address, new.body if old.part.unit is Unit.BULLET else new.text),)
        if is_alike and not goes_deeper:
            yield self._inside(old, new)
        if old.block:
            yield _together([self._cut([old]), self._add([new], old, None)])

    def _is_one_sentence(self, old: Place, new: Place) -> bool:
        """Nobody says "the first sentence of" something that has no other."""
        return all(
            [(inner.part.unit, inner.text) for inner in places.within(place)]
            == [(Unit.SENTENCE, place.text if place.block else place.body)]
            for places, place in ((self._old, old), (self._new, new))
        )

    def _inside(self, old: Place, new: Place) -> Changes | None:
        before, after = self._old.within(old), self._new.within(new)
        if old.part.unit is Unit.ROW:
            cells = zip(before, after, strict=False)
            return _together(self._reword(a, b) for a, b in cells if a.text != b.text)
        keys, others = ([_unnumbered(place.text) for place in side] for side in (before, after))
        if old.part.unit is Unit.RULE:
            keys, others = ([place.text for place in side] for side in (before, after))
        found, i, j = [], 0, 0
        for is_same, run in groupby(
            align(keys, others),
            lambda at: at[0] is not None and at[1] is not None and keys[at[0]] == others[at[1]],
        ):
            pairs = list(run)
            ours, theirs = _span(pairs, 0, i), _span(pairs, 1, j)
            if not is_same:
                ways = self._hunk_ways(before, after, ours, theirs, pairs)
                start, end = _gap(old, before, ours)
                text = self._new.rule.text[slice(*_gap(new, after, theirs))]
                found.append(self._trials.first(ways, start, end, text))
            i, j = ours.stop, theirs.stop
        return _together(found)

    def _hunk_ways(
        self, before: list[Place], after: list[Place], ours: slice, theirs: slice, pairs: list[Pair]
    ) -> Ways:
        """Ways to change a run of neighbours, none of which stays as it was."""
        olds, news = before[ours], after[theirs]
        are_sentences = all(place.part.unit is Unit.SENTENCE for place in olds)
        if len(pairs) > 1 and (self._quoting or are_sentences) and _is_rewrite(olds, news):
            yield self._replace(olds, news)
        yield _together(self._one_by_one(before, after, pairs, ours.start))
        if len(pairs) > 1 and olds and news:
            yield self._replace(olds, news)
            following = before[ours.stop] if ours.stop < len(before) else None
            yield _together([self._cut(olds), self._add(news, olds[-1], following)])
        # What can't be cited itself can be, as part of a run from one neighbour to another.
        room = min(ours.start, theirs.start), min(len(before) - ours.stop, len(after) - theirs.stop)
        margins = product(*(range(min(side, _FURTHEST_NEIGHBOUR) + 1) for side in room))
        for left, right in sorted(margins, key=sum)[1:]:
            yield self._replace(
                before[ours.start - left : ours.stop + right],
                after[theirs.start - left : theirs.stop + right],
            )

    def _one_by_one(
        self, before: list[Place], after: list[Place], pairs: list[Pair], passed: int
    ) -> Ways:
        for _, group in groupby(pairs, lambda pair: (pair[0] is None, pair[1] is None)):
            run = list(group)
            olds = [before[i] for i, _ in run if i is not None]
            news = [after[j] for _, j in run if j is not None]
            if not olds:
                previous = before[passed - 1] if passed else None
                yield self._add(news, previous, before[passed] if passed < len(before) else None)
            elif not news:
                yield self._cut(olds)
            else:
                yield from map(self._reword, olds, news)
            passed += len(olds)

    def _replace(self, olds: list[Place], news: list[Place]) -> Changes | None:
        address = run_of(olds)
        return (_put(self._old.worded(address), self._text_of(news)),) if address else None

    def _cut(self, olds: list[Place]) -> Changes | None:
        if run_of(olds):
            return self._replace(olds, [])
        return _together(self._replace([old], []) or self._cut_words(old) for old in olds)

    def _cut_words(self, old: Place) -> Changes | None:
        change = Instruction(Action.DELETE, (Step(Unit.WORDS),), old=old.text)
        return (change,) if self._quoting else None

    def _add(
        self, news: list[Place], previous: Place | None, following: Place | None
    ) -> Changes | None:
        first = news[0]
        adds, anchors = first.part.unit, []
        for place, position in ((previous, Position.AFTER), (following, Position.BEFORE)):
            if place and place.address:
                anchors.append((place.part.unit is not adds, place.address, position))
        if first.block:
            adds = Unit.TABLE if first.block is BlockKind.TABLE else Unit.PARAGRAPH
            if not previous or previous.part.end == self._old.rule.part.end:
                anchors.insert(0, (False, (), Position.END if previous else Position.START))
        for _, address, position in sorted(anchors, key=lambda anchor: anchor[0]):
            worded, text = self._old.worded(address), self._text_of(news)
            change = Instruction(Action.INSERT, worded, text, position=position, adds=adds)
            if self._trials.placement(change):
                return (change,)
        return None

    def _swap(self, place: Place, phrase: Phrase) -> Changes | None:
        ways = self._swaps(place, phrase)
        return self._trials.first(ways, place.part.start, place.part.end, phrase.result)

    def _swaps(self, place: Place, phrase: Phrase) -> Ways:
        """Fewest words first: alone, or else within their paragraph, bullet or cell."""
        outline, address = self._old.outline, place.address or ()
        holder = address[:-1] if place.part.unit is Unit.SENTENCE else address
        quotations = list(dict.fromkeys(phrase.quotations()))
        # A word in a cell or beside a label means little without saying which.
        if not any(step.unit in (Unit.CELL, Unit.SUBENTRY) for step in address):
            for old, new in quotations[:4]:
                if len(outline.wording.find(old, 0, len(outline.text))) == 1:
                    yield (_put((Step(Unit.WORDS),), new, old),)
        for scope in dict.fromkeys([holder, address]):
            for old, new in quotations:
                if len(outline.wording.find(old, place.part.start, place.part.end)) == 1:
                    yield (_put((*self._old.worded(scope), Step(Unit.WORDS)), new, old),)

    def _text_of(self, news: list[Place]) -> str:
        return self._new.rule.text[news[0].part.start : news[-1].part.end] if news else ""


def _put(address: Address, text: str, old: str | None = None) -> Instruction:
    return Instruction(Action.REPLACE if text else Action.DELETE, address, text, old)


def _together(parts: Iterable[Changes | None]) -> Changes | None:
    """All of the changes, or none when any part has none."""
    changes: list[Instruction] = []
    for part in parts:
        if not part:
            return None
        changes += part
    return tuple(changes)


def _is_rewrite(olds: Sequence[Place], news: Sequence[Place]) -> bool:
    return is_rewritten(*(" ".join(place.text for place in side) for side in (olds, news)))


def _span(pairs: list[Pair], side: int, start: int) -> slice:
    return slice(start, start + sum(pair[side] is not None for pair in pairs))


def _gap(holder: Place, places: list[Place], span: slice) -> tuple[int, int]:
    """From the end of the place before a span to the start of the place after it."""
    start = places[span.start - 1].part.end if span.start else holder.part.start
    return start, places[span.stop].part.start if span.stop < len(places) else holder.part.end


def _unnumbered(text: str) -> str:
    return _ITEM_NUMBER.sub(r"\g<1>1. ", text)
