"""The unread count, and the button that watches a game or a sheet."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from rules.queries.following.inbox import MOST_COUNTED, unread_count
from rules.queries.following.watches import watched_in
from rules.views.requests import viewer_of

register = template.Library()


@register.simple_tag
def unread_notices(request: HttpRequest) -> str:
    count = unread_count(viewer_of(request))
    return f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count or "")


@register.inclusion_tag("following/_button.html")
def watch_button(
    request: HttpRequest, game: str, sheet: str = "", ruleset: str = ""
) -> dict[str, Any]:
    """Takes slugs, and the query string of the ruleset to come back to."""
    viewer = viewer_of(request)
    watched = watched_in(viewer, game)
    url = (
        reverse("sheet-watch", args=[game, sheet]) if sheet else reverse("game-watch", args=[game])
    )
    return {
        "url": url,
        "sheet": sheet,
        "ruleset": ruleset,
        "is_signed_in": viewer.user is not None,
        "is_watching": sheet in watched,
        "watches_game": "" in watched,
        "back": request.get_full_path(),
    }
