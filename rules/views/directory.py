"""The lists that grow with a community: its games, and a game's sheets."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.publishing.versions import listed_versions
from rules.queries.directory import games_named, sheets_named
from rules.queries.in_force import LiveReading
from rules.views.desk import Desk
from rules.views.pages import LONGEST_QUERY
from rules.views.rulesets import game_view

EVENTS_SHOWN = 6
_ON_A_PAGE = 20


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = _listing(request, games_named(_words(request)))
    is_front = not context["words"] and context["page"].number == 1
    context["versions"] = listed_versions()[:EVENTS_SHOWN] if is_front else ()
    return render(request, "rules/home.html", context)


@game_view
def sheets(desk: Desk, reading: LiveReading) -> HttpResponse:
    found = sheets_named(reading.choices, _words(desk.request))
    return desk.render("rules/sheets.html", _listing(desk.request, found))


def _words(request: HttpRequest) -> str:
    return request.GET.get("q", "")[:LONGEST_QUERY].strip()


def _listing(request: HttpRequest, found: QuerySet[Any] | Sequence[Any]) -> dict[str, Any]:
    page = Paginator(found, _ON_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "words": _words(request)}
