"""Reading a game's ruleset from the URL, flipping its switches, and remembering it."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.encoding import escape_uri_path
from django.views.decorators.http import require_safe
from django_htmx.http import push_url

from rules.models import Game
from rules.queries.choices import Choices
from rules.queries.games import find_game, obeying
from rules.queries.in_force import LiveReading
from rules.text.rulesets import Ruleset, query_string
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.requests import viewer_of, wants_fragment

_P = ParamSpec("_P")

_COOKIE = "ruleset"
_COOKIE_SECONDS = 365 * 24 * 60 * 60
_LONGEST_COOKIE = 2000
_KEPT_PARAMETERS = ("view", "q", "at")


def game_or_404(slug: str) -> Game:
    if game := find_game(slug):
        return game
    raise Http404


def ruleset_in(query: QueryDict) -> Ruleset:
    return Ruleset.parse(dict(query.lists()))


def game_desk(request: HttpRequest, reading: LiveReading, notices: list[str] | None = None) -> Desk:
    game, choices = reading.game, reading.choices
    frame = {"game": game, "notices": notices, "kept": _kept(request)}
    return Desk(request, game.title, reading, Links.of(choices), choices, frame)


def game_view(
    view: Callable[Concatenate[Desk, LiveReading, _P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """A page of a game under the URL's ruleset. `turn=on:x`, `off:x` or `up:x` changes it first."""

    @require_safe
    @wraps(view)
    def wrapper(
        request: HttpRequest, /, game: str, *args: _P.args, **kwargs: _P.kwargs
    ) -> HttpResponse:
        choices = Choices(viewer_of(request), game_or_404(game), ruleset_in(request.GET))
        is_turning = "turn" in request.GET
        if is_turning:
            choices = obeying(choices, request.GET["turn"])
            choices = choices.with_ruleset(choices.ruleset)
        here = page_url(request, choices.ruleset)
        if is_turning and not wants_fragment(request):
            response: HttpResponse = redirect(here)
        else:
            reading = LiveReading(choices)
            response = view(
                game_desk(request, reading, choices.notices()), reading, *args, **kwargs
            )
            if is_turning:
                push_url(response, here)
        if is_turning or choices.ruleset.query:
            _remember(request, response, choices)
        return response

    return wrapper


def page_url(request: HttpRequest, ruleset: Ruleset) -> str:
    query = query_string(ruleset.parameters() | _kept(request))
    return f"{escape_uri_path(request.path)}{'?' if query else ''}{query}"


def _kept(request: HttpRequest) -> dict[str, str]:
    return {name: value for name in _KEPT_PARAMETERS if (value := request.GET.get(name))}


def _remember(request: HttpRequest, response: HttpResponse, choices: Choices) -> None:
    query, path = choices.ruleset.query, choices.game.get_absolute_url()
    if not query:
        response.delete_cookie(_COOKIE, path=path, samesite="Lax")
    elif query != request.COOKIES.get(_COOKIE) and len(query) < _LONGEST_COOKIE:
        response.set_cookie(
            _COOKIE, query, _COOKIE_SECONDS, path=path, httponly=True, samesite="Lax"
        )


def last_choices(request: HttpRequest, choices: Choices) -> Choices | None:
    """The ruleset that this browser last read the game with, to offer when a link names none."""
    if choices.ruleset.query or "turn" in request.GET or _COOKIE not in request.COOKIES:
        return None
    last = choices.with_ruleset(ruleset_in(QueryDict(request.COOKIES[_COOKIE])))
    return last if last.ruleset.query else None
