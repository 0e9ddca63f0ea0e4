"""The printed rules that a change could be attached to."""

from collections.abc import Iterable, Sequence

from rules.queries.choices import Choices
from rules.queries.editions import printed_texts
from rules.queries.games import as_if_on
from rules.queries.in_force import LiveReading
from rules.queries.search.searching import search
from rules.queries.values import EntryInfo
from rules.queries.verdicts import ChangeVerdict
from rules.text.contents import Node, Source
from rules.text.diff import BlockDiff
from rules.text.structure.plain import plain_text

_MOST_OFFERED = 12


def likely_rules(reading: LiveReading, change: ChangeVerdict) -> list[Node]:
    """Those that carrying it came near to, then any that speak of the rule that it was on."""
    near = filter(None, (reading.contents.get(each.key) for each in change.candidates))
    title = change.old.title if change.old else change.citation.title
    named = [each for each in rules_saying(reading, title) if each.size] if title else []
    others = (n for n in (*near, *named) if not change.new or n.key != change.new.key)
    return list(dict.fromkeys(others))[:_MOST_OFFERED]


def rules_saying(reading: LiveReading, query: str) -> list[Node]:
    hits = search(reading, query, limit=_MOST_OFFERED).hits
    return [hit.node for hit in hits if hit.node.source is Source.PRINTED]


def diff_with(choices: Choices, entry: EntryInfo, key: int) -> Sequence[BlockDiff]:
    """What the entry's sheet does to one rule, with the entry on."""
    reading = LiveReading(as_if_on(choices.with_sheet(entry.sheet.slug), entry.slug))
    [rule] = reading.rules([key])
    return rule.errata_diff if entry.is_official else rule.diff


def with_text(reading: LiveReading, rules: Iterable[Node]) -> list[tuple[Node, str]]:
    rules = list(rules)
    editions = [book.edition_id for book in reading.books if book.edition_id]
    texts = printed_texts(editions, [rule.key for rule in rules])
    return [(rule, plain_text(texts.get(rule.key, ""))) for rule in rules]
