"""A game's icons, for the people who write its rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rules import access
from rules.access import Viewer
from rules.actions.pictures.icons import add_icon, alter_icon, remove_icon
from rules.forms.base import reporting_to
from rules.forms.pictures import AlterIconForm, IconForm
from rules.models import Icon
from rules.queries.icons import icons_of
from rules.views.limits import PICTURES
from rules.views.rulesets import game_or_404
from rules.views.throttling import limited
from rules.views.writing import signed_in


@signed_in
@limited(PICTURES)
def icons(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    access.require_icon_adder(viewer, found)
    groups = access.groups_adding_icons(viewer, found)
    form = IconForm(request.POST or None, request.FILES or None, groups=groups)
    if form.is_valid():
        typed = form.cleaned_data
        with reporting_to(form, "name"):
            icon = add_icon(
                viewer, found, form.group, typed["name"], typed["label"], typed["picture"]
            )
            messages.success(request, _("Added. Type %s wherever you want it.") % icon)
            return redirect("icons", game)
    rows = [(icon, access.may_alter_icon(viewer, icon)) for icon in icons_of(found)]
    return render(request, "pictures/icons.html", {"game": found, "rows": rows, "form": form})


@signed_in
def edit(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    icon = _alterable_icon(viewer, game, number)
    initial = {"name": icon.name, "label": icon.label}
    form = AlterIconForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        typed = form.cleaned_data
        with reporting_to(form, "name"):
            alter_icon(viewer, icon, typed["name"], typed["label"], typed["picture"])
            messages.success(request, _("Saved %s.") % icon)
            return redirect("icons", game)
    return render(request, "pictures/icon.html", {"icon": icon, "form": form})


@require_POST
@signed_in
def remove(request: HttpRequest, viewer: Viewer, game: str, number: int) -> HttpResponse:
    icon = _alterable_icon(viewer, game, number)
    remove_icon(viewer, icon)
    messages.success(request, _("Removed %s.") % icon)
    return redirect("icons", game)


@require_safe
@signed_in
def choices(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    """The fragment that a text's toolbar offers."""
    found = game_or_404(game)
    may_add = access.may_add_icons(viewer, found)
    context = {"game": found, "icons": icons_of(found), "may_add": may_add}
    return render(request, "pictures/_icon_choices.html", context)


def _alterable_icon(viewer: Viewer, game: str, number: int) -> Icon:
    icon = get_object_or_404(icons_of(game_or_404(game)), pk=number)
    access.require_icon_keeper(viewer, icon)
    return icon
