"""Games, and finding things in one by slug."""

from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from rules import access
from rules.access import Viewer
from rules.models import (
    Alphabetical,
    Edition,
    ErrataEntry,
    Game,
    GameMod,
    PrintedRule,
    Rule,
    Section,
    Sheet,
)
from rules.models.prepared import Prepared, Slot
from rules.queries.choices import Choices
from rules.queries.in_force import LiveReading
from rules.queries.landing import Landed
from rules.queries.matching.heirs import heirs_in
from rules.queries.values import BookInfo
from rules.text.contents import Node

_BY_SLUG = Prepared(Game.objects.filter(slug=Slot("slug")))


def all_games() -> QuerySet[Game]:
    """The site's own games come before the demo's."""
    public = Edition.objects.filter(access.readable_editions(access.PUBLIC), is_partial=False)
    games = Game.objects.annotate(has_text=Exists(public.filter(book__game=OuterRef("pk"))))
    return games.order_by("is_demo", "-has_text", Alphabetical("title"), "pk")


def find_game(slug: str) -> Game | None:
    return next(iter(_BY_SLUG.objects(slug=slug)), None)


def sheet_holding(viewer: Viewer, game: Game, slug: str) -> str | None:
    """The slug of the visible sheet that has this slug, or has a section, mod or entry with it."""
    parts = (ErrataEntry, GameMod, Section)
    holds = Q(slug=slug)
    for model in parts:
        holds |= Q(pk__in=model.objects.filter(slug=slug, deleted_at=None).values("sheet"))
    sheets = Sheet.objects.filter(access.readable_sheets(viewer), holds, game=game)
    return sheets.values_list("slug", flat=True).first()


def turned(choices: Choices, slug: str, *, to_on: bool) -> Choices:
    """The choices after a reader flips one switch. Switching on brings in its sheet."""
    if to_on and choices.title_of(slug) is None:
        sheet = sheet_holding(choices.viewer, choices.game, slug)
        widened = choices.with_sheet(sheet) if sheet else choices
        choices = widened if widened.title_of(slug) else choices
    return choices.with_ruleset(choices.board.turned(slug, to_on=to_on))


def obeying(choices: Choices, order: str) -> Choices:
    """The choices after `on:x`, `off:x`, `up:sheet` or `edition:code:name`."""
    way, _, slug = order.replace("\0", "").partition(":")
    sheets = list(choices.ruleset.sheets)
    if way == "up" and slug in sheets[1:]:
        at = sheets.index(slug)
        sheets[at - 1 : at + 1] = slug, sheets[at - 1]
        return choices.with_ruleset(replace(choices.ruleset, sheets=tuple(sheets)))
    if way == "edition":
        code, _, name = slug.partition(":")
        editions = dict(choices.ruleset.editions) | {code: name}
        return choices.with_ruleset(replace(choices.ruleset, editions=tuple(editions.items())))
    return turned(choices, slug, to_on=way == "on") if way in ("on", "off") else choices


def as_if_on(choices: Choices, slug: str) -> Choices:
    """The choices with an entry switched on, and whatever it needs."""
    wanted, tried = [slug], set()
    while wanted:
        tried.add(slug := wanted.pop())
        if not choices.board.shows_on(slug):
            choices = turned(choices, slug, to_on=True)
        members = choices.board.members.get(slug, ())
        wanted += {need for entry in members for need in entry.requires} - tried
    return choices


@dataclass(frozen=True)
class Dormant:
    """A rule that isn't in a reading, with the changes and editions that would bring it in."""

    node: Node
    changes: list[Landed]
    editions: list[BookInfo]


def find_rule(reading: LiveReading, slug: str) -> Node | Dormant | None:
    """The rule at this slug, or the one that it now leads to."""
    if node := reading.contents.find(slug):
        return node
    if found := _find_elsewhere(reading, slug):
        return found
    # A private edition's slugs end in its group. Members and others can swap links all the same.
    plain, private, _group = slug.partition("--")
    if private:
        return reading.contents.find(plain)
    groups = [book.edition.partition(".")[0] for book in reading.books if book.is_private]
    return next(filter(None, (reading.contents.find(f"{slug}--{each}") for each in groups)), None)


def _find_elsewhere(reading: LiveReading, slug: str) -> Node | Dormant | None:
    rule = Rule.objects.filter(game=reading.game, slug=slug).first()
    if rule is None:
        return None
    if not _is_known(reading, rule):
        return None
    key = rule.merged_into_id or rule.pk
    if node := reading.contents.get(key) or reading.contents.get(heirs_in(reading).get(key)):
        return node
    changes = _changes_citing(reading.choices, rule)
    if node := next(filter(None, (reading.contents.get(each.key) for each in changes)), None):
        return node
    books = {
        book.edition_id: book
        for shelved in reading.choices.catalogue.books
        for book in shelved.editions.values()
    }
    printings = list(PrintedRule.objects.filter(rule=rule, edition__in=books).defer("text"))
    editions = [books[printing.edition_id] for printing in printings]
    if changes:
        return Dormant(changes[0].node, changes, editions)
    if printings:
        return Dormant(Node(rule.pk, slug, printings[0].title, printings[0].number), [], editions)
    return None


def _is_known(reading: LiveReading, rule: Rule) -> bool:
    """A slug that a correction to a private edition left behind leads on only for its group."""
    group = rule.slug.partition("--")[2]
    if not (group and rule.book_id and rule.merged_into_id):
        return True
    names = (name for shelved in reading.choices.catalogue.books for name in shelved.editions)
    return any(name.startswith(f"{group}.") for name in names)


def _changes_citing(choices: Choices, rule: Rule) -> list[Landed]:
    entries = ErrataEntry.objects.filter(
        access.readable_entries(choices.viewer), live_revision__changes__rule=rule
    )
    ids = set(entries.values_list("sheet", flat=True))
    sheets = [sheet for sheet in choices.catalogue.sheets.values() if sheet.id in ids]
    return [
        landed
        for content in choices.contents_of(*sheets)
        for entry in content.entries
        for landed in entry.changes
        if landed.node.key == rule.pk
    ]
