"""A resolved rule as the pieces of HTML that templates lay out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from rules.queries import breakdown
from rules.queries.discussion.tallies import Tally
from rules.queries.panel import Control, entry_control
from rules.queries.rulings import rulings_on
from rules.queries.values import ChangeInForce, EntryInfo, RuleInForce, Ruling
from rules.text.contents import Node
from rules.text.diff import BlockDiff
from rules.text.entries import Example
from rules.text.markup import RenderedBlock, render, render_diff, render_sides, render_spans
from rules.views.desk import Desk
from rules.views.discussion.badges import badge


@dataclass(frozen=True)
class Mark:
    """Who changed a passage. `id` tells its switch from others for the same entry on the page."""

    id: str
    entry: EntryInfo
    changes: Sequence[ChangeInForce]
    control: Control | None

    @property
    def old_wordings(self) -> list[str]:
        return [old for change in self.changes if (old := change.outcome.replaced)]


@dataclass(frozen=True)
class Passage:
    """A run of blocks that the same entries changed, or that nobody did."""

    html: SafeString
    marks: Sequence[Mark] = ()
    is_deletion: bool = False

    @property
    def layer(self) -> str:
        return breakdown.shared_layer(mark.entry for mark in self.marks)


@dataclass(frozen=True)
class Comparison:
    """Two layers of a rule's text, and the entries that make the difference."""

    old_name: str
    new_name: str
    marks: Sequence[Mark]
    html: SafeString = field(default_factory=SafeString)
    rows: Sequence[tuple[SafeString, SafeString, bool]] = ()


class ShownRule:
    """One rule on a page. Each property renders only what its template asks for."""

    def __init__(self, desk: Desk, rule: RuleInForce, level: int = 1) -> None:
        self.desk, self.rule, self.node = desk, rule, rule.node
        self.level = min(level, 6)
        self.link = desk.links.linker(desk.reading, rule.node)
        self.url = desk.links.rule(rule.node.slug)
        self.tally: Tally | None = None
        self._marks_made = 0

    def passages(self) -> list[Passage]:
        blocks = enumerate(render_spans(self.rule.resolution.spans, self.link), 1)
        if not self.rule.changes:
            return [Passage(self._anchored(blocks), is_deletion=self.rule.is_removed)]
        passages = []
        for origins, run in groupby(blocks, lambda pair: pair[1].origins):
            html = self._anchored(run)
            changes = [change for change in self.rule.changes if change.outcome.key in origins]
            passages.append(Passage(html, self._marks(changes), is_deletion=not html))
        return passages

    def parent(self) -> Node | None:
        return self.desk.reading.contents.get(self.node.parent)

    def rulings(self) -> list[Ruling]:
        return rulings_on(self.desk.reading, self.node.key)[::-1]

    def is_compared(self) -> bool:
        return bool(self.rule.diff or self.rule.errata_diff)

    def printed(self) -> SafeString:
        return mark_safe(render(self.rule.resolution.printed or "", self.link))

    def notes(self) -> list[Mark]:
        return self._marks(breakdown.notes(self.rule))

    def applied(self) -> list[Mark]:
        return self._marks(breakdown.applied(self.rule))

    def citations(self) -> list[Mark]:
        return self._marks(breakdown.citations(self.rule))

    def problems(self) -> list[Mark]:
        return [self._mark([change]) for change in breakdown.problems(self.rule)]

    def now_said(self) -> list[EntryInfo]:
        return breakdown.now_said(self.rule)

    def answering(self) -> list[EntryInfo]:
        return breakdown.answering(self.rule)

    def question_count(self) -> int:
        return sum(len(entry.questions) for entry in self.answering())

    def examples(self) -> list[Example]:
        return breakdown.examples(self.rule)

    def diffs(self, *, only_changed: bool = False) -> list[Comparison]:
        return [
            Comparison(old, new, marks, html=mark_safe("".join(render_diff(shown, self.link))))
            for old, new, marks, diff in self._layers()
            for shown in [[block for block in diff if block.changed or not only_changed]]
        ]

    def brief_diffs(self) -> list[Comparison]:
        """As they apply, the errata first, and without the blocks that stay the same."""
        return self.diffs(only_changed=True)[::-1]

    def sides(self) -> list[Comparison]:
        comparisons = []
        for old, new, marks, diff in self._layers():
            pairs = zip(render_sides(diff, self.link), diff, strict=True)
            rows = [(mark_safe(a), mark_safe(b), block.changed) for (a, b), block in pairs]
            comparisons.append(Comparison(old, new, marks, rows=rows))
        return comparisons

    def _layers(self) -> Iterator[tuple[str, str, list[Mark], Sequence[BlockDiff]]]:
        edits = breakdown.applied(self.rule)
        if self.rule.diff:
            house = self._marks(edit for edit in edits if not edit.entry.is_official)
            yield _("Official"), _("In force"), house, self.rule.diff
        if self.rule.errata_diff:
            official = self._marks(edit for edit in edits if edit.entry.is_official)
            # Under a diff that shows the whole rule, this one needn't show it all again.
            diff = [block for block in self.rule.errata_diff if block.changed or not self.rule.diff]
            yield _("As printed"), _("With errata"), official, diff

    def _marks(self, changes: Iterable[ChangeInForce]) -> list[Mark]:
        return [self._mark(own) for own in breakdown.by_entry(changes)]

    def _mark(self, changes: list[ChangeInForce]) -> Mark:
        self._marks_made += 1
        entry = changes[0].entry
        return Mark(
            id=f"mark-{self.node.key}-{self._marks_made}",
            entry=entry,
            changes=changes,
            control=entry_control(self.desk.choices, entry) if self.desk.choices else None,
        )

    def _badge(self, block: int) -> str:
        threads = self.tally.blocks.get(block) if self.tally else None
        return badge(self.desk.links, self.node.slug, threads) if threads else ""

    def _anchored(self, blocks: Iterable[tuple[int, RenderedBlock]]) -> SafeString:
        slug, label = escape(self.node.slug), escape(_("Link to this paragraph"))
        return mark_safe(
            "".join(
                f'<div class="block" id="{slug}-p{n}">{self._badge(n)}{block.html}'
                f'<a class="anchor" href="#{slug}-p{n}" aria-label="{label}"></a></div>'
                for n, block in blocks
                if block.html
            )
        )
