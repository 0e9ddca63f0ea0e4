"""The rules of a document, under their books and sections."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.publishing.printing.passages import RuleWriter
from rules.publishing.printing.text import Data, anchor, heading, line
from rules.queries.breakdown import changed_parts
from rules.queries.reading import Reading
from rules.queries.vocabulary import place
from rules.text.contents import Node

# The contents go as deep as they can while staying near a page. Bookmarks have every rule.
_LONGEST_CONTENTS = 110
_DEEPEST_HEADING = 7


def rules_shown(reading: Reading) -> list[int]:
    """A deleted rule is named, with who deleted it. Its sub-rules go without a word."""
    contents = reading.contents
    return [
        node.key
        for node in contents.walk()
        if not ((parent := contents.get(node.parent)) and reading.is_removed(parent))
    ]


def full_rules(writer: RuleWriter) -> Iterator[Data]:
    reading = writer.reading
    rules = {rule.node.key: rule for rule in reading.rules(writer.text.inside)}
    depths = {key: len(reading.contents.ancestors(rule.node)) for key, rule in rules.items()}
    deepest = _deepest_listed(Counter(depths[key] for key in rules if rules[key].node.title))
    for part in reading.contents.parts:
        yield heading(part.title, 1, under=part.subtitle)
        for node in reading.contents.walk(part.roots):
            if node.key in rules:
                depth = depths[node.key]
                blocks = list(writer.in_force(rules[node.key]))
                level = min(depth + 2, _DEEPEST_HEADING)
                if node.title or not depth:
                    # A rule with none below it is no chapter, even at the top.
                    size = level if reading.contents.child_keys(node) else max(level, 3)
                    yield _rule_heading(node, level, listed=depth <= deepest, size=size)
                    yield from blocks
                else:
                    number = {"number": node.number, "anchor": anchor(node)}
                    yield {"tag": "numbered", **number, "children": blocks}
    if not rules:
        yield line("quiet", _("There are no rules on file. Use the printed book."))


def changes(writer: RuleWriter) -> Iterator[Data]:
    parts = list(changed_parts(writer.reading))
    is_listed = sum(len(rules) for _part, rules in parts) <= _LONGEST_CONTENTS
    for part, rules in parts:
        yield heading(part.title, 1, under=part.subtitle)
        for rule in rules:
            parent = writer.reading.contents.get(rule.node.parent)
            under = parent.name if parent else ""
            yield _rule_heading(rule.node, 2, listed=is_listed, under=under, size=3)
            yield from writer.changes(rule)
    if not parts:
        yield heading(_("What is different here"), 1)
        yield line("p", _("Nothing here changes the printed rules."))


def _rule_heading(node: Node, level: int, **details: object) -> Data:
    return heading(node.label, level, anchor=anchor(node), place=place(node), **details)


def _deepest_listed(counts: Counter[int]) -> int:
    depth, listed = 0, counts[0]
    while counts[depth + 1] and (listed := listed + counts[depth + 1]) <= _LONGEST_CONTENTS:
        depth += 1
    return depth
