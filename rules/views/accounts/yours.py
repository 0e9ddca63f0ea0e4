"""A person's own groups and account."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.people import accounts
from rules.forms.accounts import ConfirmedForm, DetailsForm
from rules.forms.base import reporting_to
from rules.queries import groups, people
from rules.queries.personal_data import personal_data
from rules.views.accounts.adapter import SIGNED_OUT
from rules.views.limits import ACCOUNT_DETAILS
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in


@signed_in
def home(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {
        "memberships": groups.memberships_of(viewer),
        "sheets": groups.sheets_of(viewer, viewer.roles),
        "games": groups.curated_by(viewer.roles),
        "is_administrator": viewer.is_administrator,
    }
    return render(request, "accounts/yours.html", context)


@signed_in
@limited(ACCOUNT_DETAILS)
def details(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    user = access.require_account(viewer)
    form = DetailsForm(user, posted(request))
    if form.is_valid():
        with reporting_to(form):
            accounts.change_details(viewer, form.cleaned_data["name"], form.cleaned_data["email"])
            messages.success(request, _("Your details are saved."))
            if settings.EMAIL_HOST:
                for address in EmailAddress.objects.filter(user=user, verified=False):
                    address.send_confirmation(request)
            return redirect("yours")
    return render(request, "accounts/details.html", {"form": form})


@signed_in
def download(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return JsonResponse(
        personal_data(viewer),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="errata-my-data.json"'},
    )


@signed_in
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    user = access.require_account(viewer)
    form = ConfirmedForm(user, posted(request))
    if form.is_valid():
        with reporting_to(form):
            accounts.delete_account(viewer)
            logout(request)
            messages.success(request, _("Your account is deleted."), extra_tags=SIGNED_OUT)
            return redirect("home")
    context = {
        "form": form,
        "to_hand_over": groups.depending_on(user),
        "is_last_administrator": list(people.administrators()[:2]) == [user],
    }
    return render(request, "accounts/delete.html", context)
