"""The administrators' pages."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.handover import hand_over_game
from rules.actions.people import administration
from rules.forms.base import reporting_to
from rules.forms.groups import CuratorForm, OwnerForm
from rules.models import Alphabetical, Game, Group
from rules.queries.groups import without_members
from rules.queries.people import find_people
from rules.views.rulesets import game_or_404
from rules.views.writing import posted, signed_in

_PEOPLE_PER_PAGE = 30


@signed_in
def people(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    words = request.GET.get("q", "")
    found = Paginator(find_people(viewer, words), _PEOPLE_PER_PAGE)
    context = {"words": words, "page": found.get_page(request.GET.get("page"))}
    return render(request, "accounts/people.html", context)


@signed_in
def reset_link(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    person = get_object_or_404(find_people(viewer), pk=number)
    key = administration.issue_reset_key(viewer, person) if request.method == "POST" else None
    link = key and get_adapter(request).get_reset_password_from_key_url(key)
    return render(request, "accounts/reset_link.html", {"person": person, "link": link})


@signed_in
def appoint(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    person = get_object_or_404(find_people(viewer), pk=number)
    form = Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            administration.appoint_administrator(viewer, person)
            messages.success(request, _("%s is now an administrator.") % person)
            return redirect("site-people")
    context = {
        "form": form,
        "heading": _("Make %s an administrator") % person,
        "intro": _("They will be able to do all that you can, even reset anyone's password."),
        "submit": _("Make them an administrator"),
    }
    return render(request, "forms/page.html", context)


@signed_in
def dismiss(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    person = get_object_or_404(find_people(viewer), pk=number)
    form = Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            administration.dismiss_administrator(viewer, person)
            messages.success(request, _("%s is no longer an administrator.") % person)
            return redirect("yours" if person == viewer.user else "site-people")
    context = {
        "form": form,
        "heading": _("Dismiss %s as an administrator") % person,
        "intro": _("They keep their account and their groups."),
        "submit": _("Dismiss them"),
    }
    return render(request, "forms/page.html", context)


@signed_in
def games(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_administrator(viewer)
    context = {
        "games": Game.objects.select_related("curator").order_by(
            "is_demo", Alphabetical("title"), "pk"
        ),
        "empty_groups": without_members(),
    }
    return render(request, "accounts/games.html", context)


@signed_in
def curator(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    access.require_administrator(viewer)
    form = CuratorForm(found, posted(request))
    if form.is_valid():
        group = form.cleaned_data["group"]
        with reporting_to(form):
            hand_over_game(viewer, found, group)
            done = _("%(group)s now looks after %(game)s.") % {"group": group, "game": found}
            messages.success(request, done)
            return redirect("site-games")
    return render(request, "accounts/curator.html", {"form": form, "game": found})


@signed_in
def owner(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    access.require_administrator(viewer)
    form = OwnerForm(posted(request))
    if form.is_valid():
        person = form.cleaned_data["person"]
        with reporting_to(form):
            administration.appoint_owner(viewer, group, person)
            messages.success(request, _("%s now owns this group.") % person)
            return redirect(group)
    context = {
        "form": form,
        "heading": _("Give this group an owner"),
        "intro": _("They will be able to edit its rules, read its private text and invite others."),
        "submit": _("Make them its owner"),
        "back": group,
    }
    return render(request, "forms/page.html", context)
