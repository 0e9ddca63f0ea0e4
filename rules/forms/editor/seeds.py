"""The rows that the editor opens with: for something new, or for a stored revision."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from rules.forms.editor.changes import AskRow, DeleteRow, NewRuleRow, NoteRow, TextRow, digest_of
from rules.forms.editor.rows import ExampleRow, QuestionRow, Row, Seed
from rules.forms.editor.short import ASK, ShortRow, citing_values, short_values
from rules.importing.drafts import DraftChange
from rules.models import EntryRevision
from rules.queries.authoring.bench import Bench, OpenRule
from rules.queries.landing import Landed
from rules.queries.verdicts import ChangeVerdict
from rules.queries.wordings import draft_wording
from rules.text.changes import Action, Position, Unit
from rules.text.contents import Node
from rules.text.resolver import merge
from rules.text.structure.gaps import has_gaps

ROWS: dict[str, type[Row]] = {
    "text": TextRow,
    "note": NoteRow,
    "ask": AskRow,
    "delete": DeleteRow,
    "new": NewRuleRow,
    "short": ShortRow,
    "question": QuestionRow,
    "example": ExampleRow,
}


def fresh_seeds(bench: Bench, task: str, node: Node | None = None, name: str = "") -> list[Seed]:
    """`task` is `text`, `note`, `question`, `delete` or `new`. With no `node`, a rule is named."""
    if task == "new":
        beside = {"rule": node.slug, "beside": bench.full_name(node)} if node else {}
        return [Seed("new", {"position": Position.AFTER.value, **beside})]
    if task == "question":
        about = Seed("ask", {"rule": node.slug}) if node else _short(bench, ASK, name)
        return [about, Seed("question", {})]
    if node is None:
        return [_short(bench, Action.NOTE if task == "note" else Action.REPLACE, name)]
    if task != "text":
        return [Seed(task, {"rule": node.slug})]
    rule = bench.open(node)
    if _has_text(rule):
        return [_text(rule, rule.ground.text)]
    values = {**_short(bench, Action.REPLACE).values, **citing_values(rule.citation)}
    return [Seed("short", {**values, "rule": node.slug})]


def _short(bench: Bench, action: str, name: str = "") -> Seed:
    books = bench.reading.books
    book = books[0].title if len(books) == 1 else ""
    place = {"action": str(action), "part": Unit.PARAGRAPH.value, "index": "1"}
    return Seed("short", {"title": name, "book": book, **place})


def _has_text(rule: OpenRule) -> bool:
    """A rule that is only partly on file can't be edited as a whole."""
    return rule.ground.text is not None and not has_gaps(rule.ground.text)


def _text(rule: OpenRule, text: str | None, changes: Sequence[DraftChange] = ()) -> Seed:
    values = {"rule": rule.node.slug, "ground": digest_of(rule.ground.text), "text": text}
    return Seed("text", values, tuple(changes))


def stored_seeds(
    bench: Bench, revision: EntryRevision, under_review: Sequence[ChangeVerdict] = ()
) -> dict[str, Seed]:
    """By origin. The changes to one rule share a row, where they all apply to its text.

    A change that is `under_review` opens as the rule's new text with the house wording over it.
    """
    wording, kept = draft_wording(revision), {each.change_id: each for each in under_review}
    seeds = dict(sorted(_change_seeds(bench, wording.changes, bench.landings(revision), kept)))
    return (
        {f"c{index}": seed for index, seed in seeds.items()}
        | {f"q{i}": Seed("question", asdict(each)) for i, each in enumerate(wording.questions)}
        | {f"e{i}": Seed("example", asdict(each)) for i, each in enumerate(wording.examples)}
    )


def _change_seeds(
    bench: Bench,
    changes: Sequence[DraftChange],
    landings: Sequence[Landed],
    kept: Mapping[int, ChangeVerdict],
) -> Iterator[tuple[int, Seed]]:
    edits = defaultdict(list)
    for index, (change, landed) in enumerate(zip(changes, landings, strict=True)):
        instruction = change.instruction
        if instruction.adds_rule:
            yield index, _new_rule(change)
        elif instruction.action is Action.NOTE or instruction.deletes_rule:
            yield index, Seed("short", short_values(change), (change,))
        else:
            edits[landed.key].append(index)
    for key, indexes in edits.items():
        node = bench.contents.get(key)
        rule = bench.open(node) if node else None
        if rule and (text := _text_with(rule, [landings[i] for i in indexes])):
            yield indexes[0], _text(rule, text, [changes[i] for i in indexes])
        elif (
            rule
            and len(indexes) == 1
            and (text := _kept_text(rule, kept.get(landings[indexes[0]].change.key)))
        ):
            yield indexes[0], _text(rule, text)
        else:
            yield from (
                (i, Seed("short", short_values(changes[i]), (changes[i],))) for i in indexes
            )


def _text_with(rule: OpenRule, ours: Sequence[Landed]) -> str | None:
    """`None` unless the text shows every one of these changes, so that editing it loses none."""
    ground = rule.ground
    if not _has_text(rule) or any(each.change.unmatched for each in ours):
        return None
    merged = merge(ground.printed, [*ground.beneath, *(each.change for each in ours)])
    holding = {c.key for claim in merged.verdict.holding if claim.placement for c in claim.changes}
    return merged.text if holding.issuperset(each.change.key for each in ours) else None


def _kept_text(rule: OpenRule, verdict: ChangeVerdict | None) -> str | None:
    """Only if it was worked out on the very text that the editor compares with."""
    if verdict and verdict.new and _has_text(rule) and verdict.new.text == rule.ground.text:
        return verdict.kept_text
    return None


def _new_rule(change: DraftChange) -> Seed:
    place, beside = change.place, ""
    if place:
        beside = place.rule.title or place.rule.number or citing_values(place.rule)["pages"]
    values = {
        "title": change.citation.title,
        "text": change.instruction.text,
        "position": (place.position if place else Position.AFTER).value,
        "beside": beside,
    }
    return Seed("new", values, (change,))
