"""Matching two editions, from their rules to what became of each."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.text.citing.catalogue import Candidate
from rules.text.citing.names import number_key
from rules.text.matching.aligning import Alignment
from rules.text.matching.evidence import Evidence
from rules.text.matching.fates import fate_of_pairs
from rules.text.matching.parts import find_divisions
from rules.text.matching.sides import Side
from rules.text.matching.terms import Vocabulary
from rules.text.matching.values import Fate, Pairing


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Matching makes large sets and no garbage cycles: walking them is a fifth of its time.

    The collector is the whole process's. A call that finds it off doesn't touch it, so overlapping
    calls can neither leave it off nor prolong the pause.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting()
def pair_rules(old: Sequence[Candidate], new: Sequence[Candidate]) -> list[Pairing]:
    """Every rule of both editions, in the new one's order and then the removed ones.

    Both editions are in reading order, parents first. Their keys needn't be related. No rule is
    in both a split and a merge.
    """
    vocabulary = Vocabulary({number_key(rule.number) for rule in (*old, *new)})
    before, after = Side(old, vocabulary), Side(new, vocabulary)
    evidence = Evidence(before, after)
    alignment = Alignment(evidence)
    old_certainty, new_certainty = alignment.certainties()
    old_of = dict(alignment.old_of)

    likeness, are_namesakes = evidence.likeness, evidence.are_namesakes
    splits = find_divisions(before, after, alignment.new_of, likeness, are_namesakes)
    old_of.update((split.parts[0], split.whole) for split in splits)
    taken = {part for split in splits for part in split.parts}, {split.whole for split in splits}
    merges = find_divisions(
        after, before, old_of, likeness, lambda now, was: are_namesakes(was, now), taken
    )
    old_of.update((merge.whole, merge.parts[0]) for merge in merges)

    # For each new place: its old places, and what became of them, and how surely.
    divided = {
        part: ([split.whole], Fate.SPLIT, split.certainty)
        for split in splits
        for part in split.parts
    }
    divided.update((merge.whole, (merge.parts, Fate.MERGED, merge.certainty)) for merge in merges)
    fates = fate_of_pairs(old, new, {new[now].key: old[was].key for now, was in old_of.items()})
    pairings = []
    for now, rule in enumerate(new):
        sources, fate, certainty = divided.get(now) or (
            [old_of[now]] if now in old_of else [],
            fates.get(rule.key, Fate.ADDED),
            new_certainty[now],
        )
        pairings += [
            Pairing(old[was].key, rule.key, fate, round(certainty, 2), old_of.get(now) == was)
            for was in sources
        ] or [Pairing(None, rule.key, fate, round(certainty, 2))]
    continued = {pairing.old for pairing in pairings}
    return pairings + [
        Pairing(rule.key, None, Fate.REMOVED, round(certainty, 2))
        for rule, certainty in zip(old, old_certainty, strict=True)
        if rule.key not in continued
    ]
