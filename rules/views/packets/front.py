"""What a player sees on scanning the QR code."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from rules.publishing.snapshots import Snapshot
from rules.queries.breakdown import shared_layer
from rules.queries.values import ChangeInForce, EntryInfo
from rules.queries.vocabulary import word
from rules.text.contents import Node
from rules.text.structure.plain import plain_text
from rules.text.wording import describe, new_wording
from rules.views.desk import Desk
from rules.views.outlines import whole_outline

# About a screenful on a phone, so that the rulings and the schedule are never far.
_DIFFERENCES_SHOWN = 8
_ENTRIES_NAMED = 3
_GIST_LENGTH = 70


@dataclass(frozen=True)
class Difference:
    """A rule that the event's own entries change, and the labels of their mods."""

    node: Node
    entries: Sequence[EntryInfo]
    labels: Sequence[str]
    changes: Sequence[ChangeInForce]

    @property
    def layer(self) -> str:
        return shared_layer(self.entries)

    @property
    def gist(self) -> str:
        names = list(dict.fromkeys(map(self._name, self.entries)))
        return "; ".join(names[:_ENTRIES_NAMED] + ["…"] * (len(names) > _ENTRIES_NAMED))

    def _name(self, entry: EntryInfo) -> str:
        title = entry.title if entry.title != self.node.name else ""
        if entry.mod:
            return " · ".join(filter(None, [entry.mod.title, title]))
        return title or self._opening(entry)

    def _opening(self, entry: EntryInfo) -> str:
        """An entry that is named after its rule is told by its first words."""
        own = (each.instruction for each in self.changes if each.entry == entry and each.holds)
        if (instruction := next(own, None)) is None:
            return word(entry.layer)
        told = plain_text(new_wording(instruction)[: 4 * _GIST_LENGTH]) or describe(instruction)
        return Truncator(" ".join(told.split())).chars(_GIST_LENGTH)


def front_page(desk: Desk) -> HttpResponse:
    """Also a draft's preview, whose frame has a `packet` but no `version`."""
    assert desk.frame
    packet: Snapshot = desk.frame["packet"]
    changed = desk.reading.changed_rules()
    differences = [
        Difference(rule.node, entries, _labels(entries, packet.labels), rule.changes)
        for rule in changed
        if (entries := [entry for entry in rule.entries if not entry.is_official])
    ]
    context = {
        "outline": whole_outline(desk),
        "differences": differences[:_DIFFERENCES_SHOWN],
        "changed_count": len(changed),
        "mods": [(mod.title, packet.labels.get(mod.slug)) for mod in packet.mods],
        "shortcuts": list(_shortcuts(desk, packet)),
    }
    return desk.render("packets/front.html", context)


def _labels(entries: Sequence[EntryInfo], labels: Mapping[str, str]) -> list[str]:
    found = (labels.get(entry.mod.slug) for entry in entries if entry.mod)
    return list(dict.fromkeys(filter(None, found)))


def _shortcuts(desk: Desk, packet: Snapshot) -> Iterator[tuple[str, str]]:
    """What players come back for during the day, the most urgent first."""
    version = (desk.frame or {}).get("version")
    if version and version.number > 1:
        yield desk.links.to("whats-new/"), _("What's new")
    if packet.rulings:
        yield "#latest-rulings", _("Rulings (%d)") % len(packet.rulings)
    if packet.pairings:
        yield "#organiser", _("Pairings")
    if packet.schedule:
        yield "#schedule", _("Schedule")
    if packet.scoring:
        yield "#scoring", _("Scoring")
    if packet.bring:
        yield "#bring", _("What to bring")
