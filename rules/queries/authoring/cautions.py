"""What an author should know about an entry before saving it: clashes, and broken references."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.models import PrintedRule
from rules.queries.choices import Choices
from rules.queries.in_force import LiveReading
from rules.queries.sheets import SheetEntry
from rules.queries.values import ChangeInForce, EntryInfo
from rules.text.citing.references import Reference, dangling_references
from rules.text.contents import Node
from rules.text.resolution import State

_MOST_NAMED = 3


def cautions(reading: LiveReading, slug: str) -> list[str]:
    """`reading` has the entry on, unless it is one that can't be."""
    entry = reading.choices.entries[slug]
    found = [
        *_rewritten_errata(reading.choices, entry),
        *_clashes(reading.choices, entry),
        *_dangling(reading, entry.info),
        *_orphaned(reading, entry),
    ]
    return list(dict.fromkeys(found))


def _name(entry: EntryInfo) -> str:
    return f"“{entry.title}” ({entry.sheet.title})"


def _rewritten_errata(choices: Choices, entry: SheetEntry) -> Iterator[str]:
    placed = [(each.key, each.change.placement) for each in entry.changes]
    over = {(key, mark) for key, placement in placed if placement for mark in placement.over}
    errata = [choices.entries[slug] for slug in choices.board.on if slug != entry.info.slug]
    message = _("This rewrites words that the official erratum %s changed. Yours will win.")
    for each in (landed for other in errata for landed in other.changes):
        placement = each.change.placement
        is_edit = each.entry.is_official and not each.change.instruction.adds_rule
        if is_edit and placement and (each.key, placement.fingerprint) in over:
            yield message % _name(each.entry)


def _clashes(choices: Choices, entry: SheetEntry) -> Iterator[str]:
    """Tried with every entry of the group that touches the same rules, mods and drafts too."""
    group, keys = entry.info.sheet.group_id, {landed.key for landed in entry.changes}
    ours = [s.slug for s in choices.catalogue.sheets.values() if s.group_id == group]
    sheets = (*(s for s in ours if s not in choices.ruleset.sheets), *choices.ruleset.sheets)
    wide = choices.with_ruleset(replace(choices.ruleset, sheets=sheets))
    near = {
        slug
        for slug, other in wide.entries.items()
        if other.info.sheet.group_id == group and any(each.key in keys for each in other.changes)
    }
    reading = LiveReading(wide.with_ruleset(replace(wide.ruleset, on=wide.ruleset.on | near)))
    for rule in reading.rules(key for key in keys if reading.contents.get(key)):
        by_key = {change.outcome.key: change for change in rule.changes}
        for loser in rule.changes:
            if loser.outcome.state is State.OVERRIDDEN and loser.outcome.rival in by_key:
                yield from _clash(entry.info, loser, by_key[loser.outcome.rival], rule.node)


def _clash(
    ours: EntryInfo, loser: ChangeInForce, winner: ChangeInForce, node: Node
) -> Iterator[str]:
    if loser.entry.id == winner.entry.id == ours.id:
        yield _("Two of these changes alter the same words of %s. Remove one.") % node.name
    elif winner.entry.id == ours.id:
        message = _(
            "This clashes with %(other)s, which changes the same words of %(rule)s. "
            "With both on, yours wins."
        )
        yield message % {"other": _name(loser.entry), "rule": node.name}
    elif loser.entry.id == ours.id:
        message = _(
            "This clashes with %(other)s, which changes the same words of %(rule)s. "
            "With both on, yours loses."
        )
        yield message % {"other": _name(winner.entry), "rule": node.name}


def _dangling(reading: LiveReading, entry: EntryInfo) -> Iterator[str]:
    """In what explains the changes. Without every book's text, a name is taken on trust."""
    if not reading.books or any(book.is_partial or not book.edition_id for book in reading.books):
        return

    def link(reference: Reference) -> str | None:
        return reference.value if reading.contents.follow(reference) else None

    texts = [entry.rationale]
    texts += (text for each in entry.questions for text in (each.question, each.answer))
    texts += (text for each in entry.examples for text in (each.before or "", each.after))
    for reference in dangling_references("\n\n".join(filter(None, texts)), link):
        yield _("This refers to “%s”, but there is no such rule. Check it.") % reference.value


def _orphaned(reading: LiveReading, entry: SheetEntry) -> Iterator[str]:
    """Deleting a rule leaves the book's references to it dangling."""
    deletions = (each for each in entry.changes if each.change.instruction.deletes_rule)
    for gone in filter(None, (reading.contents.get(each.key) for each in deletions)):
        if names := [node.name for node in _referring_to(reading, gone)]:
            listed = ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")
            message = _("Other rules still refer to %(rule)s, which this deletes: %(others)s.")
            yield message % {"rule": gone.name, "others": listed}


def _referring_to(reading: LiveReading, gone: Node) -> Iterator[Node]:
    printed = PrintedRule.objects.filter(
        edition__in=[book.edition_id for book in reading.books if book.edition_id],
        text__icontains=gone.number or gone.title,
    )
    for rule in reading.rules(printed.order_by("position").values_list("rule", flat=True)):

        def link(reference: Reference, start: Node = rule.node) -> str | None:
            return None if reading.contents.follow(reference, start) == gone else reference.value

        if dangling_references(rule.resolution.text or "", link):
            yield rule.node
