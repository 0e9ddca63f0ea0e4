"""Reading a game."""

from django.http import HttpResponse
from django.shortcuts import redirect

from rules.publishing.versions import listed_versions
from rules.queries.games import Dormant, find_rule
from rules.queries.in_force import LiveReading
from rules.queries.panel import Control, entry_control, panel
from rules.text.contents import Node
from rules.views import pages
from rules.views.desk import Desk
from rules.views.directory import EVENTS_SHOWN
from rules.views.links import Links
from rules.views.outlines import whole_outline
from rules.views.requests import viewer_of
from rules.views.rulesets import game_view, last_choices


@game_view
def contents(desk: Desk, reading: LiveReading) -> HttpResponse:
    last = last_choices(desk.request, reading.choices)
    context = {
        "outline": whole_outline(desk),
        "panel": panel(reading.choices),
        "versions": listed_versions(reading.game, viewer_of(desk.request))[:EVENTS_SHOWN],
        "last_url": last and Links(desk.links.root, last.ruleset.query).contents,
        "last_sheets": last and [sheet.info for sheet in last.sheets if not sheet.info.is_official],
    }
    return desk.render("rules/game.html", context)


@game_view
def rule(desk: Desk, reading: LiveReading, slug: str) -> HttpResponse:
    found = find_rule(reading, slug)
    if found is None:
        return pages.missing_rule_page(desk, slug)
    if isinstance(found, Dormant):
        entries = {landed.entry.slug: landed.entry for landed in found.changes}
        context = {
            "node": found.node,
            "editions": found.editions,
            "switched_off": [
                entry_control(reading.choices, entry)
                for entry in entries.values()
                if entry.status not in ("withdrawn", "rejected")
            ],
        }
        return desk.render("rules/dormant_rule.html", context)
    if found.slug != slug:
        return redirect(desk.links.rule(found.slug, desk.request.GET.get("view", "")))
    return pages.rule_page(desk, found, switched_off=_switched_off(reading, found))


def _switched_off(reading: LiveReading, node: Node) -> list[Control]:
    """What the ruleset's sheets could do to this rule and those below it, but don't."""
    choices = reading.choices
    return [
        entry_control(choices, entry.info)
        for slug, entry in choices.entries.items()
        if slug not in choices.board.on
        and slug not in choices.board.absorbed
        and not entry.switch.is_retired
        and any(_is_within(reading, landed.key, node) for landed in entry.changes)
    ]


def _is_within(reading: LiveReading, key: int, node: Node) -> bool:
    target = reading.contents.get(key)
    return target is not None and node.key in (target.key, target.parent)


@game_view
def changes(desk: Desk, reading: LiveReading) -> HttpResponse:
    return pages.changes_page(desk)


@game_view
def search(desk: Desk, reading: LiveReading) -> HttpResponse:
    return pages.search_page(desk)


@game_view
def switches(desk: Desk, reading: LiveReading) -> HttpResponse:
    """The panel beside a page, loaded when it is opened."""
    node = reading.contents.find(desk.request.GET.get("at", ""))
    return desk.render("rules/switches.html", {"panel": panel(reading.choices), "node": node})


@game_view
def outline(desk: Desk, reading: LiveReading) -> HttpResponse:
    return pages.outline_page(desk)
