"""Draft imports on other pages, and their wording on their own. A visitor costs no query."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from rules.models import Game, Sheet
from rules.queries.authoring.imports import waiting_imports
from rules.queries.icons import icons_by_name
from rules.text.icons import IconLinker
from rules.text.markup import render
from rules.views.requests import viewer_of

register = template.Library()


@register.inclusion_tag("imports/_waiting.html")
def waiting_drafts(request: HttpRequest, within: Game | Sheet | None = None) -> dict[str, Any]:
    drafts = waiting_imports(viewer_of(request))
    if isinstance(within, Sheet):
        drafts = drafts.filter(sheet=within)
    elif within:
        drafts = drafts.filter(game=within)
    return {"drafts": drafts, "within": within}


@register.filter
def wording(text: str, game: Game) -> SafeString:
    """With icons, but no links: the rules that it refers to may not exist yet."""
    return mark_safe(render(text, IconLinker(icons_by_name(game).get)))
