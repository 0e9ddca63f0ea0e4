"""Finding rules that were cut into several. A merge is a split seen from the newer edition."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from math import inf
from typing import NamedTuple

from rules.text.matching.likeness import Likeness
from rules.text.matching.searching import TermIndex
from rules.text.matching.sides import Side
from rules.text.matching.terms import Terms, phrases_in

# The share of a part's phrases that must come from the whole: less if it stands by its heir.
_FROM_WHOLE = 0.6
_FROM_WHOLE_NEARBY = 0.35
_NEARBY = 4
_FEWEST_PHRASES = 3
# The share of an unpaired rule that its parts must account for.
_COVERED = 0.5


class Division(NamedTuple):
    """The first of `parts` keeps the identity.

    That is the one with the whole's title, or else the first in the book of those that stand by
    the likest one.
    """

    whole: int
    parts: list[int]
    certainty: float


def find_divisions(
    wholes: Side,
    pieces: Side,
    heirs: Mapping[int, int],
    likeness: Likeness,
    are_namesakes: Callable[[int, int], bool],
    taken: tuple[Collection[int], Collection[int]] = ((), ()),
) -> list[Division]:
    """Rules of `wholes` that lost phrases to unpaired rules of `pieces`.

    `heirs` holds the pairs. A copy of a rule that is still whole isn't a part of it. `taken` names
    the wholes and the pieces to leave alone.
    """
    paired = {*heirs.values(), *taken[1]}
    loose = {at: phrases_in(pieces.terms[at]) for at in range(pieces.size) if at not in paired}
    wanted = frozenset().union(*loose.values())
    lost = {
        at: (terms & wanted) - pieces.terms[heirs[at]] if at in heirs else terms & wanted
        for at, terms in enumerate(wholes.terms)
        if at not in taken[0] and not (at in heirs and pieces.is_partial[heirs[at]])
    }
    index = TermIndex(lost.items(), wanted)
    source_of = {heir: whole for whole, heir in heirs.items()}

    def share(piece: int, whole: int) -> float:
        found = loose[piece] & lost[whole]
        if len(found) < _FEWEST_PHRASES:
            return 0
        # What the heir also says is no sign either way, but a part must be more than that.
        own = loose[piece] - pieces.terms[heirs[whole]] if whole in heirs else loose[piece]
        return likeness.mass(found) / max(likeness.mass(own), likeness.mass(loose[piece]) * 0.7)

    def needed(piece: int, whole: int) -> float:
        is_near = whole in heirs and abs(heirs[whole] - piece) <= _NEARBY
        if is_near:
            return _FROM_WHOLE_NEARBY
        # A stock paragraph could have come from anywhere.
        return inf if pieces.is_copied[piece] else _FROM_WHOLE

    claims = []
    for piece, phrases in loose.items():
        beside = (source_of.get(piece + step) for step in (-2, -1, 1, 2))
        for whole in {*index.search(phrases), *(at for at in beside if at in lost)}:
            if whole is not None and (spare := share(piece, whole) - needed(piece, whole)) >= 0:
                claims.append((needed(piece, whole), -spare, piece, whole))
    found: dict[int, dict[int, float]] = defaultdict(dict)
    for *_, piece, whole in sorted(claims):
        if piece in loose and (spare := share(piece, whole) - needed(piece, whole)) >= 0:
            found[whole][piece] = spare
            lost[whole] -= loose.pop(piece)

    divisions = []
    for whole, spares in found.items():
        terms = wholes.terms[whole]
        parts = sorted(spares, key=lambda at: (-likeness.mass(terms & pieces.terms[at]), at))
        if whole in heirs:
            parts.insert(0, heirs[whole])
        elif (
            len(parts) < 2 or _covered(terms, [pieces.terms[p] for p in parts], likeness) < _COVERED
        ):
            continue
        if not (whole in wholes.children and parts[0] in pieces.children):
            parts.insert(0, parts.pop(parts.index(_first_of_run(parts))))
        parts.sort(key=lambda part: not are_namesakes(whole, part))
        divisions.append(Division(whole, parts, min(0.55 + min(spares.values()), 1)))
    return divisions


def _first_of_run(parts: list[int]) -> int:
    return min(part for part in parts if abs(part - parts[0]) <= _NEARBY)


def _covered(whole: Terms, parts: list[Terms], likeness: Likeness) -> float:
    return likeness.mass(whole & frozenset().union(*parts)) / likeness.mass(whole)
