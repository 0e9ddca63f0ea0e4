"""Making, cancelling and following invitation links."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rules.access import Viewer
from rules.actions.people import invitations
from rules.forms.base import reporting_to
from rules.forms.groups import InvitationForm
from rules.queries.groups import invitations_to, live_invitations
from rules.views.accounts.groups import owned_group
from rules.views.addresses import full_url, links_are_local
from rules.views.requests import viewer_of
from rules.views.writing import posted, signed_in


@signed_in
def invite(request: HttpRequest, viewer: Viewer, slug: str) -> HttpResponse:
    group = owned_group(viewer, slug)
    form = InvitationForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            lifetime = timedelta(days=form.cleaned_data["days"])
            invitations.invite(viewer, group, form.cleaned_data["role"], lifetime)
            messages.success(request, _("Your link is ready. Copy it and send it."))
            return redirect("group-invite", slug)
    links = [
        (each, full_url(request, each.get_absolute_url())) for each in invitations_to(viewer, group)
    ]
    context = {
        "form": form,
        "group": group,
        "links": links,
        "are_local": links_are_local(request),
        "signup": settings.ERRATA_SIGNUP,
    }
    return render(request, "groups/invite.html", context)


@signed_in
@require_POST
def revoke(request: HttpRequest, viewer: Viewer, slug: str, number: int) -> HttpResponse:
    invitations.revoke(viewer, owned_group(viewer, slug), number)
    messages.success(request, _("That link no longer works."))
    return redirect("group-invite", slug)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = live_invitations().filter(token=token).first()
    if invitation is None:
        return render(request, "groups/invitation_ended.html", status=404)
    viewer = viewer_of(request)
    form = Form(request.POST if request.method == "POST" and viewer.user else None)
    if form.is_valid():
        with reporting_to(form):
            group = invitations.accept(viewer, invitation).group
            messages.success(request, _("You are in %s.") % group)
            return redirect(group)
    context = {
        "form": form,
        "invitation": invitation,
        "group": invitation.group,
        "is_member": viewer.belongs_to(invitation.group_id),
        "signup": settings.ERRATA_SIGNUP,
    }
    return render(request, "groups/join.html", context)
