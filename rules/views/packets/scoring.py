"""An event's scoring: the organiser's form, and the players' calculator."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.packets.drafts import hold_plan, save_plan
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.packets.calculator import CalculatorForm
from rules.forms.packets.offers import Proposal, pasted_offer
from rules.forms.packets.scoring import ScoringForm
from rules.models import Packet
from rules.publishing.plans import plan_of
from rules.publishing.scoring.offers import offers_for
from rules.publishing.starting import group_choices, ruleset_of
from rules.views.desk import Desk
from rules.views.packets.assembling.preview import preview_view
from rules.views.packets.lookups import editable_packet
from rules.views.packets.reading import packet_view
from rules.views.writing import signed_in

_NOT_VALUES = ("csrfmiddlewaretoken", "pasted")


@signed_in
def edit(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    if request.method != "POST":
        return _opening_page(request, packet)
    if request.POST.get("pasted", "").strip() or request.POST.keys() & {"more", "read"}:
        return _unsaved_page(request, packet)
    with transaction.atomic():
        form = ScoringForm(request.POST, hold_plan(viewer, packet).scoring)
        if form.is_valid():
            with reporting_to(form):
                save_plan(viewer, packet, **form.changes())
                messages.success(request, _("Saved."))
                return redirect("packet-edit", packet.code)
    return _page(request, packet, form)


def _opening_page(request: HttpRequest, packet: Packet) -> HttpResponse:
    plan = plan_of(packet)
    form = ScoringForm(None, plan.scoring)
    offers = offers_for(plan, group_choices(packet.game, packet.group, ruleset_of(plan)))
    return _page(request, packet, form, proposals=[Proposal(each, form.initial) for each in offers])


def _unsaved_page(request: HttpRequest, packet: Packet) -> HttpResponse:
    """The form as it was typed, with more rows or with a pasted table read into it."""
    typed = {name: request.POST[name] for name in request.POST if name not in _NOT_VALUES}
    pasted = request.POST.get("pasted", "")
    context: dict[str, Any] = {"pasted": pasted}
    if "more" not in typed:
        try:
            proposal = Proposal(pasted_offer(pasted), typed)
        except InputError as error:
            context["paste_fault"] = error
        else:
            typed, context = proposal.suggested_values, {"read": proposal}
    form = ScoringForm(None, plan_of(packet).scoring)
    form.show(typed)
    return _page(request, packet, form, **context)


def _page(request: HttpRequest, packet: Packet, form: ScoringForm, **context: Any) -> HttpResponse:
    return render(request, "packets/scoring/edit.html", {"packet": packet, "form": form, **context})


def calculator_page(desk: Desk) -> HttpResponse:
    assert desk.frame
    if (scoring := desk.frame["packet"].scoring) is None:
        raise Http404
    calculator = CalculatorForm(scoring, desk.request.GET)
    return desk.render("packets/scoring/score.html", {"scoring": scoring, "calculator": calculator})


calculator = packet_view(calculator_page)
calculator_preview = preview_view(calculator_page)
