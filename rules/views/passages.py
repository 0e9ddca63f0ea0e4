"""A resolved rule as the pieces of HTML that templates lay out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from rules.queries.panel import Control, entry_control
from rules.queries.values import ChangeInForce, EntryInfo, RuleInForce
from rules.text.changes import Action
from rules.text.contents import Node
from rules.text.diff import BlockDiff
from rules.text.entries import Example
from rules.text.markup import RenderedBlock, render, render_diff, render_sides, render_spans
from rules.text.resolution import State
from rules.views.desk import Desk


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
        """Words from several layers take no one layer's colour, which would misname some."""
        layers = {mark.entry.layer for mark in self.marks}
        return layers.pop() if len(layers) == 1 else "mixed"


@dataclass(frozen=True)
class Comparison:
    """Two layers of a rule's text, and the entries that make the difference."""

    old_name: str
    new_name: str
    marks: Sequence[Mark]
    html: SafeString = field(default_factory=SafeString)
    rows: Sequence[tuple[SafeString, SafeString, bool]] = ()


def _once(changes: Iterable[ChangeInForce]) -> Iterable[ChangeInForce]:
    """A copy that is on beside its original says nothing more."""
    return {(change.citation, change.instruction): change for change in changes}.values()


class ShownRule:
    """One rule on a page. Each property renders only what its template asks for."""

    def __init__(self, desk: Desk, rule: RuleInForce, level: int = 1) -> None:
        self.desk, self.rule, self.node = desk, rule, rule.node
        self.level = min(level, 6)
        self.link = desk.links.linker(desk.reading, rule.node)
        self.url = desk.links.rule(rule.node.slug)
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

    def is_compared(self) -> bool:
        return bool(self.rule.diff or self.rule.errata_diff)

    def printed(self) -> SafeString:
        return mark_safe(render(self.rule.resolution.printed or "", self.link))

    def notes(self) -> list[Mark]:
        notes = (c for c in self.rule.changes if c.instruction.action is Action.NOTE)
        return self._marks(_once(note for note in notes if note.holds and note.instruction.text))

    def applied(self) -> list[Mark]:
        return self._marks(self._edits(State.APPLIED))

    def citations(self) -> list[Mark]:
        """Changes that hold, but that the reader has to apply to their own book."""
        return self._marks(_once(self._edits(State.CITED)))

    def problems(self) -> list[Mark]:
        return [self._marks([change])[0] for change in self.rule.changes if not change.holds]

    def answering(self) -> list[EntryInfo]:
        asking = [entry for entry in self.rule.entries if entry.questions]
        return list({entry.questions: entry for entry in asking}.values())

    def question_count(self) -> int:
        return sum(len(entry.questions) for entry in self.answering())

    def examples(self) -> list[Example]:
        entries = self.rule.entries
        own = (example for entry in entries for example in entry.examples)
        shared = (each for entry in entries if entry.section for each in entry.section.examples)
        return list(dict.fromkeys((*own, *shared)))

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
        edits = self._edits(State.APPLIED)
        if self.rule.diff:
            house = self._marks(edit for edit in edits if not edit.entry.is_official)
            yield _("Official"), _("In force"), house, self.rule.diff
        if self.rule.errata_diff:
            official = self._marks(edit for edit in edits if edit.entry.is_official)
            # Under a diff that shows the whole rule, this one needn't show it all again.
            diff = [block for block in self.rule.errata_diff if block.changed or not self.rule.diff]
            yield _("As printed"), _("With errata"), official, diff

    def _edits(self, state: State) -> list[ChangeInForce]:
        edits = (c for c in self.rule.changes if c.instruction.action is not Action.NOTE)
        return [edit for edit in edits if edit.outcome.state is state]

    def _marks(self, changes: Iterable[ChangeInForce]) -> list[Mark]:
        by_entry: dict[int, list[ChangeInForce]] = {}
        for change in changes:
            by_entry.setdefault(change.entry.id, []).append(change)
        return [self._mark(own) for own in by_entry.values()]

    def _mark(self, changes: list[ChangeInForce]) -> Mark:
        self._marks_made += 1
        entry = changes[0].entry
        return Mark(
            id=f"mark-{self.node.key}-{self._marks_made}",
            entry=entry,
            changes=changes,
            control=entry_control(self.desk.choices, entry) if self.desk.choices else None,
        )

    def _anchored(self, blocks: Iterable[tuple[int, RenderedBlock]]) -> SafeString:
        label = _("Link to this paragraph")
        return format_html_join(
            "",
            '<div class="block" id="{0}-p{1}">{2}'
            '<a class="anchor" href="#{0}-p{1}" aria-label="{3}"></a></div>',
            (
                (self.node.slug, n, mark_safe(block.html), label)
                for n, block in blocks
                if block.html
            ),
        )
