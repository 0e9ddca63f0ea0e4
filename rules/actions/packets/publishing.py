"""Publishing a packet: its rules are resolved once and kept for ever."""

import json
from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.checks import quote
from rules.actions.following.news import announce_version
from rules.actions.games import get_or_create_game, get_or_create_group
from rules.actions.packets.appending import (
    append_version,
    freeze_rules,
    hold_last_version,
    index_entries,
    show_pictures,
)
from rules.actions.packets.drafts import hold_plan
from rules.actions.packets.starting import free_code
from rules.actions.pictures.storing import Album
from rules.actions.search import index_version
from rules.errors import InputError
from rules.models import Game, Group, Packet, PacketVersion
from rules.publishing.codes import stored_code
from rules.publishing.plans import Plan, revised
from rules.publishing.proofs import Proof
from rules.queries.values import SheetInfo


def publish_packet(actor: Viewer, plan: Plan, *, code: str | None = None) -> PacketVersion:
    """Publish a new packet, or the next version of the one with this code."""
    return publish_plan(actor, plan, code=code)[1]


@transaction.atomic
def publish_plan(
    actor: Viewer, plan: Plan, *, code: str | None = None
) -> tuple[Proof, PacketVersion]:
    """The same, with the proof that was published. The plan becomes the packet's draft."""
    game, group = _game_and_group(actor, plan)
    access.require_editor(actor, group)
    # The game's lock keeps its text still while we read it. The packet's gives out numbers.
    game.raise_counter()
    packet = _new_packet(game, group) if code is None else _existing_packet(code, game, group)
    hold_last_version(packet)
    Album(actor).show([json.dumps(plan.as_file())], packet=packet)
    proof = Proof(packet, plan)
    _refuse_unconfirmed(proof)
    return proof, _publish(actor, proof)


@transaction.atomic
def publish_draft(
    actor: Viewer,
    packet: Packet,
    *,
    seal: str,
    reveal: Collection[str] = (),
    share_rulings: bool = False,
) -> tuple[PacketVersion, bool]:
    """Publish what the check with this `seal` showed. Returns the version, and whether it is new.

    A repeat, such as the second half of a double click, gives the last version.
    """
    access.require_editor(actor, packet.group)
    packet.game.raise_counter()
    plan = revised(hold_plan(actor, packet), reveal=sorted(reveal))
    last = hold_last_version(packet)
    proof = Proof(packet, plan, share_rulings=share_rulings)
    if last and proof.is_repeat and proof.plan.visibility == packet.visibility:
        return last, False
    if proof.seal != seal:
        raise InputError(
            _(
                "The packet or its rules changed while you were checking it, so nothing was "
                "published. Here is the check again."
            )
        )
    if proof.open_clashes:
        raise InputError(_("Settle each clash first: switch one side off, or keep both."))
    if unrevealed := _unrevealed(proof):
        message = _("“%s” is private. Tick its box to publish its entries, or leave it out.")
        raise InputError(message % "”, “".join(sheet.title for sheet in unrevealed))
    if last and proof.is_repeat:
        _keep_plan(proof)
        return last, False
    return _publish(actor, proof), True


def _publish(actor: Viewer, proof: Proof) -> PacketVersion:
    snapshot, pictures = proof.snapshot, proof.pictures
    _keep_plan(proof)
    version = append_version(proof.packet, proof.audience, snapshot, proof.packet.plan)
    freeze_rules(version, proof.stored)
    index_entries(version, proof.rules)
    show_pictures(version, pictures)
    index_version(version, proof.rules, snapshot.books)
    announce_version(actor, version)
    return version


def _keep_plan(proof: Proof) -> None:
    """Leave to clash is pinned to today's wordings, so that it can't cover tomorrow's."""
    confirmed = [clash.confirmation for clash in proof.clashes]
    plan, packet = revised(proof.plan, confirm_clashes=False, confirmed=confirmed), proof.packet
    packet.plan, packet.visibility = plan.as_file(), plan.visibility or packet.visibility
    packet.save(update_fields=["plan", "visibility"])


def _unrevealed(proof: Proof) -> list[SheetInfo]:
    revealed = {slug.lower() for slug in proof.plan.reveal}
    return [sheet for sheet in proof.private_sheets if sheet.slug not in revealed]


def _refuse_unconfirmed(proof: Proof) -> None:
    if unrevealed := _unrevealed(proof):
        message = _(
            "The sheet “%s” is private, and anyone with the code can read this packet. Add it to "
            "“reveal” to publish its entries, set “visibility” to “members”, or leave it out."
        )
        raise InputError("\n".join(message % sheet.slug for sheet in unrevealed))
    if proof.open_clashes:
        advice = _(
            "Some changes clash. Put one of each pair in “off”. To let the later one hold, put "
            "the pair in “confirmed”, or set “confirm_clashes” to true."
        )
        raise InputError("\n- ".join([advice, *map(str, proof.open_clashes)]))


def _game_and_group(actor: Viewer, plan: Plan) -> tuple[Game, Group]:
    if actor.is_operator:
        return get_or_create_game(plan.game), get_or_create_group(plan.group)
    if (game := Game.objects.filter(slug=plan.game).first()) is None:
        raise InputError(_("There is no game “%s”. Check its spelling.") % plan.game)
    if (group := Group.objects.filter(slug=plan.group).first()) is None:
        raise InputError(_("There is no group “%s”. Check its spelling.") % plan.group)
    return game, group


def _new_packet(game: Game, group: Group) -> Packet:
    return Packet.objects.create(game=game, group=group, code=free_code(), plan={})


def _existing_packet(code: str, game: Game, group: Group) -> Packet:
    packet = group.packets.filter(game=game, code=stored_code(code)).first()
    if packet is None:
        message = _(
            "The group “%(group)s” has no packet “%(code)s” for the game “%(game)s”. A new version "
            "keeps its packet's game and group. Check the code, or leave it out for a new packet."
        )
        raise InputError(message % {"group": group.slug, "code": quote(code), "game": game.slug})
    packet.game = game
    return packet
