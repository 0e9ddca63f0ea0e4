"""Which rule of an older edition each rule of a newer one continues."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass

from rules.text.catalogue import Candidate
from rules.text.matching.values import Fate, Pairing
from rules.text.names import exact_key, number_key
from rules.text.plain import plain_text


@dataclass(frozen=True, slots=True)
class _Identity:
    """`path` is the titles down to the rule's own; a rule with no title adds nothing to it."""

    key: int
    title: str
    number: str
    path: tuple[str, ...]


# What two rules must share, or None for a rule that this way can't match.
_Signature = Callable[[_Identity], Hashable | None]

# The surest way first, each with whether rules that share a signature are paired in order.
_WAYS: tuple[tuple[_Signature, bool], ...] = (
    (lambda rule: (rule.path, rule.title, rule.number), True),
    (lambda rule: rule.path if rule.title else None, True),
    (lambda rule: None if rule.title else rule.number or None, False),
    (lambda rule: rule.title or None, False),
)


def match_editions(old: Sequence[Candidate], new: Sequence[Candidate]) -> dict[int, int]:
    """Map new keys to old ones, one to one. Added and removed rules are left out."""
    before, after = _identities(old), _identities(new)
    matches: dict[int, int] = {}
    for signature, in_order in _WAYS:
        taken = set(matches.values())
        olds = _group([rule for rule in before if rule.key not in taken], signature)
        news = _group([rule for rule in after if rule.key not in matches], signature)
        for shared, keys in news.items():
            partners = olds.get(shared, [])
            if in_order or len(keys) == len(partners) == 1:
                matches.update(zip(keys, partners, strict=False))
    return matches


def _identities(rules: Sequence[Candidate]) -> list[_Identity]:
    paths: dict[int | None, tuple[str, ...]] = {}
    identities = []
    for rule in rules:
        title = exact_key(rule.title)
        paths[rule.key] = paths.get(rule.parent, ()) + ((title,) if title else ())
        identities.append(_Identity(rule.key, title, number_key(rule.number), paths[rule.key]))
    return identities


def _group(rules: list[_Identity], signature: _Signature) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for rule in rules:
        if (shared := signature(rule)) is not None:
            groups[shared].append(rule.key)
    return groups


def pair_rules(old: Sequence[Candidate], new: Sequence[Candidate]) -> list[Pairing]:
    """Every rule of both editions, in the new one's order and then the removed ones.

    Both editions are in reading order, parents first. Their keys needn't be related.
    """
    matches = match_editions(old, new)
    fates, kept = fate_of_pairs(old, new, matches), set(matches.values())
    return [
        Pairing(matches[rule.key], rule.key, fates[rule.key], keeps_identity=True)
        if rule.key in matches
        else Pairing(None, rule.key, Fate.ADDED)
        for rule in new
    ] + [Pairing(rule.key, None, Fate.REMOVED) for rule in old if rule.key not in kept]


def fate_of_pairs(
    old: Sequence[Candidate], new: Sequence[Candidate], matches: Mapping[int, int]
) -> dict[int, Fate]:
    """Same, moved or reworded, for each new key that `matches` maps to an old key."""
    olds, fates = {rule.key: rule for rule in old}, {}
    for rule in new:
        if rule.key in matches:
            was = olds[matches[rule.key]]
            parent = None if rule.parent is None else matches.get(rule.parent, -1)
            if (was.title, plain_text(was.text)) != (rule.title, plain_text(rule.text)):
                fates[rule.key] = Fate.REWORDED
            elif (was.number, was.parent) != (rule.number, parent):
                fates[rule.key] = Fate.MOVED
            else:
                fates[rule.key] = Fate.SAME
    return fates
