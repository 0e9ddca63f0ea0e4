"""What differs between two readings: two versions of a packet, or any two rulesets."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from rules.queries import breakdown
from rules.queries.prose import examples_text, joined, literal, questions_text
from rules.queries.reading import Reading
from rules.queries.values import ChangeInForce, RuleInForce
from rules.text.changes import Action
from rules.text.contents import Node, Source
from rules.text.diff import BlockDiff, diff_texts
from rules.text.resolution import State
from rules.text.wording import describe, new_wording


class Verdict(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    REMOVED = "removed"
    # It was only cited, and nothing changes it any more.
    AS_PRINTED = "as-printed"


@dataclass(frozen=True, slots=True)
class Contrast:
    """One part of something, as Markdown, before and after.

    It `is_shown_whole` where a block means little alone, as an answer does without its question.
    """

    label: str
    old: str
    new: str
    is_shown_whole: bool = False

    @property
    def blocks(self) -> list[BlockDiff]:
        blocks = diff_texts(self.old, self.new)
        return [block for block in blocks if block.changed or self.is_shown_whole]


@dataclass(frozen=True, slots=True)
class RuleDifference:
    """`node` is the newer reading's, if the rule `is_listed` there."""

    node: Node
    verdict: Verdict
    parts: tuple[Contrast, ...]
    old: RuleInForce | None
    new: RuleInForce | None

    @property
    def is_listed(self) -> bool:
        return self.new is not None

    @property
    def is_added(self) -> bool:
        return self.verdict is Verdict.ADDED

    @property
    def is_removed(self) -> bool:
        return self.verdict is Verdict.REMOVED

    @property
    def is_renumbered(self) -> bool:
        """Whether its number is all that differs."""
        if not self.old or not self.new or self.verdict is not Verdict.CHANGED:
            return False
        was, now = self.old.node, self.new.node
        names = Contrast(_("Title"), *_titles(self.old, self.new))
        return bool(was.number and now.number) and was.title == now.title and self.parts == (names,)


def compare(
    old: Reading, new: Reading, alike: Collection[int] = (), *, with_reasons: bool = True
) -> list[RuleDifference]:
    """The rules that read differently, in the newer order, and then those that it lacks.

    Rules whose keys are `alike` are known to have the same text, and aren't loaded. Unless it
    is `with_reasons`, the same change made for two reasons is no difference.
    """
    forwards = counterparts(old, new)
    backwards = {after: old.contents[before] for before, after in forwards.items()}
    pairs: list[tuple[Node | None, Node | None]] = [
        (before, node)
        for node in new.contents.walk()
        for before in [backwards.get(node.key)]
        if not (before and node.key in alike and before.label == node.label)
    ]
    pairs += ((node, None) for node in old.contents.walk() if node.key not in forwards)
    olds = _loaded(old, (before for before, _after in pairs))
    news = _loaded(new, (after for _before, after in pairs))
    found = (
        _difference(olds.get(before), news.get(after), old, new, with_reasons=with_reasons)
        for before, after in pairs
    )
    return list(filter(None, found))


def counterparts(old: Reading, new: Reading) -> dict[int, int]:
    """Each old rule's key in the new reading, if it is there.

    A rule has one key while it is only cited and another once it is printed. It is then known by
    the changes that land on it, or by how they cite it.
    """
    found = {node.key: node.key for node in old.contents.walk() if new.contents.get(node.key)}
    strays = old.rules(key for key in old.changed if key not in found)
    arrivals = new.rules(key for key in new.changed if key not in found) if strays else []
    homes = {sign: rule.node.key for rule in arrivals for sign in _signs(rule)}
    taken: set[int] = set()
    for rule in strays:
        keys = (homes[sign] for sign in _signs(rule) if sign in homes)
        if key := next((key for key in keys if key not in taken), None):
            found[rule.node.key] = key
            taken.add(key)
    return found


def _signs(rule: RuleInForce) -> Iterator[Hashable]:
    """Two sheets' new rules are two rules, whatever their names."""
    yield from (change.outcome.key for change in rule.changes)
    if rule.node.source is not Source.ADDED:
        cited = (change.citation for change in rule.changes)
        yield from (citation for citation in cited if citation.title or citation.number)


def _loaded(reading: Reading, nodes: Iterable[Node | None]) -> dict[Node | None, RuleInForce]:
    present = list(filter(None, nodes))
    return dict(zip(present, reading.rules(node.key for node in present), strict=True))


def _difference(
    before: RuleInForce | None,
    after: RuleInForce | None,
    old: Reading,
    new: Reading,
    *,
    with_reasons: bool,
) -> RuleDifference | None:
    rule = after or before
    assert rule
    was, now = _text(before, rule.node, old), _text(after, rule.node, new)
    has_texts = was is not None and now is not None
    parts = [Contrast(_("Title"), *_titles(before, after))]
    if was is not None and now is not None:
        parts.append(Contrast("", was, now))
    sides = zip(_parts(before, has_texts), _parts(after, has_texts), strict=True)
    parts += (Contrast(label, a, b, is_shown_whole=True) for (label, a), (_label, b) in sides)
    if with_reasons:
        parts.append(Contrast(_("Why"), _reasons(before), _reasons(after), is_shown_whole=True))
    differing = tuple(part for part in parts if part.old != part.new)
    verdict = _verdict(before, after, has_texts=has_texts)
    if not differing and verdict not in (Verdict.ADDED, Verdict.REMOVED):
        return None
    return RuleDifference(rule.node, verdict, differing, before, after)


def _text(rule: RuleInForce | None, node: Node, reading: Reading) -> str | None:
    """Empty where the rule is known not to exist, and `None` where its text isn't on file."""
    if rule:
        return rule.resolution.text
    book = reading.book(node.book)
    is_absent = node.source is Source.PRINTED and book is not None and book.is_whole
    return "" if is_absent or node.source is Source.ADDED else None


def _titles(before: RuleInForce | None, after: RuleInForce | None) -> tuple[str, str]:
    if not before or not after or before.node.source is not after.node.source:
        return "", ""
    old, new = (literal(f"{r.node.number} {r.node.title}".strip()) for r in (before, after))
    return old, new


def _verdict(before: RuleInForce | None, after: RuleInForce | None, *, has_texts: bool) -> Verdict:
    if not has_texts:
        return Verdict.CHANGED if after else Verdict.AS_PRINTED
    stood, stands = (rule is not None and not rule.is_removed for rule in (before, after))
    if stood == stands:
        return Verdict.CHANGED
    return Verdict.ADDED if stands else Verdict.REMOVED


def _parts(rule: RuleInForce | None, has_texts: bool) -> Iterator[tuple[str, str]]:
    """All that is shown beside a rule's text. With no texts to compare, every change is told."""
    changes, entries = (rule.changes, rule.entries) if rule else ((), [])
    holding = [change for change in changes if change.holds]
    notes = [each for each in holding if each.instruction.action is Action.NOTE]
    told = [
        each
        for each in holding
        if each not in notes and (each.outcome.state is State.CITED or not has_texts)
    ]
    yield _("To apply to your book"), _instructions(told)
    yield _("Notes"), _instructions(note for note in notes if note.instruction.text)
    yield _("Doesn't apply"), _instructions(each for each in changes if not each.holds)
    yield _("Q&A"), questions_text(dict.fromkeys(q for entry in entries for q in entry.questions))
    yield _("Examples"), examples_text(breakdown.examples(rule) if rule else ())


def _reasons(rule: RuleInForce | None) -> str:
    return joined(dict.fromkeys(entry.why for entry in rule.entries)) if rule else ""


def _instructions(changes: Iterable[ChangeInForce]) -> str:
    instructions = dict.fromkeys(change.instruction for change in changes)
    return joined(joined([literal(describe(each)), new_wording(each)]) for each in instructions)
