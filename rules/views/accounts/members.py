"""Who is in a group: roles, removing and leaving."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.people import members
from rules.forms.base import reporting_to
from rules.forms.groups import RoleForm
from rules.models import Group, Membership
from rules.queries.groups import is_last_owner, members_of
from rules.views.accounts.groups import owned_group
from rules.views.writing import posted, signed_in


@signed_in
def role(request: HttpRequest, viewer: Viewer, slug: str, number: int) -> HttpResponse:
    member = _managed_member(viewer, slug, number)
    form = RoleForm(posted(request), initial={"role": member.role})
    if form.is_valid():
        with reporting_to(form):
            members.change_role(viewer, member, form.cleaned_data["role"])
            messages.success(request, _("The role of %s is saved.") % member.user)
            return redirect(member.group)
    return render(request, "groups/role.html", {"form": form, "member": member})


@signed_in
def remove(request: HttpRequest, viewer: Viewer, slug: str, number: int) -> HttpResponse:
    member = _managed_member(viewer, slug, number)
    form = Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            members.remove_member(viewer, member)
            messages.success(request, _("%s is no longer in the group.") % member.user)
            return redirect(member.group)
    return render(request, "groups/remove.html", {"form": form, "member": member})


@signed_in
def leave(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    access.require_member(viewer, group)
    form = Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            members.leave_group(viewer, group)
            messages.success(request, _("You have left %s.") % group)
            return redirect("yours")
    must_stay = is_last_owner(access.require_account(viewer), group)
    context = {"form": form, "group": group, "must_stay": must_stay}
    return render(request, "groups/leave.html", context)


def _managed_member(viewer: Viewer, slug: str, number: int) -> Membership:
    return get_object_or_404(members_of(viewer, owned_group(viewer, slug)), pk=number)
