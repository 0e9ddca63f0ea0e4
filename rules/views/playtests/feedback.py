"""Feedback on an event: the players' form, and the group's summary."""

import datetime
import hashlib
from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from rules import access
from rules.access import Viewer
from rules.actions.playtests.feedback import (
    TooManyError,
    discard_feedback,
    give_feedback,
    set_feedback,
)
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.playtests import FeedbackForm
from rules.models import Packet, PacketVersion
from rules.models.base import new_token
from rules.publishing.feedback import feedback_from, feedback_on, house_rules, outcomes_of
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import find_version
from rules.views.addresses import full_url
from rules.views.links import Links
from rules.views.packets.lookups import known_packet, version_or_404
from rules.views.requests import viewer_of
from rules.views.throttling import client_address
from rules.views.writing import posted, signed_in

_COOKIE = "feedback"
_COOKIE_AGE = datetime.timedelta(days=90)
_REMARKS_ON_A_PAGE = 100
_LONGEST_NUMBER = 18


@never_cache
def give(request: HttpRequest, code: str) -> HttpResponse:
    """The cookie goes out with the empty form, so a resend has it even if no reply got through."""
    version = version_or_404(viewer_of(request), code)
    token = request.COOKIES.get(_COOKIE) or new_token()
    sender = hashlib.sha256(f"{version.packet.code} {token}".encode()).hexdigest()
    response = _answer(request, version, sender)
    if version.packet.takes_feedback and not request.COOKIES.get(_COOKIE):
        secure = request.is_secure()
        response.set_cookie(
            _COOKIE, token, _COOKIE_AGE, path="/p/", secure=secure, httponly=True, samesite="Lax"
        )
    response["X-Robots-Tag"] = "noindex"
    return response


def _answer(request: HttpRequest, version: PacketVersion, sender: str) -> HttpResponse:
    packet, reading, status = version.packet, FrozenReading(version), HTTPStatus.OK
    earlier = feedback_from(sender, packet)
    wishes, remark = earlier or ({}, "")
    form = FeedbackForm(posted(request), house_rules(reading), wishes, remark)
    if form.is_valid():
        wishes, remark = form.wishes(), form.cleaned_data["remark"]
        address = client_address(request)
        try:
            give_feedback(
                viewer_of(request), version, wishes, remark, sender=sender, address=address
            )
        except InputError as error:
            form.add_error(None, str(error))
            status = HTTPStatus.TOO_MANY_REQUESTS if isinstance(error, TooManyError) else status
        else:
            # Not to the front page: a saved copy of that would leave the message unshown.
            messages.success(request, _("Thank you. The organiser has your answers."))
            return redirect("packet-feedback", packet.code)
    context = {
        "packet": packet,
        "event": reading.snapshot,
        "links": Links(packet.get_absolute_url()),
        "form": form,
        "has_answered": earlier is not None,
    }
    return render(request, "playtests/feedback.html", context, status=status)


@signed_in
def summary(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = known_packet(viewer, code)
    replies = feedback_on(viewer, packet)
    form = forms.Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            messages.success(request, _decide(request, viewer, packet))
            return redirect("packet-replies", packet.code)
    version = find_version(viewer, code)
    remarks = Paginator(replies.exclude(remark=""), _REMARKS_ON_A_PAGE)
    context = {
        "packet": packet,
        "version": version,
        "form": form,
        "count": replies.count(),
        "outcomes": outcomes_of(viewer, FrozenReading(version)) if version else [],
        "page": remarks.get_page(request.GET.get("page")),
        "may_edit": access.may_edit(viewer, packet.group_id),
        "link": full_url(request, reverse("packet-feedback", args=[packet.code])),
    }
    return render(request, "playtests/replies.html", context)


def _decide(request: HttpRequest, viewer: Viewer, packet: Packet) -> str:
    """Does what the pressed button says, and gives the receipt."""
    match request.POST.get("do", "").split():
        case ["open"]:
            set_feedback(viewer, packet, is_open=True)
            return _("Feedback is open. The event's page now links to the form.")
        case ["close"]:
            set_feedback(viewer, packet, is_open=False)
            return _("Feedback is closed. The replies are kept.")
        case ["discard", "all"]:
            discard_feedback(viewer, packet)
            return _("All the replies are deleted.")
        case ["discard", number] if number.isdecimal() and len(number) < _LONGEST_NUMBER:
            discard_feedback(viewer, packet, int(number))
            return _("That reply is deleted, with its answers.")
    raise InputError(_("Use one of this page's buttons."))
