"""What is different between any two rulesets or packets of a game."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rules.errors import InputError
from rules.forms.comparing import SIDES, SidesForm
from rules.models import Game
from rules.publishing.comparing import differences_between
from rules.publishing.sides import OFFICIAL, Side, bare_code, open_side
from rules.views.addresses import full_url
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.packets.guessing import Guess
from rules.views.requests import viewer_of
from rules.views.rulesets import game_or_404, ruleset_in

_RULES_ON_A_PAGE = 50


@require_safe
def compare(request: HttpRequest, game: str) -> HttpResponse:
    """With no side named, the first is the ruleset that the link itself holds."""
    found = game_or_404(game)
    asked = {name: request.GET[name] for name in SidesForm.base_fields if name in request.GET}
    data = asked or {"a": ruleset_in(request.GET).query or OFFICIAL}
    form = SidesForm(data, viewer_of(request), found, partial(_opened, request, found))
    is_valid, sides = form.is_valid(), form.sides
    if is_valid and asked.keys() - SIDES:
        # Sent by the form. What a side lacks is told only while the link still asks for it.
        typed = {name: asked.get(f"{name}_link") or asked.get(name, "") for name in sides}
        names = {name: typed[name] if side.notices else side.name for name, side in sides.items()}
        return redirect(_url(found, names))
    form.offer_sides()
    context: dict[str, Any] = {"game": found, "form": form}
    if is_valid and len(sides) == len(SIDES):
        context |= _compared(request, found, sides["a"], sides["b"])
    response = render(request, "comparing/rulesets.html", context, status=200 if is_valid else 404)
    # The link may hold the code of an unlisted packet.
    response["X-Robots-Tag"] = "noindex"
    return response


def _opened(request: HttpRequest, game: Game, typed: str) -> Side:
    """A typed code counts as it does in the code box. Links are never limited."""
    if not (code := bare_code(typed)):
        return open_side(viewer_of(request), game, typed)
    guess = Guess(request, code)
    if guess.wait:
        raise InputError(guess.refusal)
    try:
        side = open_side(viewer_of(request), game, typed)
    except InputError:
        guess.count(is_right=False)
        raise
    guess.count(is_right=True)
    return side


def _url(game: Game, names: Mapping[str, str]) -> str:
    return Links(game.get_absolute_url()).to("compare/", **names)


def _editions(side: Side) -> set[int]:
    return {book.edition_id for book in side.reading.books if book.edition_id}


def _compared(request: HttpRequest, game: Game, a: Side, b: Side) -> dict[str, Any]:
    differences = differences_between(a.reading, b.reading)
    first, second = (Desk(request, s.title, s.reading, Links(s.root, s.query)) for s in (a, b))
    books = (*a.reading.books, *b.reading.books)
    return {
        "a": a,
        "b": b,
        "first": first,
        "second": second,
        "differences": differences,
        "editions_differ": _editions(a) != _editions(b),
        "page": Paginator(differences.rules, _RULES_ON_A_PAGE).get_page(request.GET.get("page")),
        "licences": dict.fromkeys(
            f"{book.title}: {book.licence}" for book in books if book.licence
        ),
        "own_url": full_url(request, _url(game, {"a": a.name, "b": b.name})),
        "swapped_url": _url(game, {"a": b.name, "b": a.name}),
    }
