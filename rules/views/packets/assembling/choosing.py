"""A draft's editions, sheets and switches. Every tap is saved at once."""

from itertools import pairwise
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rules.access import Viewer
from rules.actions.packets.choosing import label_mod, turn_switch
from rules.forms.base import reporting_to
from rules.forms.packets.assembling import USUAL_LABELS, LabelForm
from rules.models import Packet
from rules.publishing.plans import plan_of
from rules.publishing.starting import dead_names, group_choices, ruleset_of
from rules.queries.panel import panel
from rules.views.links import Links
from rules.views.packets.lookups import editable_packet
from rules.views.requests import wants_fragment
from rules.views.writing import signed_in


@signed_in
def rules(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    form = LabelForm(request.POST if "mod" in request.POST else None)
    changed = None
    if "turn" in request.POST:
        turn_switch(viewer, packet, order := request.POST["turn"])
        changed = order.partition(":")[2]
    elif form.is_valid():
        with reporting_to(form):
            label_mod(viewer, packet, form.cleaned_data["mod"], form.chosen())
            changed = form.cleaned_data["mod"]
    if changed is not None and not wants_fragment(request):
        near = f"pick-{changed}" if changed.replace("-", "").isalnum() else None
        return redirect(reverse("packet-choices", args=[packet.code], fragment=near))
    template = "_rules.html" if wants_fragment(request) else "rules.html"
    return render(request, f"packets/assembling/{template}", _context(packet, form))


def _context(packet: Packet, form: LabelForm) -> dict[str, Any]:
    plan = plan_of(packet)
    choices = group_choices(packet.game, packet.group, ruleset_of(plan))
    order, named = choices.ruleset.sheets, dict(choices.asked.editions)
    typed = {form.data["mod"]: form.data.get("words", "")} if form.errors else {}
    sheets = panel(choices, is_whole=True)
    chosen = [each for each in sheets if each.sheet.is_official or each.sheet.slug in order]
    others = sheets[len(chosen) :]
    following = dict(pairwise(order))
    return {
        "packet": packet,
        "label_form": form,
        "links": Links.of(choices),
        "is_stale": bool(dead_names(choices)) or len(named) < len(plan.editions),
        "has_order": len(order) > 1,
        "chosen": [
            {
                "controls": each,
                "next": following.get(each.sheet.slug),
                "mods": [
                    (mod, label, typed.get(mod.slug, label))
                    for mod in each.mods
                    for label in [plan.labels.get(mod.slug, "")]
                ],
            }
            for each in chosen
        ],
        "own": [each for each in others if each.sheet.group_id == packet.group_id],
        "public": [each for each in others if each.sheet.group_id != packet.group_id],
        "books": [
            (book.cited, book.editions.values(), named.get(book.cited.code, ""))
            for book in choices.catalogue.books
            if len(book.editions) > 1 or book.cited.code in named
        ],
        "usual_labels": [str(label) for label in USUAL_LABELS],
    }
