"""A resolved rule sorted into what a reader is shown. Pages and PDFs both lay out these groups."""

from collections.abc import Iterable, Iterator

from rules.queries.reading import Reading
from rules.queries.values import ChangeInForce, EntryInfo, RuleInForce
from rules.text.changes import Action
from rules.text.contents import Part
from rules.text.entries import Example
from rules.text.resolution import State


def changed_parts(reading: Reading) -> Iterator[tuple[Part, list[RuleInForce]]]:
    """The changed rules in page order, under their books and sections."""
    changed = {rule.node.key: rule for rule in reading.rules(reading.changed)}
    for part in reading.contents.parts:
        nodes = reading.contents.walk(part.roots)
        if rules := [changed[node.key] for node in nodes if node.key in changed]:
            yield part, rules


def notes(rule: RuleInForce) -> list[ChangeInForce]:
    every = (change for change in rule.changes if change.instruction.action is Action.NOTE)
    return _once(
        note for note in every if note.holds and note.instruction.text and not note.is_said
    )


def applied(rule: RuleInForce) -> list[ChangeInForce]:
    return _edits(rule, State.APPLIED)


def citations(rule: RuleInForce) -> list[ChangeInForce]:
    """Changes that hold, but that the reader has to apply to their own book."""
    return _once(_edits(rule, State.CITED))


def now_said(rule: RuleInForce) -> list[EntryInfo]:
    """The entries that the official text has caught up with, until their authors retire them."""
    return list({each.entry.id: each.entry for each in rule.changes if each.is_said}.values())


def problems(rule: RuleInForce) -> list[ChangeInForce]:
    return [change for change in rule.changes if not change.holds]


def answering(rule: RuleInForce) -> list[EntryInfo]:
    asking = [entry for entry in rule.entries if entry.questions]
    return list({entry.questions: entry for entry in asking}.values())


def examples(rule: RuleInForce) -> list[Example]:
    entries = rule.entries
    own = (example for entry in entries for example in entry.examples)
    shared = (each for entry in entries if entry.section for each in entry.section.examples)
    return list(dict.fromkeys((*own, *shared)))


def by_entry(changes: Iterable[ChangeInForce]) -> list[list[ChangeInForce]]:
    groups: dict[int, list[ChangeInForce]] = {}
    for change in changes:
        groups.setdefault(change.entry.id, []).append(change)
    return list(groups.values())


def shared_layer(entries: Iterable[EntryInfo]) -> str:
    """Words from several layers take no one layer's colour, which would misname some."""
    layers = {entry.layer for entry in entries}
    return layers.pop() if len(layers) == 1 else "mixed"


def _edits(rule: RuleInForce, state: State) -> list[ChangeInForce]:
    edits = (change for change in rule.changes if change.instruction.action is not Action.NOTE)
    return [edit for edit in edits if edit.outcome.state is state and not edit.is_said]


def _once(changes: Iterable[ChangeInForce]) -> list[ChangeInForce]:
    """A copy that is on beside its original says nothing more."""
    return list({(change.citation, change.instruction): change for change in changes}.values())
