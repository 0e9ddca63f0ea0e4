"""Publishing a packet: its rules are resolved once and kept for ever."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from rules import access
from rules.access import PUBLIC, Viewer
from rules.actions.checks import quote
from rules.actions.games import get_or_create_game, get_or_create_group
from rules.actions.pictures import Album
from rules.actions.search import index_version
from rules.errors import InputError
from rules.models import FrozenRule, Game, Group, Packet, PacketVersion, VersionRule
from rules.models.packets import Audience
from rules.publishing.codes import new_code, stored_code
from rules.publishing.plans import Plan
from rules.publishing.preparing import clashes, packet_reading, take_snapshot
from rules.publishing.snapshots import FORMAT, Snapshot, digest_of, dump_rule, dump_snapshot
from rules.queries.reading import Reading
from rules.queries.values import RuleInForce
from rules.text.icons import icon_names

_BATCH = 500


@transaction.atomic
def publish_packet(actor: Viewer, plan: Plan, *, code: str | None = None) -> PacketVersion:
    """Publish a new packet, or the next version of the one with this code."""
    game, group = _game_and_group(actor, plan)
    access.require_editor(actor, group)
    # The game's lock keeps its text still while we read it, and gives out numbers in turn.
    game.raise_counter()
    packet = _new_packet(game, group) if code is None else _existing_packet(code, game, group)
    reading = packet_reading(plan, game, group)
    snapshot = take_snapshot(plan, group, reading)
    rules = reading.rules(node.key for node in snapshot.outline)
    if not plan.confirm_clashes:
        _refuse_clashes(rules)
    stored = {rule.node.key: dump_rule(rule) for rule in rules}
    snapshot = _with_icons(snapshot, stored, reading)
    packet.plan = plan.as_file()
    packet.visibility = plan.visibility or packet.visibility
    packet.save()
    version = packet.versions.create(
        number=packet.versions.aggregate(last=Max("number", default=0))["last"] + 1,
        audience=Audience.PUBLIC,
        title=plan.title,
        date=plan.date,
        snapshot_format=FORMAT,
        snapshot=dump_snapshot(snapshot),
    )
    _freeze(version, stored)
    texts = map(json.dumps, [version.snapshot, *stored.values()])
    Album(PUBLIC).show(texts, version=version)
    index_version(version, rules, snapshot.books)
    return version


def _game_and_group(actor: Viewer, plan: Plan) -> tuple[Game, Group]:
    if actor.is_operator:
        return get_or_create_game(plan.game), get_or_create_group(plan.group)
    if (game := Game.objects.filter(slug=plan.game).first()) is None:
        raise InputError(_("There is no game “%s”. Check its spelling.") % plan.game)
    if (group := Group.objects.filter(slug=plan.group).first()) is None:
        raise InputError(_("There is no group “%s”. Check its spelling.") % plan.group)
    return game, group


def _new_packet(game: Game, group: Group) -> Packet:
    while Packet.objects.filter(code=(code := new_code())).exists():
        continue
    return Packet(game=game, group=group, code=code)


def _existing_packet(code: str, game: Game, group: Group) -> Packet:
    packet = group.packets.filter(game=game, code=stored_code(code)).first()
    if packet is None:
        message = _(
            "The group “%(group)s” has no packet “%(code)s” for the game “%(game)s”. A new version "
            "keeps its packet's game and group. Check the code, or leave it out for a new packet."
        )
        raise InputError(message % {"group": group.slug, "code": quote(code), "game": game.slug})
    return packet


def _refuse_clashes(rules: Iterable[RuleInForce]) -> None:
    if found := clashes(rules):
        advice = _(
            "Some changes clash. Put one of each pair in “off”, or set “confirm_clashes” to true "
            "to let the later one hold."
        )
        raise InputError("\n- ".join([advice, *found]))


def _with_icons(snapshot: Snapshot, stored: Mapping[int, Any], reading: Reading) -> Snapshot:
    names = icon_names(json.dumps([dump_snapshot(snapshot), stored], ensure_ascii=False))
    icons = {name: icon for name in sorted(names) if (icon := reading.icon(name))}
    return replace(snapshot, icons=icons)


def _freeze(version: PacketVersion, stored: Mapping[int, dict[str, Any]]) -> None:
    digests = {key: digest_of(content) for key, content in stored.items()}
    contents = {digests[key]: content for key, content in stored.items()}
    # In one order, so that two publishers who share rules can't deadlock.
    rows = (FrozenRule(digest=digest, content=contents[digest]) for digest in sorted(contents))
    FrozenRule.objects.bulk_create(rows, batch_size=_BATCH, ignore_conflicts=True)
    frozen = FrozenRule.objects.defer("content").in_bulk(contents, field_name="digest")
    VersionRule.objects.bulk_create(
        (VersionRule(version=version, key=key, frozen=frozen[d]) for key, d in digests.items()),
        batch_size=_BATCH,
    )
