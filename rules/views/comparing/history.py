"""A rule's history."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import redirect

from rules.queries.choices import Choices
from rules.queries.comparing.history import Era, rule_history
from rules.queries.games import Dormant, find_rule
from rules.queries.in_force import LiveReading
from rules.views.comparing.links import edition_changes_url, links_in
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.pages import missing_rule_page
from rules.views.rulesets import game_view


@dataclass(frozen=True)
class ShownEra:
    """With links into its edition, into the one before, and to all that changed between them."""

    era: Era
    links: Links
    old_links: Links
    changes_url: str


@game_view
def history(desk: Desk, reading: LiveReading, slug: str) -> HttpResponse:
    found = find_rule(reading, slug)
    if found is None:
        return missing_rule_page(desk, slug)
    node = found.node if isinstance(found, Dormant) else found
    if node.slug != slug:
        return redirect(desk.links.to(f"rules/{node.slug}/history/"))
    eras = rule_history(reading.choices, node.key)
    licensed = (era.edition for era in eras if era.edition and era.edition.licence)
    context = {
        "rule_node": node,
        "ancestors": [*reading.contents.ancestors(node), node],
        "eras": [_shown(reading.choices, era, slug) for era in eras],
        "licences": dict.fromkeys(f"{edition.book}: {edition.licence}" for edition in licensed),
    }
    return desk.render("comparing/history.html", context)


def _shown(choices: Choices, era: Era, slug: str) -> ShownEra:
    url = ""
    if era.edition and era.since:
        code, old, new = era.edition.book.code, era.since.name, era.edition.name
        url = edition_changes_url(Links.of(choices), code, old=old, new=new, at=slug)
    return ShownEra(era, links_in(choices, era.edition), links_in(choices, era.since), url)
