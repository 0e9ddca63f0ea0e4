"""Whether a text already says what a change would make another say."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

from rapidfuzz.distance import Indel

from rules.text.carrying.substance import Terms, holds, negations, similarity, terms
from rules.text.structure.blocks import BlockKind, split_blocks
from rules.text.structure.quotes import fold
from rules.text.structure.sentences import split_sentences
from rules.text.structure.tables import parse_table

_CLAUSE_END = re.compile(r"[;:] ")
_REWORDING = 0.4
_SAME_STATEMENT = 0.6


@lru_cache(maxsize=1024)
def statements(text: str) -> tuple[str, ...]:
    """Its sentences in order, and each cell of its tables with its row and column."""
    return tuple(each for each in _statements(text) if terms(each))


def _statements(text: str) -> Iterator[str]:
    for block in split_blocks(text):
        if block.kind is BlockKind.TABLE:
            head, *rows = parse_table(block.text)
            yield from head
            for row in rows:
                yield from (f"{row[0]} {n} {cell}" for n, cell in zip(head, row, strict=False))
            continue
        for line in map(fold, block.text.split("\n")):
            yield from (line[start:end] for start, end in split_sentences(line))


def is_said(old: str, result: str, new: str) -> bool:
    """Whether `new` has what `result` adds to `old`, and lacks what it takes away."""
    if old == result:
        return False
    if terms(old) == terms(result):
        # The change is itself about a comma or a capital, so those count.
        return result == new or _has_difference(old, result, new, str)
    if terms(result) == terms(new):
        return True
    return (
        _has_difference(old, result, new, terms)
        or _has_difference(_by_clause(old), _by_clause(result), _by_clause(new), terms)
        or _has_new_words(old, result, new)
    )


def contains(whole: str, part: str) -> bool:
    """Whether every statement of one text is in another."""
    wanted = Counter(map(terms, statements(part)))
    return bool(wanted) and wanted <= Counter(map(terms, statements(whole)))


def _by_clause(text: str) -> str:
    return "\n\n".join(clause for each in statements(text) for clause in _CLAUSE_END.split(each))


def _has_difference(old: str, result: str, new: str, key: Callable[[str], Hashable]) -> bool:
    before, after, now = (Counter(map(key, statements(text))) for text in (old, result, new))
    gained, lost = after - before, before - after
    if any(now[each] < after[each] for each in gained):
        return False
    if any(now[each] > after[each] for each in lost):
        return False
    return bool(gained) or (bool(lost) and _is_cut(old, result, new))


def _is_cut(old: str, result: str, new: str) -> bool:
    """Words that are gone may have been reworded, or had others put in their place."""
    before, now = statements(old), statements(new)
    kept = set(map(terms, statements(result)))
    lost = {at for at, each in enumerate(before) if terms(each) not in kept}
    fresh = [each for each in now if terms(each) not in kept]
    if any(similarity(before[at], each) >= _REWORDING for at in lost for each in fresh):
        return False
    # Each fresh statement where the cut was must be the rewording of one beside it.
    for start, end, first, last in _differences(before, now):
        if lost.intersection(range(start, end)):
            others = [before[at] for at in range(start, end) if at not in lost]
            for each in set(now[first:last]).intersection(fresh):
                if not any(similarity(other, each) >= _REWORDING for other in others):
                    return False
    return True


def _differences(old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[tuple[int, int, int, int]]:
    start = first = 0
    for run in Indel.opcodes(list(map(terms, old)), list(map(terms, new))).as_matching_blocks():
        yield start, run.a, first, run.b
        start, first = run.a + run.size, run.b + run.size


def _has_new_words(old: str, result: str, new: str) -> bool:
    """A few changed words are said though their sentence has other changes too."""
    before, after = statements(old), statements(result)
    if len(before) != len(after):
        return False
    pairs = [(a, b) for a, b in zip(before, after, strict=True) if terms(a) != terms(b)]
    untouched = set(map(terms, before))
    fresh = [each for each in statements(new) if terms(each) not in untouched]
    gone = untouched - set(map(terms, statements(new)))
    return bool(pairs) and all(
        terms(was) in gone and any(_rewords_alike(was, wanted, each, before) for each in fresh)
        for was, wanted in pairs
    )


def _rewords_alike(was: str, wanted: str, now: str, others: tuple[str, ...]) -> bool:
    if negations(now) != negations(wanted) or similarity(wanted, now) < _SAME_STATEMENT:
        return False
    if _numbers(now) - _numbers(wanted):
        return False
    if any(similarity(other, now) > similarity(was, now) for other in others):
        return False
    return holds(_edged(now), _changed_phrase(_edged(was), _edged(wanted)))


def _numbers(text: str) -> Counter[str]:
    return Counter(term for term in terms(text) if term[0].isdigit())


def _edged(text: str) -> Terms:
    return "^", *terms(text), "$"


def _changed_phrase(old: Terms, new: Terms) -> Terms:
    """The words of `new` from the one before its first difference to the one after its last."""
    lead = next(at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    ends = zip(reversed(old[lead:]), reversed(new[lead:]), strict=False)
    tail = next((at for at, (a, b) in enumerate(ends) if a != b), min(len(old), len(new)) - lead)
    return new[lead - 1 : len(new) - tail + 1]
