"""Adding a version to a packet. Callers are in a transaction, and have checked permission."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import connection
from django.db.models import Max

from rules.actions.search import copy_index
from rules.actions.takedowns.refusing import refuse_if_down
from rules.models import FrozenRule, Packet, PacketVersion, PictureUse, VersionEntry, VersionRule
from rules.models.packets import Audience
from rules.publishing.snapshots import FORMAT, Snapshot, digest_of, dump_snapshot
from rules.publishing.versions import readers_of
from rules.queries.pictures import digests_in, visible_digests
from rules.queries.values import RuleInForce

_BATCH = 500


def hold_last_version(packet: Packet) -> PacketVersion | None:
    """The newest version, for any audience. It stays the newest until the transaction ends."""
    packet.refresh_from_db(fields=["visibility"], from_queryset=Packet.objects.select_for_update())
    refuse_if_down(packet)
    return packet.versions.order_by("-number").first()


def amend_version(last: PacketVersion, snapshot: Snapshot) -> PacketVersion:
    """The next version: the rules of `last`, from `hold_last_version`, under another snapshot.

    Nothing is resolved or indexed again.
    """
    # What is said while a packet is for members stays theirs, should it be opened again.
    version = append_version(last.packet, last.readers, snapshot, last.plan)
    _copy_rules(last, version)
    _hold_entries(version, dict(last.entries.values_list("entry", "revision")))
    kept = PictureUse.objects.filter(version=last).values_list("picture", flat=True)
    added = visible_digests(readers_of(last), digests_in(json.dumps(version.snapshot)))
    show_pictures(version, {*kept, *added})
    copy_index(last, version)
    return version


def append_version(
    packet: Packet, audience: Audience, snapshot: Snapshot, plan: Mapping[str, Any]
) -> PacketVersion:
    """A version with the next number, and no rules yet. The caller holds the packet's lock."""
    return packet.versions.create(
        number=packet.versions.aggregate(last=Max("number", default=0))["last"] + 1,
        audience=audience,
        title=snapshot.title,
        date=snapshot.date,
        plan=plan,
        snapshot_format=FORMAT,
        snapshot=dump_snapshot(snapshot),
    )


def freeze_rules(version: PacketVersion, stored: Mapping[int, dict[str, Any]]) -> None:
    digests = {key: digest_of(content) for key, content in stored.items()}
    contents = {digests[key]: content for key, content in stored.items()}
    # In one order, so that two publishers who share rules can't deadlock.
    rows = (FrozenRule(digest=digest, content=contents[digest]) for digest in sorted(contents))
    FrozenRule.objects.bulk_create(rows, batch_size=_BATCH, ignore_conflicts=True)
    frozen = FrozenRule.objects.defer("content").in_bulk(contents, field_name="digest")
    _hold_rules(version, ((key, frozen[digest].pk) for key, digest in digests.items()))


def index_entries(version: PacketVersion, rules: Iterable[RuleInForce]) -> None:
    _hold_entries(version, {e.id: e.revision_id for rule in rules for e in rule.entries})


def show_pictures(version: PacketVersion, digests: Iterable[str]) -> None:
    PictureUse.objects.bulk_create(PictureUse(version=version, picture_id=d) for d in digests)


def _copy_rules(source: PacketVersion, version: PacketVersion) -> None:
    """In SQL, so that a large book's rows never pass through Python."""
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO rules_versionrule (version_id, key, frozen_id) "
            "SELECT %s, key, frozen_id FROM rules_versionrule WHERE version_id = %s",
            [version.pk, source.pk],
        )


def _hold_entries(version: PacketVersion, revisions: Mapping[int, int]) -> None:
    rows = (VersionEntry(version=version, entry_id=e, revision_id=r) for e, r in revisions.items())
    VersionEntry.objects.bulk_create(rows, batch_size=_BATCH)


def _hold_rules(version: PacketVersion, frozen_ids: Iterable[tuple[int, int]]) -> None:
    rows = (VersionRule(version=version, key=key, frozen_id=pk) for key, pk in frozen_ids)
    VersionRule.objects.bulk_create(rows, batch_size=_BATCH)
