"""A proof: all that a packet's next version would hold. The check reads it; publishing keeps it."""

import json
from dataclasses import replace
from functools import cached_property

from django.db.models import Q

from rules.models import Packet, PictureUse
from rules.models.packets import Audience
from rules.publishing.carrying import Past
from rules.publishing.clashes import Clash, find_clashes
from rules.publishing.news import News, news_since, rule_digests
from rules.publishing.plans import Plan, revised
from rules.publishing.preparing import audience_of, packet_reading, take_snapshot
from rules.publishing.snapshots import Snapshot, digest_of, dump_rule, dump_snapshot
from rules.queries.pictures import digests_in, visible_digests
from rules.queries.values import Ruling, SheetInfo
from rules.text.icons import icon_names


class Proof(Past):
    """Only the packet's editors may see one: it takes their private sheets as revealed.

    A public version keeps the rulings that were made for members only with `share_rulings`.
    """

    def __init__(self, packet: Packet, plan: Plan, *, share_rulings: bool = False) -> None:
        self.packet, self._share_rulings = packet, share_rulings
        self.plan = revised(plan, visibility=plan.visibility or packet.visibility)
        self.audience = audience_of(self.plan)
        super().__init__(packet, self.audience)
        self.reading = packet_reading(self.plan, packet.game, packet.group)
        self.rules = self.reading.rules(node.key for node in self.reading.contents.walk())
        self.stored = {rule.node.key: dump_rule(rule) for rule in self.rules}
        self._bare = take_snapshot(self.plan, packet.group, self.reading)

    @cached_property
    def snapshot(self) -> Snapshot:
        snapshot = replace(self._bare, rulings=self._rulings)
        if digests_in(snapshot.logo) & self.withheld_pictures:
            snapshot = replace(snapshot, logo="")
        names = icon_names(json.dumps([dump_snapshot(snapshot), self.stored], ensure_ascii=False))
        icons = {name: icon for name in sorted(names) if (icon := self.reading.icon(name))}
        return replace(snapshot, icons=icons)

    @cached_property
    def digests(self) -> dict[int, str]:
        return {key: digest_of(content) for key, content in self.stored.items()}

    @cached_property
    def seal(self) -> str:
        """Differs whenever anything that the check shows does."""
        shown = replace(self._bare, rulings=self.last.snapshot.rulings if self.last else ())
        return digest_of(
            {"for": self.plan.visibility, "event": dump_snapshot(shown), "rules": self.digests}
        )

    @cached_property
    def is_repeat(self) -> bool:
        """Whether the last version holds just the same, for the same audience."""
        return (
            self.last is not None
            and self.last.version.audience == self.audience
            and dump_snapshot(self.snapshot)
            in map(dump_snapshot, (self.last.snapshot, self.last.published))
            and rule_digests(self.last.version) == self.digests
        )

    @cached_property
    def news(self) -> News | None:
        seen = self.last_seen
        return news_since(seen, self.reading, self.snapshot, self.digests) if seen else None

    @cached_property
    def clashes(self) -> list[Clash]:
        return find_clashes(self.rules)

    @property
    def open_clashes(self) -> list[Clash]:
        return [clash for clash in self.clashes if not clash.is_confirmed_by(self.plan)]

    @property
    def private_sheets(self) -> list[SheetInfo]:
        """Those whose entries this would show to the public."""
        is_public = self.audience is Audience.PUBLIC
        return [sheet for sheet in self._bare.sheets if sheet.is_private and is_public]

    @property
    def pictures(self) -> set[str]:
        shown = digests_in(json.dumps([dump_snapshot(self.snapshot), self.stored]))
        return shown - self.withheld_pictures

    @cached_property
    def withheld_pictures(self) -> set[str]:
        """Pasting a private text's picture into the event's details doesn't publish it."""
        event = dump_snapshot(replace(self._bare, rulings=self._rulings))
        shown = digests_in(json.dumps([event, self.stored]))
        if not shown:
            return shown
        unseen = shown - visible_digests(self.reading.choices.viewer, shown)

        def used(condition: Q) -> set[str]:
            uses = PictureUse.objects.filter(condition, picture__in=unseen)
            return set(uses.values_list("picture", flat=True))

        published = used(Q(version__packet=self.packet, version__audience=Audience.PUBLIC))
        # A group's logo may well head its private sheet too.
        in_sheets = used(~Q(sheet=None) | ~Q(revision=None)) - digests_in(self.plan.logo)
        own = used(Q(packet=self.packet)) - in_sheets - used(~Q(edition=None))
        return unseen - published - own

    @cached_property
    def _rulings(self) -> tuple[Ruling, ...]:
        return self.rulings_in(self.reading, with_members=self._share_rulings)
