"""Games and their rules in force. The docstrings here are the API's documentation."""

from typing import TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from ninja.errors import HttpError

from rules.actions.checks import quote
from rules.api import schemas
from rules.api.parameters import Page, Search
from rules.api.routes import read
from rules.queries.games import Dormant, all_games, find_game, find_rule
from rules.queries.in_force import LiveReading, rules_in_force
from rules.queries.search.searching import search
from rules.text.contents import Source
from rules.views.pages import LONGEST_QUERY
from rules.views.requests import viewer_of
from rules.views.rulesets import ruleset_in

_Reply = TypeVar("_Reply", bound=schemas.Noticed)

router = Router(tags=["Games"])


@read(router, "", schemas.GameList)
def list_games(request: HttpRequest, page: Query[Page]) -> schemas.GameList:
    """Every game on this site."""
    games = all_games()
    items = [schemas.GameItem(slug=game.slug, title=game.title) for game in games[page.span]]
    return schemas.GameList(items=items, count=games.count())


@read(router, "{game}/rules/", schemas.RuleList, takes_ruleset=True)
def list_rules(request: HttpRequest, game: str, page: Query[Page]) -> schemas.RuleList:
    """The rules of a ruleset in book order, without those that it removes."""
    reading = _reading(request, game)
    removed = {node.key for node in reading.contents.walk(reading.deleted)}
    nodes = [node for node in reading.contents.walk() if node.key not in removed]
    items = [schemas.RuleItem.at(node) for node in nodes[page.span]]
    return _with_notices(schemas.RuleList(items=items, count=len(nodes)), reading)


@read(router, "{game}/rules/{rule}/", schemas.Rule, takes_ruleset=True)
def get_rule(request: HttpRequest, game: str, rule: str) -> schemas.Rule:
    """One rule's own text at each layer, and its active changes."""
    reading = _reading(request, game)
    found = find_rule(reading, rule)
    if found is None:
        raise HttpError(404, _("This game has no rule “%s”. Try searching for it.") % quote(rule))
    if not isinstance(found, Dormant):
        return _with_notices(schemas.Rule.of(reading.rule(found)), reading)
    if found.editions or found.node.source is not Source.CITED:
        message = _("“%s” isn't in this ruleset. Name the sheet, switch or edition that has it.")
        raise HttpError(404, message % quote(rule))
    unknown = schemas.Rule.at(found.node, printed=None, official=None, text=None, changes=[])
    return _with_notices(unknown, reading)


@read(router, "{game}/search/", schemas.HitList, takes_ruleset=True)
def search_rules(request: HttpRequest, game: str, asked: Query[Search]) -> schemas.HitList:
    """The rules whose text in force matches, best first."""
    reading = _reading(request, game)
    results = search(reading, asked.q[:LONGEST_QUERY], limit=asked.limit, offset=asked.offset)
    items = [
        schemas.Hit(
            slug=hit.node.slug,
            title=hit.node.name,
            snippet="".join(text for text, _is_match in hit.snippet),
        )
        for hit in results.hits
    ]
    reply = schemas.HitList(items=items, count=results.count)
    if results.corrected:
        reply.corrected = results.corrected
    return _with_notices(reply, reading)


def _reading(request: HttpRequest, slug: str) -> LiveReading:
    if (game := find_game(slug)) is None:
        raise HttpError(404, _("There is no game “%s”. See games/ for the list.") % quote(slug))
    return rules_in_force(viewer_of(request), game, ruleset_in(request.GET))


def _with_notices(reply: _Reply, reading: LiveReading) -> _Reply:
    if notices := [*reading.takedown_notices, *reading.choices.notices()]:
        reply.notices = notices
    return reply
