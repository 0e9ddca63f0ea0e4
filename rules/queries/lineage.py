"""What became of each rule between any two editions of a book, as its curator has left it.

    for pair in rule_changes(viewer, first, third):
        pair.old, pair.new, pair.change  # two `Node`s, either of which may be None, and a `Fate`

An action wants `descents` instead, which isn't cached and checks no permission.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules import access
from rules.access import Viewer
from rules.models import Edition, RuleMatch
from rules.models.lineage import DESCENTS
from rules.queries.books import edition_outline
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.citing.catalogue import Candidate
from rules.text.contents import Node
from rules.text.matching import Fate, fate_of_pairs


@dataclass(frozen=True, slots=True)
class RuleChange:
    """A split has one for each new part, and a merge one for each old part.

    A node's `key` is the id of its `Rule`, so the two are equal where the identity was kept.
    """

    old: Node | None
    new: Node | None
    change: Fate


_CACHE = BoundedCache[tuple[RuleChange, ...]](12 * MEGABYTE, lambda pairs: 1200 * len(pairs))


def rule_changes(viewer: Viewer, old: Edition, new: Edition) -> Sequence[RuleChange]:
    """Every rule of both, in the order of `new`. A removed one follows the rule that it followed.

    Either may be the earlier: read backwards, a split is a merge. Empty unless they are editions
    of one book that the viewer may read.
    """
    readable = Edition.objects.filter(access.readable_editions(viewer), book=old.book_id)
    found = readable.select_related("book__game").in_bulk([old.pk, new.pk])
    if old.pk not in found or new.pk not in found:
        return ()
    key = (found[new.pk].book.game.content_counter, old.pk, new.pk)
    return _CACHE.get(key, lambda: _compare(found[old.pk], found[new.pk]))


def descents(old: Edition, new: Edition) -> dict[int, set[int]]:
    """The other rules that each rule was split or merged into, on the way from `old` to `new`.

    All are ids of `Rule` rows. Some may be printed by neither edition, but by one between them.
    """
    previous = dict(Edition.objects.filter(book=old.book_id).values_list("pk", "previous"))
    back, forth = list(ancestry(old.pk, previous)), list(ancestry(new.pk, previous))
    shared = set(back) & set(forth)
    route = [pk for pk in (*back, *reversed(forth)) if pk not in shared]
    steps: dict[int, list[tuple[int, int]]] = defaultdict(list)
    rows = RuleMatch.objects.filter(DESCENTS, edition__in=route)
    for edition, was, now in rows.values_list("edition", "old", "new"):
        steps[edition].append((now, was) if edition in back else (was, now))
    sources: dict[int, set[int]] = defaultdict(set)
    for edition in route:
        for heir, inherited in [(to, {rule, *sources[rule]}) for rule, to in steps[edition]]:
            sources[heir] |= inherited
    heirs = defaultdict(set)
    for heir, rules in sources.items():
        for rule in rules - {heir}:
            heirs[rule].add(heir)
    return dict(heirs)


def ancestry(edition: int | None, previous: Mapping[int, int | None]) -> Iterator[int]:
    """An edition's id, then that of the one it was matched to, and so on back."""
    while edition is not None:
        yield edition
        edition = previous.get(edition)


def printed_candidates(edition: Edition) -> list[Candidate]:
    """An edition's rules in order, keyed by the ids of their `Rule` rows."""
    rows = edition.printed_rules.order_by("position").values_list(
        "rule_id", "title", "number", "pages", "parent_id", "text"
    )
    return [
        Candidate(key, title, number, tuple(pages), parent, text)
        for key, title, number, pages, parent, text in rows
    ]


def _compare(old: Edition, new: Edition) -> tuple[RuleChange, ...]:
    before, after = edition_outline(old).nodes, edition_outline(new).nodes
    kept = {key: key for key in after if key in before}
    fates = fate_of_pairs(printed_candidates(old), printed_candidates(new), kept)
    heirs = descents(old, new)
    links = [
        (was, now)
        for was in before
        for now in (was, *sorted(heirs.get(was, ())))
        # Two rules that both editions print may have been one in between.
        if now in after and (was == now or was not in kept or now not in kept)
    ]
    parts, wholes = Counter(was for was, _now in links), Counter(now for _was, now in links)
    leading_to = defaultdict(list)
    for was, now in links:
        if parts[was] > 1 and (was == now or now not in kept):
            fate = Fate.SPLIT
        elif wholes[now] > 1:
            fate = Fate.MERGED
        else:
            fate = fates.get(now, Fate.REWORDED)
        leading_to[now].append(RuleChange(before[was], after[now], fate))
    removed = _removed_after(before.values(), dict(links))
    pairs = removed[None]
    for key, node in after.items():
        pairs += leading_to[key] or [RuleChange(None, node, Fate.ADDED)]
        pairs += removed[key]
    return tuple(pairs)


def _removed_after(
    rules: Iterable[Node], continued: Mapping[int, int]
) -> dict[int | None, list[RuleChange]]:
    removed: dict[int | None, list[RuleChange]] = defaultdict(list)
    last = None
    for node in rules:
        if node.key in continued:
            last = continued[node.key]
        else:
            removed[last].append(RuleChange(node, None, Fate.REMOVED))
    return removed
