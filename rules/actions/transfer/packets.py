"""Storing a game file's packets."""

import json
from collections.abc import Iterator, Mapping

from rules.actions.packets.appending import freeze_rules
from rules.actions.packets.starting import free_code
from rules.actions.search import copy_index, index_version
from rules.actions.transfer.arrival import BATCH, Arrival, insert
from rules.actions.transfer.books import store_rules
from rules.models import Packet, PacketVersion, RulingRecord, VersionEntry
from rules.models.packets import Audience, Visibility
from rules.publishing.plans import Plan, revised
from rules.publishing.snapshots import FORMAT, digest_of, dump_snapshot
from rules.transfer import document
from rules.transfer.faults import Path
from rules.transfer.freezing import PrintedTexts
from rules.transfer.names import Ids, Kind, edition_name
from rules.transfer.thawing import Thawed, Thawer, rules_held


def store_packets(
    arrival: Arrival, given: document.GameFile, groups: Mapping[str, str]
) -> dict[str, str]:
    """Returns the code that each has on this site. `groups` holds each group's slug here."""
    ids = arrival.ids
    places = {("packets", index): packet for index, packet in enumerate(given.packets)}
    held = dict.fromkeys(slug for at, packet in places.items() for slug in rules_held(packet, at))
    store_rules(arrival, (document.Rule(slug=slug) for slug in held if slug not in ids[Kind.RULE]))
    press = _Press(arrival, given, Thawer(ids, _texts(ids, given), arrival.game.slug, groups))
    return {packet.code: press.packet(packet, at).code for at, packet in places.items()}


def _texts(ids: Ids, given: document.GameFile) -> PrintedTexts:
    return {
        ids[Kind.EDITION][name]: {ids[Kind.RULE][rule.rule]: rule.text for rule in edition.rules}
        for name, edition in given.editions()
    }


class _Press:
    def __init__(self, arrival: Arrival, given: document.GameFile, thawer: Thawer) -> None:
        self._arrival, self._ids, self._thawer = arrival, arrival.ids, thawer
        self._outdated = {
            self._ids[Kind.EDITION][edition_name(book.code, edition.label)]
            for book in given.books
            for edition in book.editions
            if edition.label != book.default_edition
        }

    def packet(self, given: document.Packet, path: Path) -> Packet:
        packet = Packet.objects.create(
            game=self._arrival.game,
            group_id=self._ids[Kind.GROUP][given.group],
            code=free_code(given.code),
            visibility=Visibility.PUBLIC,
            plan={},
            takes_feedback=given.takes_feedback,
        )
        last: tuple[PacketVersion, Thawed] | None = None
        for stated, thawed in zip(given.versions, self._thawer.versions(given, path), strict=True):
            version = self._version(packet, stated, thawed)
            if last and thawed.reads_as(last[1]):
                copy_index(last[0], version)
            else:
                rules = list(thawed.rules.values())
                index_version(version, rules, thawed.snapshot.books, self._arrival.analyses)
            last, packet.plan = (version, thawed), version.plan
        # The organiser's own draft stays behind. The next starts from what was last published.
        packet.save(update_fields=["plan"])
        self._arrival.album.show_new([json.dumps(packet.plan)], packet=packet)
        return packet

    def _version(self, packet: Packet, given: document.Version, thawed: Thawed) -> PacketVersion:
        version = PacketVersion(
            packet=packet,
            number=given.number,
            audience=Audience.PUBLIC,
            title=thawed.snapshot.title,
            date=thawed.snapshot.date,
            plan=self._plan(thawed).as_file(),
            snapshot_format=FORMAT,
            snapshot=dump_snapshot(thawed.snapshot),
            published_at=given.published_at,
        )
        freeze_rules(insert(version), thawed.stored)
        VersionEntry.objects.bulk_create(self._uses(version, thawed), BATCH)
        texts = json.dumps([version.snapshot, thawed.stored])
        self._arrival.album.show_new([texts], version=version)
        if given.ruling:
            RulingRecord.objects.create(
                packet=packet,
                number=given.ruling,
                version=version,
                receipt=digest_of({"ruling": given.ruling}),
                copy_id=self._ids.get(Kind.ENTRY, given.ruling_copy),
            )
        return version

    def _uses(self, version: PacketVersion, thawed: Thawed) -> Iterator[VersionEntry]:
        """Of the wordings that came too."""
        entries = {entry.id: entry for rule in thawed.rules.values() for entry in rule.entries}
        for entry in (each for each in entries.values() if min(each.id, each.revision_id) > 0):
            yield VersionEntry(version=version, entry_id=entry.id, revision_id=entry.revision_id)

    def _plan(self, thawed: Thawed) -> Plan:
        """Its ruleset doesn't name what was the default edition on the day, and is no longer."""
        books = thawed.snapshot.books
        played = {book.code: book.edition for book in books if book.edition_id in self._outdated}
        return revised(thawed.plan, editions=thawed.plan.editions | played)
