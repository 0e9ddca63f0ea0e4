"""What a newer edition means for a packet's draft, and moving the draft to it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.packets.editions import move_draft
from rules.errors import InputError
from rules.publishing.editions import draft_upgrades
from rules.publishing.plans import plan_of
from rules.publishing.starting import group_choices, ruleset_of
from rules.queries.triage.reports import named_edition, ruleset_report
from rules.views.packets.lookups import editable_packet
from rules.views.triage.cases import Layout
from rules.views.triage.sheets import asked_edition
from rules.views.writing import signed_in


@signed_in
def edition(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    plan, game = plan_of(packet), packet.game
    choices = group_choices(game, packet.group, ruleset_of(plan))
    offers = draft_upgrades(packet, plan, choices)
    asked = asked_edition(request, viewer, game)
    if asked is None and offers:
        asked = named_edition(viewer, game, offers[0].name)
    if request.method == "POST":
        if asked is None:
            raise Http404
        try:
            move_draft(viewer, packet, asked)
        except InputError as error:
            messages.error(request, str(error))
            return redirect("packet-edition", packet.code)
        message = _("The draft is now on edition %s. Readers get it when you next publish.")
        messages.success(request, message % asked.label)
        return redirect("packet-edit", packet.code)
    offer = next((each for each in offers if asked and each.newer.edition_id == asked.pk), None)
    context = Layout(request, viewer, game, asked).context(ruleset_report(viewer, choices, asked))
    context |= {"packet": packet, "plan": plan, "offer": offer}
    return render(request, "triage/packet.html", context)
