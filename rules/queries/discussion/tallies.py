"""The counts beside the text.

A reader's page asks one plain question: which threads are here, and how long is each? Whether the
viewer may read one, and which block it is on, change only with the game's content, so are cached.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.db.models import Count, Q, QuerySet

from rules.access import Viewer
from rules.models import Game, Rule, Thread
from rules.models.prepared import Prepared, Slot
from rules.queries.discussion.subjects import ANCHOR, Paragraph, on_sheet, rule_paragraphs, text_of
from rules.queries.discussion.threads import KEPT, visible_threads
from rules.queries.in_force import LiveReading
from rules.queries.matching.heirs import heirs_in
from rules.queries.values import RuleInForce
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.comments.anchors import Anchor, locate


@dataclass(frozen=True, slots=True)
class _Verdict:
    is_readable: bool
    block: int | None = None


@dataclass(frozen=True, slots=True)
class Counted:
    pk: int
    token: str
    size: int
    is_open: bool


@dataclass
class Tally:
    """The comments on one rule, and its open threads by the block that they are on."""

    total: int = 0
    blocks: dict[int, list[Counted]] = field(default_factory=dict)


_VERDICTS = BoundedCache[_Verdict](4 * MEGABYTE, lambda _verdict: 0)


def _sized(condition: Q, *columns: str) -> QuerySet[Thread, Any]:
    threads = Thread.objects.filter(condition, KEPT)
    return threads.values_list("pk", "token", "resolved_at", *columns).annotate(Count("comments"))


# The rules are found first: a condition on either of two joined tables would read every thread.
_RULES = Rule.objects.filter(Q(pk__in=Slot("homes")) | Q(merged_into__in=Slot("shown")))
_ON_RULES = Prepared(_sized(Q(rule__in=_RULES), "rule", "rule__merged_into"))


def rule_tallies(reading: LiveReading, rules: Sequence[RuleInForce]) -> dict[int, Tally]:
    """By the rule's key. A rule that has merged into one of these brings its threads along."""
    shown = {rule.node.key: rule for rule in rules}
    homes = _homes(reading, shown)
    rows = _counted(_ON_RULES.rows(homes=homes, shown=shown))
    keys = {thread: homes.get(rule) or merged_into for thread, (rule, merged_into) in rows.items()}

    @cache
    def wording(key: int) -> tuple[Sequence[Paragraph], str]:
        paragraphs = rule_paragraphs(shown[key])
        return paragraphs, text_of(paragraphs)

    def block_of(thread: Counted, anchor: Anchor) -> int | None:
        paragraphs, text = wording(keys[thread])
        found = locate(anchor, text)
        return paragraphs[found.paragraph].block if found else None

    versions = {thread: reading.cache_key(key) for thread, key in keys.items()}
    tallies: dict[int, Tally] = defaultdict(Tally)
    for thread, block in _readable(reading.choices.viewer, reading.game, versions, block_of):
        tally = tallies[keys[thread]]
        tally.total += thread.size
        if block and thread.is_open:
            tally.blocks.setdefault(block, []).append(thread)
    return dict(tallies)


def sheet_tallies(viewer: Viewer, game: Game, sheet_id: int) -> dict[int | None, int]:
    """The comments on each of a sheet's entries, by its id, and under `None` on the sheet."""
    rows = _counted(_sized(on_sheet(sheet_id), "entry"))
    totals: dict[int | None, int] = defaultdict(int)
    for thread, _block in _readable(viewer, game, dict.fromkeys(rows)):
        totals[rows[thread][0]] += thread.size
    return dict(totals)


def _homes(reading: LiveReading, shown: Mapping[int, RuleInForce]) -> dict[int, int]:
    """A rule that was only cited is absorbed by the printed one that its changes now land on."""
    cited = {
        landed.node.key: landed.key
        for entry in reading.choices.entries.values()
        for landed in entry.changes
        if landed.key in shown and reading.contents.get(landed.node.key) is None
    }
    merged = {key: heir for key, heir in heirs_in(reading).items() if heir in shown}
    return cited | merged | {key: key for key in shown}


def _counted(rows: Iterable[tuple[Any, ...]]) -> dict[Counted, list[int]]:
    return {
        Counted(pk, token, size, resolved_at is None): values
        for pk, token, resolved_at, *values, size in rows
        if size
    }


def _readable(
    viewer: Viewer,
    game: Game,
    versions: Mapping[Counted, Hashable],
    block_of: Callable[[Counted, Anchor], int | None] | None = None,
) -> list[tuple[Counted, int | None]]:
    """`versions` tell apart the wordings in which a thread's block is sought."""

    def judge(missing: list[Counted]) -> Iterator[tuple[Counted, _Verdict]]:
        threads = visible_threads(viewer).filter(pk__in=[thread.pk for thread in missing])
        anchors = dict(threads.values_list("pk", "anchor"))
        for thread in missing:
            stored = anchors.get(thread.pk)
            block = block_of(thread, ANCHOR.load(stored)) if block_of and stored else None
            yield thread, _Verdict(thread.pk in anchors, block)

    scope = (game.content_counter, viewer.sight, viewer.is_administrator)
    keys = {thread: (scope, thread.token, version) for thread, version in versions.items()}
    verdicts = _VERDICTS.get_many(keys, judge).items()
    return [(thread, verdict.block) for thread, verdict in verdicts if verdict.is_readable]
