"""The check that ends in Publish, and who may read a published packet."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from rules.access import PUBLIC, Viewer
from rules.actions.packets.drafts import save_plan
from rules.actions.packets.publishing import publish_draft
from rules.actions.packets.settling import change_visibility, confirm_clash, switch_off
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.packets.publishing import AUDIENCES, DecisionForm, PublishForm, VisibilityForm
from rules.models import Packet
from rules.models.packets import Visibility
from rules.publishing.checking import Check
from rules.publishing.plans import plan_of
from rules.publishing.proofs import Proof
from rules.publishing.versions import find_version
from rules.views.packets.lookups import editable_packet
from rules.views.writing import posted, signed_in

_RULES_SHOWN = 30


@signed_in
def publish(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    if request.method != "POST":
        return _check_page(request, packet)
    form = PublishForm(request.POST) if "seal" in request.POST else DecisionForm(request.POST)
    if form.is_valid():
        with reporting_to(form):
            act = _publish if isinstance(form, PublishForm) else _decide
            return act(request, viewer, packet, form.cleaned_data)
    # A refusal was rolled back, and may have been over somebody else's save.
    return _check_page(request, editable_packet(viewer, code), form)


def _publish(
    request: HttpRequest, viewer: Viewer, packet: Packet, answers: dict[str, Any]
) -> HttpResponse:
    version, is_new = publish_draft(viewer, packet, **answers)
    if is_new:
        message = _("Version %d is published.")
    else:
        message = _("Version %d is published, and nothing has changed since.")
    messages.success(request, message % version.number)
    return redirect("packet-edit", packet.code)


def _decide(
    request: HttpRequest, viewer: Viewer, packet: Packet, answers: dict[str, Any]
) -> HttpResponse:
    if answers["visibility"]:
        save_plan(viewer, packet, visibility=answers["visibility"])
    elif answers["off"]:
        switch_off(viewer, packet, answers["off"])
    elif answers["confirm"]:
        confirm_clash(viewer, packet, answers["confirm"].split())
    place = "readers" if answers["visibility"] else "findings"
    return redirect(f"{reverse('packet-publish', args=[packet.code])}#{place}")


def _check_page(
    request: HttpRequest, packet: Packet, form: forms.Form | None = None
) -> HttpResponse:
    plan = plan_of(packet)
    context: dict[str, object] = {
        "packet": packet,
        "form": form,
        "audiences": AUDIENCES.items(),
        "visibility": plan.visibility or packet.visibility,
        "rules_shown": _RULES_SHOWN,
    }
    try:
        proof = Proof(packet, plan)
    except InputError as error:
        context["faults"] = str(error).splitlines()
    else:
        context |= {"proof": proof, "check": Check(proof)}
    return render(request, "packets/check.html", context)


@signed_in
def readers(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    if (last := find_version(viewer, code)) is None:
        return redirect("packet-publish", packet.code)
    form = VisibilityForm(posted(request), initial={"visibility": packet.visibility})
    if form.is_valid():
        with reporting_to(form):
            change_visibility(viewer, packet, Visibility(form.cleaned_data["visibility"]))
            if (shown := find_version(PUBLIC, code)) and shown != last:
                message = _("Saved. The public reads version %d. Later ones are for members.")
                messages.success(request, message % shown.number)
            else:
                messages.success(request, _("Saved."))
            return redirect("packet-edit", packet.code)
    context = {"packet": packet, "form": form, "audiences": AUDIENCES.items(), "last": last}
    return render(request, "packets/readers.html", context)
