"""A game's listed packets, as a game file has them: as a visitor reads them today."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.models import PacketVersion, RulingRecord
from rules.publishing.frozen import FrozenReading
from rules.publishing.snapshots import Snapshot, dump_rule, dump_snapshot
from rules.text.citing.slugs import SlugPool
from rules.text.rulesets import Ruleset
from rules.transfer import document
from rules.transfer.exporting.public import PublicRows, grouped
from rules.transfer.freezing import (
    IDS_IN_RULE,
    IDS_IN_SNAPSHOT,
    IMPLIED,
    Stored,
    implied_rules,
    translated,
)
from rules.transfer.names import Kind


class Packets:
    """`veiled` names the versions read so far from which a takedown has removed something."""

    def __init__(self, rows: PublicRows) -> None:
        self._rows, self._names = rows, rows.names
        self._slugs = SlugPool(rows.names[Kind.RULE].values())
        self._texts = {
            edition: {row.rule_id: row.text for row in printed}
            for edition, printed in grouped(rows.printed, "edition_id").items()
        }
        records = RulingRecord.objects.filter(packet__game=rows.game)
        self._rulings = {record.version_id: record for record in records}
        self.veiled: list[str] = []

    def __iter__(self) -> Iterator[document.Packet]:
        for versions in grouped(self._rows.versions, "packet_id").values():
            packet = versions[0].packet
            yield document.Packet(
                code=packet.code,
                group=self._names[Kind.GROUP][packet.group_id],
                takes_feedback=packet.takes_feedback,
                versions=tuple(self._versions(versions)),
            )

    def _versions(self, versions: Sequence[PacketVersion]) -> Iterator[document.Version]:
        last: Stored = {}
        before: dict[int, Stored] = {}
        for version in versions:
            reading = FrozenReading(version)
            snapshot = reading.snapshot
            if reading.takedown_marks:
                self.veiled.append(str(version))
                snapshot = replace(snapshot, ruleset=self._standing_ruleset(snapshot))
            named = self._named(snapshot)
            rules = reading.rules(node.key for node in snapshot.outline)
            stored = {rule.node.key: dump_rule(replace(rule, notice="")) for rule in rules}
            implied = implied_rules(snapshot, before, self._texts)
            record = self._rulings.get(version.pk)
            yield document.Version(
                number=version.number,
                published_at=version.published_at,
                ruling=record.number if record else None,
                ruling_copy=self._names.get(Kind.ENTRY, record.copy_id) if record else None,
                snapshot={key: it for key, it in named.items() if (key, it) not in last.items()},
                rules={
                    self._names[Kind.RULE][key]: translated(rule, IDS_IN_RULE, self._names.or_gone)
                    for key, rule in stored.items()
                    if rule != implied.get(key)
                },
            )
            last, before = named, stored

    def _named(self, snapshot: Snapshot) -> Stored:
        rules = self._names[Kind.RULE]
        for node in snapshot.outline:
            # A rule that the game no longer shows goes by the slug that the version shows.
            if node.key not in rules:
                rules[node.key] = self._slugs.claim([node.slug])
        # The databases keep a mapping's keys in different orders.
        icons, labels = sorted(snapshot.icons.items()), sorted(snapshot.labels.items())
        stored = dump_snapshot(replace(snapshot, icons=dict(icons), labels=dict(labels)))
        given = {key: value for key, value in stored.items() if key not in IMPLIED}
        named: Stored = translated(given, IDS_IN_SNAPSHOT, self._names.or_gone)
        return named

    def _standing_ruleset(self, snapshot: Snapshot) -> str:
        """The names of what is down stay behind with it."""
        kinds = (Kind.SHEET, Kind.SECTION, Kind.PART)
        slugs = {slug for kind in kinds for slug in self._names[kind].values()}
        read = {(book.code, book.edition) for book in snapshot.books}
        ruleset = Ruleset.from_query(snapshot.ruleset)
        return Ruleset(
            sheets=tuple(slug for slug in ruleset.sheets if slug in slugs),
            on=ruleset.on & slugs,
            off=ruleset.off & slugs,
            editions=tuple(each for each in ruleset.editions if each in read),
        ).query
