"""What a draft starts with: a ruleset, one of the group's own plans, or a published version."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules.access import PUBLIC, Viewer
from rules.models import Game, Group
from rules.models.base import TITLE_LENGTH
from rules.publishing.plans import Plan
from rules.publishing.snapshots import Snapshot
from rules.queries.catalogue import catalogue
from rules.queries.choices import Choices
from rules.text.rulesets import Ruleset

# What stays true from one event to the next, whoever runs it; and if the same people do.
_FORMAT = ("description", "schedule", "sections", "bring", "scoring", "labels")
_ORGANISERS = ("venue", "contact", "logo", "credit")
_LONGEST_CREDITED = 80


@dataclass(frozen=True)
class Start:
    """`fields` are a plan's. `source` is the title of the packet that it copies, if any.

    It `is_partial` if that packet shows entries of a private sheet, which stay behind.
    """

    game: Game
    ruleset: Ruleset
    fields: dict[str, Any]
    source: str = ""
    is_partial: bool = False


def from_plan(game: Game, plan: Plan) -> Start:
    """The date, the pairings and every confirmation belonged to the event that is over."""
    title = plan.title
    if plan.date:
        title = title.replace(str(plan.date.year), str(plan.date.year + 1))
    fields = _picked(plan, _FORMAT + _ORGANISERS) | {"title": title}
    if plan.visibility == "members":
        fields["visibility"] = plan.visibility
    return Start(game, ruleset_of(plan), fields, plan.title)


def from_snapshot(game: Game, snapshot: Snapshot) -> Start:
    """Takes a public version. Its group's draft may say more, and is never consulted."""
    title, group = (
        Truncator(name).chars(_LONGEST_CREDITED) for name in (snapshot.title, snapshot.group)
    )
    credit = _("Based on “%(title)s” by %(group)s.") % {"title": title, "group": group}
    credit = Truncator(f"{credit} {snapshot.credit}".strip()).chars(TITLE_LENGTH)
    fields = _picked(snapshot, _FORMAT) | {"credit": credit}
    is_partial = any(sheet.is_private for sheet in snapshot.sheets)
    return Start(game, _ruleset_played(game, snapshot), fields, snapshot.title, is_partial)


def _ruleset_played(game: Game, snapshot: Snapshot) -> Ruleset:
    """Its link doesn't name what was the default edition on the day, and may be no longer."""
    ruleset, played = Ruleset.from_query(snapshot.ruleset), {b.edition_id for b in snapshot.books}
    outdated = {
        book.code: book.edition
        for shelved in catalogue(PUBLIC, game).books
        for book in shelved.editions.values()
        if book.edition_id in played and book.is_whole and book != shelved.default
    }
    return replace(ruleset, editions=tuple((dict(ruleset.editions) | outdated).items()))


def _picked(source: Plan | Snapshot, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(source, name))}


def ruleset_of(plan: Plan) -> Ruleset:
    named = Ruleset.parse({"sheets": plan.sheets, "on": plan.on, "off": plan.off})
    return replace(named, editions=tuple(plan.editions.items()))


def group_choices(game: Game, group: Group, ruleset: Ruleset) -> Choices:
    """A packet may use what its group's members read: no drafts, and no other group's secrets."""
    choices = Choices(Viewer.audience(group.pk), game, ruleset)
    # A packet file may name the group's own edition by its label alone.
    named = known_editions(choices, group)
    if named == dict(ruleset.editions):
        return choices
    return choices.with_ruleset(replace(ruleset, editions=tuple(named.items())))


def known_editions(choices: Choices, group: Group) -> dict[str, str]:
    shelf = {book.cited.code.casefold(): book.editions for book in choices.catalogue.books}
    return {
        edition.code: edition.edition
        for code, name in choices.asked.editions
        if (editions := shelf.get(code.casefold()))
        and (edition := editions.get(name) or editions.get(f"{group.slug}.{name}"))
    }


def dead_names(choices: Choices) -> set[str]:
    """The sheets and switches asked for that are gone, hidden or wholly withdrawn."""
    asked, members = choices.asked, choices.board.members
    unknown = {slug for slug in asked.on | asked.off if choices.title_of(slug) is None}
    retired = {
        slug for slug in asked.on & members.keys() if all(e.is_retired for e in members[slug])
    }
    return unknown | retired | (set(asked.sheets) - choices.catalogue.sheets.keys())


def ruleset_fields(choices: Choices, labels: dict[str, str]) -> dict[str, Any]:
    """These choices as a plan states them, with no name that has stopped meaning anything.

    An edition stays named even when it is the default, which differs between audiences.
    """
    ruleset, mods = choices.ruleset, {entry.mod for entry in choices.board.entries}
    return {
        "sheets": ruleset.sheets,
        "on": sorted(ruleset.on - dead_names(choices)),
        "off": sorted(ruleset.off),
        "editions": dict(choices.asked.editions),
        "labels": {slug: label for slug, label in labels.items() if slug in mods},
    }
