"""A group's page, and starting or renaming one."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.entries.reviews import set_approvals
from rules.actions.people.groups import create_group, describe_group
from rules.forms.base import reporting_to
from rules.forms.groups import GroupForm, NewGroupForm
from rules.models import Group
from rules.publishing.versions import listed_versions
from rules.queries import groups
from rules.views.limits import STARTING
from rules.views.requests import viewer_of
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in


def page(request: HttpRequest, slug: str) -> HttpResponse:
    group, viewer = get_object_or_404(Group, slug=slug), viewer_of(request)
    context = {
        "group": group,
        "games": groups.curated_by([group.pk]),
        "sheets": groups.sheets_of(viewer, [group.pk]),
        "versions": listed_versions(viewer=viewer).filter(packet__group=group),
        "members": groups.members_of(viewer, group),
        "may_edit": access.may_edit(viewer, group.pk),
        "may_manage": access.may_manage(viewer, group.pk),
        "may_appoint": access.may_appoint_owner(viewer, group),
    }
    return render(request, "groups/group.html", context)


@signed_in
@limited(STARTING)
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = NewGroupForm(posted(request))
    if form.is_valid():
        with reporting_to(form, "name"):
            group = create_group(viewer, form.cleaned_data["name"])
            messages.success(request, _("You have started %s.") % group)
            return redirect(group)
    context = {
        "form": form,
        "heading": _("Start a group"),
        "intro": _("House rules are credited to a group. It can be a club, or only you."),
        "submit": _("Start the group"),
    }
    return render(request, "forms/page.html", context)


@signed_in
def edit(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = owned_group(viewer, slug)
    form = GroupForm(posted(request), group)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            typed = form.cleaned_data
            describe_group(viewer, group, typed["name"], typed["about"])
            if typed.get("approvals_needed") is not None:
                set_approvals(viewer, group, typed["approvals_needed"])
            messages.success(request, _("The group's page is saved."))
            return redirect(group)
    context = {"form": form, "heading": _("Name and about"), "submit": _("Save"), "back": group}
    return render(request, "forms/page.html", context)


def owned_group(viewer: Viewer, slug: str) -> Group:
    group = get_object_or_404(Group, slug=slug)
    access.require_owner(viewer, group)
    return group
