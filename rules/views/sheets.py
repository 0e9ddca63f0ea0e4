"""A sheet as a document, and one entry of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.http import Http404, HttpResponse

from rules.queries.choices import Choices
from rules.queries.games import as_if_on, sheet_holding
from rules.queries.in_force import LiveReading
from rules.queries.landing import Landed
from rules.queries.panel import Control, entry_control, mod_control
from rules.queries.sheets import SheetContent, SheetEntry
from rules.queries.values import Bundle
from rules.text.contents import Node
from rules.views.desk import Desk
from rules.views.passages import ShownRule
from rules.views.rulesets import game_desk, game_view


@dataclass(frozen=True)
class ShownChange:
    """A change as its author wrote it, with the rule that it lands on."""

    landed: Landed
    node: Node


@dataclass
class Item:
    """An entry, or a mod with its parts."""

    control: Control | None
    entry: SheetEntry | None = None
    changes: list[ShownChange] = field(default_factory=list)
    mod: Bundle | None = None
    parts: list["Item"] = field(default_factory=list)


@game_view
def sheet(desk: Desk, reading: LiveReading, slug: str) -> HttpResponse:
    return sheet_page(desk, reading, slug)


def sheet_page(desk: Desk, reading: LiveReading, slug: str) -> HttpResponse:
    choices = reading.choices
    if slug not in choices.catalogue.sheets:
        raise Http404
    content = choices.contents_of(choices.catalogue.sheets[slug])[0]
    chosen = LiveReading(choices.with_sheet(slug))
    context = {
        "content": content,
        "control": Control(slug, content.info.title, choices.board.shows_on(slug)),
        "sections": list(_sections(reading, content)),
        # Its links lead to the rules with this sheet on, whether or not it is on yet.
        "inner": game_desk(desk.request, chosen),
    }
    return desk.render("rules/sheet.html", context)


def _sections(
    reading: LiveReading, content: SheetContent
) -> Iterator[tuple[Bundle | None, list[Item]]]:
    grouped: dict[Bundle | None, list[Item]] = {each: [] for each in (None, *content.sections)}
    mods: dict[Bundle, Item] = {}
    for entry in content.entries:
        item, mod = _item(reading, entry), entry.info.mod
        if mod is None:
            grouped[entry.info.section].append(item)
            continue
        if mod not in mods:
            parts = [each for each in content.entries if each.info.mod == mod]
            mods[mod] = Item(mod_control(reading.choices, mod, parts), mod=mod)
            grouped[entry.info.section].append(mods[mod])
        mods[mod].parts.append(item)
    return ((section, items) for section, items in grouped.items() if section or items)


def _item(reading: LiveReading, entry: SheetEntry) -> Item:
    control = None if entry.switch.is_retired else entry_control(reading.choices, entry.info)
    changes = [
        ShownChange(landed, reading.contents.get(landed.key) or landed.node)
        for landed in entry.changes
    ]
    return Item(control, entry, changes)


@game_view
def entry(desk: Desk, reading: LiveReading, slug: str) -> HttpResponse:
    holder = sheet_holding(reading.choices.viewer, reading.game, slug)
    chosen = reading.choices.with_sheet(holder) if holder else reading.choices
    if slug not in chosen.entries:
        raise Http404
    found = chosen.entries[slug]
    trial = LiveReading(as_if_on(chosen, slug))
    inner = game_desk(desk.request, trial)
    keys = dict.fromkeys(each.key for each in found.changes if slug in trial.choices.board.on)
    on_file = [rule for rule in trial.rules(keys) if rule.resolution.printed is not None]
    context = {
        "item": _item(reading, found),
        "entry": found.info,
        "inner": inner,
        "rules": [ShownRule(replace(inner, choices=None), rule, 3) for rule in on_file],
        "requires": _titles(chosen, found.switch.requires),
        "excludes": _titles(chosen, found.switch.excludes),
    }
    return desk.render("rules/entry.html", context)


def _titles(choices: Choices, slugs: tuple[str, ...]) -> list[str]:
    return [title for slug in slugs if (title := choices.title_of(slug))]
