"""The organiser's home for a packet."""

from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules.access import Viewer
from rules.actions.packets.drafts import delete_draft
from rules.forms.base import reporting_to
from rules.publishing.editions import draft_upgrades
from rules.publishing.plans import plan_of
from rules.publishing.starting import group_choices, ruleset_of
from rules.publishing.versions import find_version
from rules.queries.choices import Choices
from rules.queries.panel import panel
from rules.queries.values import SheetInfo
from rules.views.packets.lookups import editable_packet
from rules.views.writing import posted, signed_in


@dataclass(frozen=True)
class SheetSummary:
    """`mods` are the titles and labels of those that are on."""

    sheet: SheetInfo
    entries_on: int
    entries: int
    mods: list[tuple[str, str]]


def rules_summary(choices: Choices, labels: Mapping[str, str]) -> list[SheetSummary]:
    summaries = []
    for each in panel(choices):
        entries = choices.board.members.get(each.sheet.slug, ())
        on = sum(entry.slug in choices.board.on for entry in entries)
        if on or each.control.is_on:
            mods = [(mod.title, labels.get(mod.slug, "")) for mod in each.mods if mod.is_on]
            count = sum(not entry.is_retired for entry in entries)
            summaries.append(SheetSummary(each.sheet, on, count, mods))
    return summaries


@require_safe
@signed_in
def home(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    plan = plan_of(packet)
    choices = group_choices(packet.game, packet.group, ruleset_of(plan))
    context = {
        "packet": packet,
        "plan": plan,
        "version": find_version(viewer, code),
        "rules": rules_summary(choices, plan.labels),
        "upgrades": draft_upgrades(packet, plan, choices),
    }
    return render(request, "packets/assembling/home.html", context)


@signed_in
def delete(request: HttpRequest, viewer: Viewer, code: str) -> HttpResponse:
    packet = editable_packet(viewer, code)
    form = forms.Form(posted(request))
    if form.is_valid():
        with reporting_to(form):
            delete_draft(viewer, packet)
            messages.success(request, _("The draft is deleted."))
            return redirect(packet.group)
    return render(request, "packets/assembling/delete.html", {"packet": packet, "form": form})
