"""One rule on paper: what its page says, or what the list of changes says about it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from rules.publishing.printing.text import Data, TextWriter, anchor, line
from rules.queries import breakdown
from rules.queries.values import ChangeInForce, EntryInfo, RuleInForce, Ruling
from rules.queries.vocabulary import full_place, is_placed_by, when, word
from rules.text.contents import Node, Source
from rules.text.entries import Example, Question, Status
from rules.text.markup.origins import trace_blocks
from rules.text.resolution import State
from rules.text.wording import describe, new_wording


def who(entry: EntryInfo) -> str:
    sheet = entry.sheet
    entered = _("Errata entered by %(group)s") % {"group": sheet.group}
    names = [entered if sheet.is_entered else word(entry.layer)]
    if entry.mod:
        names.append(entry.mod.title)
    elif not entry.is_official and not sheet.is_entered:
        names.append(sheet.group or sheet.title)
    return " · ".join(names)


def taken_down(*notices: str) -> Iterator[Data]:
    for notice in filter(None, notices):
        yield {
            "tag": "problem",
            "title": _("Taken down"),
            "runs": [{"text": notice}],
            "children": [],
        }


def _see(title: str, targets: Sequence[tuple[str, str | None]]) -> Data:
    """Each target is some words and an anchor, whose page number is printed after them."""
    return {"tag": "see", "title": title, "targets": targets}


class RuleWriter:
    """Paper costs more than scrolling, so a reason or an example that rules share is set once."""

    def __init__(self, text: TextWriter) -> None:
        self.text, self.reading = text, text.reading
        self._reasons: set[str] = set()
        self._examples: dict[Example, str] = {}

    def in_force(self, rule: RuleInForce) -> Iterator[Data]:
        yield from taken_down(rule.notice)
        yield from self._instructions(rule, breakdown.notes(rule))
        yield from self._passages(rule)
        yield from self._instructions(rule, breakdown.citations(rule))
        if rule.resolution.text is None and rule.node.source is Source.CITED:
            place = full_place(rule.node, self.reading) or _("the printed book")
            yield line("quiet", _("For the rest of this rule, open %(place)s.") % {"place": place})
        yield from self._beside(rule)

    def changes(self, rule: RuleInForce) -> Iterator[Data]:
        yield from taken_down(rule.notice)
        yield from self.summary(rule)
        yield from self._beside(rule)

    def summary(self, rule: RuleInForce) -> Iterator[Data]:
        """A passage for each change that holds."""
        yield from self._instructions(rule, breakdown.notes(rule))
        edits = breakdown.applied(rule)
        if rule.resolution.printed is None or rule.is_removed:
            yield from self._instructions(rule, edits)
        else:
            for diff, is_official in ((rule.errata_diff, True), (rule.diff, False)):
                changed = (block for block in diff if block.changed)
                if body := [each for block in changed for each in self.text.diff(block, rule.node)]:
                    own = (edit for edit in edits if edit.entry.is_official == is_official)
                    yield self._passage(rule, own, body)
        yield from self._instructions(rule, breakdown.citations(rule))

    def ruling(self, ruling: Ruling, *, with_rule: bool = False) -> Data:
        made = when(ruling)
        title = _("Ruling %(number)d · %(made)s") % {"number": ruling.number, "made": made}
        node = self.reading.contents.get(ruling.rule)
        if node and with_rule:
            title += f" · {node.label}"
        elif ruling.about:
            title += f" · {ruling.about}"
        return {"tag": "ruling", "title": title, "children": self.text.markdown(ruling.text, node)}

    def mark(self, entry: EntryInfo, node: Node) -> Data:
        label = entry.mod and self.reading.labels.get(entry.mod.slug)
        status = entry.status != Status.ACCEPTED and word(entry.status)
        return {
            "layer": entry.layer,
            "who": who(entry),
            "title": "" if entry.title in (node.title, node.label) else entry.title,
            "tags": [each for each in (label, status) if each],
        }

    def _passages(self, rule: RuleInForce) -> Iterator[Data]:
        for origins, run in groupby(trace_blocks(rule.resolution.spans), lambda each: each.origins):
            parsed = (self.text.markdown(block.text, rule.node, block.changed) for block in run)
            body = [each for blocks in parsed for each in blocks]
            if changes := [change for change in rule.changes if change.outcome.key in origins]:
                removed = _("This rule has been removed.")
                gone = removed if rule.is_removed else _("Text deleted here.")
                yield self._passage(rule, changes, body or [line("quiet", gone)])
            else:
                yield from body

    def _beside(self, rule: RuleInForce) -> Iterator[Data]:
        for ruling in self.reading.rulings:
            if ruling.rule == rule.node.key:
                yield self.ruling(ruling)
        for governor in rule.governors:
            node = self.reading.contents.find(governor.slug)
            target = anchor(node) if node and node.key in self.text.inside else None
            yield _see(_("This applies too"), [(governor.title, target)])
            if target is None:
                yield from self.text.markdown(governor.text)
        for entry in breakdown.now_said(rule):
            said = _("Now official: this wording includes “%(title)s” from %(sheet)s.")
            yield line("quiet", said % {"title": entry.title, "sheet": entry.sheet.title})
        for change in breakdown.problems(rule):
            yield self._problem(rule, change)
        for entry in breakdown.answering(rule):
            questions = [block for each in entry.questions for block in self._question(each)]
            marks = [self.mark(entry, rule.node) | {"title": ""}]
            yield {"tag": "passage", "layer": entry.layer, "marks": marks, "children": questions}
        yield from self._worked(breakdown.examples(rule))

    def _question(self, question: Question) -> Iterator[Data]:
        asked, answer = self.text.markdown(question.question), self.text.markdown(question.answer)
        yield {"tag": "question", "letter": _("Q"), "children": asked}
        yield {"tag": "answer", "letter": _("A"), "children": answer}

    def _problem(self, rule: RuleInForce, change: ChangeInForce) -> Data:
        state = change.outcome.state
        name = _("Clash: overridden") if state is State.OVERRIDDEN else word(state)
        return {
            "tag": "problem",
            "title": _("Not in force"),
            "runs": [{"text": f"{name}. ", "strong": True}, {"text": change.outcome.reason or ""}],
            "children": list(self._instructions(rule, [change])),
        }

    def _worked(self, examples: Sequence[Example]) -> Iterator[Data]:
        earlier = [
            (each.title, self._examples[each]) for each in examples if each in self._examples
        ]
        if earlier:
            yield _see(_("Examples"), earlier)
        for example in examples:
            if example not in self._examples:
                self._examples[example] = f"example{len(self._examples)}"
                yield self._example(example)

    def _example(self, example: Example) -> Data:
        texts = [("", example.after)]
        if example.before is not None:
            texts = [(_("As printed"), example.before), (_("With this change"), example.after)]
        sides = [{"title": name, "children": self.text.markdown(text)} for name, text in texts]
        title = ": ".join(filter(None, [_("Example"), example.title]))
        return {"tag": "example", "title": title, "sides": sides, "anchor": self._examples[example]}

    def _instructions(self, rule: RuleInForce, changes: Sequence[ChangeInForce]) -> Iterator[Data]:
        for own in breakdown.by_entry(changes):
            body = [block for change in own for block in self._wording(rule.node, change)]
            yield self._passage(rule, own, body)

    def _wording(self, node: Node, change: ChangeInForce) -> Iterator[Data]:
        runs = self.text.with_icons(describe(change.instruction))
        # Someone who must open their book is always told which, and where.
        is_wanted = change.outcome.state is State.CITED or not is_placed_by(change, node)
        if is_wanted and (place := full_place(change.citation, self.reading)):
            runs.insert(0, {"text": f"{place} · ", "strong": True})
        wording = self.text.markdown(new_wording(change.instruction))
        yield {"tag": "instruction", "runs": runs, "leads": bool(wording)}
        yield from wording

    def _passage(
        self, rule: RuleInForce, changes: Iterable[ChangeInForce], body: list[Data]
    ) -> Data:
        entries = [own[0].entry for own in breakdown.by_entry(changes)]
        reasons = dict.fromkeys(entry.why for entry in entries if entry.why)
        fresh = [why for why in reasons if why not in self._reasons]
        self._reasons.update(fresh)
        return {
            "tag": "passage",
            "layer": breakdown.shared_layer(entries),
            "marks": [self.mark(entry, rule.node) for entry in entries],
            "children": body,
            "why": [block for why in fresh for block in self.text.markdown(why)],
        }
