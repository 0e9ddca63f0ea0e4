"""Starting a packet: from a ruleset, from nothing, or from another packet."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules import access
from rules.access import PUBLIC, Viewer
from rules.actions.packets.starting import start_packet
from rules.forms.base import reporting_to
from rules.forms.packets.assembling import StartForm
from rules.models import Game, Packet
from rules.publishing.editions import upgrades
from rules.publishing.frozen import FrozenReading
from rules.publishing.plans import plan_of
from rules.publishing.starting import Start, dead_names, from_plan, from_snapshot, group_choices
from rules.publishing.versions import find_version, listed_versions
from rules.queries.authoring.imports import games_theirs_first
from rules.queries.choices import Choices
from rules.queries.organising import organised_packets
from rules.views.limits import STARTING
from rules.views.packets.assembling.home import rules_summary
from rules.views.packets.lookups import known_packet
from rules.views.requests import wants_fragment
from rules.views.rulesets import game_or_404, ruleset_in
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in

_MOST_OFFERED = 8


def new(request: HttpRequest) -> HttpResponse:
    """Most who come here signed out have no account yet, so they are offered one first."""
    is_visiting = request.method == "GET" and not request.user.is_authenticated
    if is_visiting and not wants_fragment(request) and get_adapter().is_open_for_signup(request):
        return redirect_to_login(request.get_full_path(), "account_signup")
    return _new(request)


@signed_in
@limited(STARTING)
def _new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked = {name: value.replace("\0", "") for name, value in request.GET.dict().items()}
    if code := asked.get("from"):
        start = _copy_of(viewer, code)
    elif game := asked.get("game"):
        start = Start(game_or_404(game), ruleset_in(request.GET), {})
    else:
        context = {"games": games_theirs_first(viewer), **_to_copy(viewer)}
        return render(request, "packets/assembling/which.html", context)
    initial = start.fields | {"group": asked.get("group")}
    choices = Choices(viewer, start.game, start.ruleset)
    is_for_members = start.fields.get("visibility") == "members"
    newer = upgrades(choices, is_for_members=is_for_members) if start.source else []
    form = StartForm(posted(request), viewer=viewer, initial=initial, upgrades=newer)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            actor, group = form.acting_group()
            start = form.upgraded(start)
            packet = start_packet(actor, group, start, **form.details())
            _announce(request, packet, start)
            return redirect("packet-edit", packet.code)
    page = {
        "form": form,
        "start": start,
        "rules": rules_summary(choices, start.fields.get("labels", {})),
        "notices": choices.notices(),
        "heading": _("Make a packet"),
        "submit": _("Make the packet"),
        "back": start.game,
    }
    others = {} if start.source or choices.ruleset.query else _to_copy(viewer, start.game)
    return render(request, "packets/assembling/new.html", page | others)


def _copy_of(viewer: Viewer, code: str) -> Start:
    packet = known_packet(viewer, code)
    if not access.may_edit(viewer, packet.group_id) and (version := find_version(PUBLIC, code)):
        return from_snapshot(packet.game, FrozenReading(version).snapshot)
    access.require_editor(viewer, packet.group)
    plan = plan_of(packet)
    return from_plan(packet.game, plan.model_copy(update={"visibility": packet.visibility}))


def _to_copy(viewer: Viewer, game: Game | None = None) -> dict[str, object]:
    own = organised_packets(viewer)
    public = listed_versions(game).exclude(packet__in=own.values("pk"))
    own = own.filter(game=game) if game else own
    return {"own": own[:_MOST_OFFERED], "public": public[:_MOST_OFFERED]}


def _announce(request: HttpRequest, packet: Packet, start: Start) -> None:
    messages.success(request, _("Your draft is saved. Only your group's editors see it."))
    kept = group_choices(packet.game, packet.group, start.ruleset)
    if dead_names(kept) or len(kept.asked.editions) < len(start.ruleset.editions):
        message = _(
            "Some of the rules that you started from are drafts, gone, or private to another "
            "group, so they are left out. Check the packet's rules."
        )
        messages.warning(request, message)
