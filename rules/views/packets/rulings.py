"""The organiser's page on the day: add a ruling, withdraw one, or copy one to a sheet."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.packets.ruling_copies import copy_ruling
from rules.actions.packets.rulings import add_ruling, withdraw_ruling
from rules.forms.base import reporting_to
from rules.forms.packets.rulings import (
    MOST_SUGGESTIONS,
    NO_RULE,
    RulingCopyForm,
    RulingForm,
    WithdrawalForm,
)
from rules.models import Packet, RulingRecord, Sheet
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import find_version
from rules.queries.authoring.originals import sheets_to_copy_into
from rules.queries.rulings import copies_of_rulings, open_rules
from rules.queries.vocabulary import place
from rules.text.contents import Node
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.packets.lookups import editable_packet
from rules.views.writing import signed_in


@signed_in
def ruling(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    if (last := find_version(viewer, code)) is None:
        messages.info(request, _("Publish this packet first. A ruling is added to a version."))
        return redirect("packet-publish", packet.code)
    reading = FrozenReading(last)
    form = RulingForm(None, reading, request.GET.get("rule", ""))
    sent: forms.Form | None = None
    if "withdraw" in request.POST:
        sent, act = WithdrawalForm(request.POST), _withdraw
    elif "keep" in request.POST:
        sent, act = RulingCopyForm(request.POST, _sheets(viewer, packet)), _copy
    elif request.method == "POST":
        sent = form = RulingForm(request.POST, reading)
        if "author" in request.POST:
            return _from_outbox(request, viewer, packet, form)
        act = _add
    if sent and sent.is_valid():
        with reporting_to(sent):
            act(request, viewer, packet, sent)
            return redirect("packet-ruling", packet.code)
    context = _published(request, viewer, packet, reading) | {
        "form": form,
        "sent": sent,
        "rules": [_choice(reading, node) for node in open_rules(reading)],
        "suggestions": [_choice(reading, node) for node in form.suggestions],
        "most_suggestions": MOST_SUGGESTIONS,
        "no_rule": NO_RULE,
    }
    return render(request, "packets/rulings/form.html", context)


def _add(request: HttpRequest, viewer: Viewer, packet: Packet, form: Any) -> None:
    messages.success(request, _receipt(add_ruling(viewer, packet, form.decision())))


def _withdraw(request: HttpRequest, viewer: Viewer, packet: Packet, form: Any) -> None:
    number = form.cleaned_data["withdraw"]
    if version := withdraw_ruling(viewer, packet, number):
        message = _("Ruling %(number)d is withdrawn, in version %(version)d.")
        messages.success(request, message % {"number": number, "version": version.number})
    else:
        messages.info(request, _("The last version doesn't have ruling %d.") % number)


def _copy(request: HttpRequest, viewer: Viewer, packet: Packet, form: Any) -> None:
    number = form.cleaned_data["keep"]
    saved = copy_ruling(viewer, packet, number, form.cleaned_data["sheet"])
    message = _("Ruling %(number)d is copied to “%(sheet)s”.")
    messages.success(request, message % {"number": number, "sheet": saved.entry.sheet.title})
    for warning in saved.warnings:
        messages.warning(request, warning)


def _from_outbox(
    request: HttpRequest, viewer: Viewer, packet: Packet, form: RulingForm
) -> HttpResponse:
    """Answers static/js/rulings/outbox.js. A ruling waits for whoever made it to sign in."""
    if request.POST["author"] != str(request.user.pk):
        return HttpResponse(status=401)
    record = None
    if form.is_valid():
        with reporting_to(form):
            record = add_ruling(viewer, packet, form.decision())
    last = find_version(viewer, packet.code)
    if not (record and last):
        problems = (str(error) for errors in form.errors.values() for error in errors)
        refusal = {"message": " ".join(problems), "audience": last and last.readers}
        return JsonResponse(refusal, status=400)
    context = _published(request, viewer, packet, FrozenReading(last))
    published = render_to_string("packets/rulings/_published.html", context, request)
    return JsonResponse({"message": _receipt(record), "published": published})


def _receipt(record: RulingRecord) -> str:
    message = _("Ruling %(number)d is published, in version %(version)d.")
    return message % {"number": record.number, "version": record.version.number}


def _published(
    request: HttpRequest, viewer: Viewer, packet: Packet, reading: FrozenReading
) -> dict[str, Any]:
    # Links name the version: this phone's saved copy of the packet may be a ruling behind.
    links = Links(reading.version.get_absolute_url())
    copies = copies_of_rulings(viewer, packet)
    return {
        "packet": packet,
        "last": reading.version,
        "desk": Desk(request, reading.version.title, reading, links),
        "published": [(each, copies.get(each.number)) for each in reversed(reading.rulings)],
        "sheets": _sheets(viewer, packet),
    }


def _sheets(viewer: Viewer, packet: Packet) -> list[Sheet]:
    return list(sheets_to_copy_into(viewer, packet.game).filter(group=packet.group))


def _choice(reading: FrozenReading, node: Node) -> tuple[str, str, str]:
    """A rule's slug and name, and what tells it from its namesakes."""
    parent = reading.contents.get(node.parent)
    where = [parent.name if parent else "", place(node)]
    return node.slug, node.label, " · ".join(filter(None, where))
