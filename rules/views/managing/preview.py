"""A sheet as the public will see it: the reader's own pages, made for a visitor."""

import re
from copy import copy
from dataclasses import replace

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from rules.access import PUBLIC, Viewer
from rules.actions.sheets.sheet_editing import as_if_public
from rules.models import Game
from rules.queries.in_force import rules_in_force
from rules.text.rulesets import Ruleset
from rules.views.lookups import editable_sheet
from rules.views.pages import changes_page
from rules.views.rulesets import game_desk
from rules.views.sheets import sheet_page
from rules.views.writing import signed_in

# Quotes in people's text are escaped, so only a real attribute looks like this.
_LINK = re.compile(r'(<a\b[^<>]*?) href="[^"]*"')


@require_safe
@signed_in
def preview(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    changes = request.GET.get("view") == "changes"
    with as_if_public(viewer, sheet) as public_game:
        page = _as_visitor(request, public_game, slug, changes=changes)
    return render(
        request, "sheets/preview.html", {"sheet": sheet, "page": page, "changes": changes}
    )


def _as_visitor(request: HttpRequest, game: Game, slug: str, *, changes: bool) -> SafeString:
    """Its links are cut: they would lead, unnoticed, to what a member sees."""
    visitor = copy(request)
    vars(visitor).update(user=AnonymousUser(), viewer=PUBLIC)
    reading = rules_in_force(PUBLIC, game, Ruleset(sheets=(slug,)))
    desk = game_desk(visitor, reading)
    desk = replace(desk, frame={**(desk.frame or {}), "layout": "sheets/_main.html"})
    response = changes_page(desk) if changes else sheet_page(desk, reading, slug)
    return mark_safe(_LINK.sub(r"\1", response.content.decode()))
