"""Deleting, and the list to restore from."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.sheets import deleting
from rules.errors import InputError
from rules.models import ErrataEntry, GameMod, Section, Sheet
from rules.queries.authoring.deleted import deleted_things
from rules.queries.authoring.sheet_outline import Outline, Part, title_of
from rules.views.lookups import editable_sheet
from rules.views.managing.pages import manage_url, row_or_404
from rules.views.rulesets import game_or_404
from rules.views.writing import signed_in


@signed_in
def delete(
    request: HttpRequest, viewer: Viewer, game: str, slug: str, part: str = ""
) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    found = row_or_404(Outline(sheet), part).part if part else None
    if request.method != "POST":
        return redirect(manage_url(sheet))
    deleting.delete(viewer, found or sheet)
    if found:
        return redirect(manage_url(sheet, undo=part))
    messages.success(request, _("“%s” is deleted. Restore it to undo that.") % sheet.title)
    return redirect("deleted", game)


@signed_in
def deleted(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    things = deleted_things(viewer, found)
    if request.method == "POST":
        slug = request.POST.get("restore")
        if thing := next((thing for thing in things if thing.slug == slug), None):
            return _restore(request, viewer, thing)
        messages.error(request, _("That isn't in this list. It may have been restored already."))
    kinds = {Sheet: _("Sheet"), Section: _("Section"), GameMod: _("Mod"), ErrataEntry: _("Entry")}
    rows = [(thing, title_of(thing), kinds[type(thing)]) for thing in things]
    return render(request, "sheets/deleted.html", {"game": found, "rows": rows})


def _restore(request: HttpRequest, viewer: Viewer, thing: Sheet | Part) -> HttpResponse:
    sheet = thing if isinstance(thing, Sheet) else thing.sheet
    try:
        deleting.restore(viewer, thing)
    except InputError as error:
        messages.error(request, str(error))
        return redirect("deleted", sheet.game.slug)
    messages.success(request, _("“%s” is back.") % title_of(thing))
    return redirect(manage_url(sheet))
