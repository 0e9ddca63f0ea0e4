"""Where a packet's rulings stand among its rules."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.models import ErrataEntry, Packet
from rules.queries.reading import Reading
from rules.queries.values import Ruling
from rules.text.citing.names import exact_key
from rules.text.contents import Contents, Node, Source


def rulings_on(reading: Reading, key: int) -> list[Ruling]:
    """Those on one rule, or the one that a node of `searched_contents` stands for."""
    return [ruling for ruling in reading.rulings if key_of(ruling) == key]


def key_of(ruling: Ruling) -> int:
    """Its rule's key. One on no rule has a key of its own, which is negative as no rule's is."""
    return ruling.rule or -ruling.number


def searched_contents(reading: Reading) -> Contents:
    """The rules, and then a node for each ruling that is on none of them."""
    nodes = [
        Node(key_of(ruling), ruling.anchor, _title(ruling), source=Source.ADDED)
        for ruling in reading.rulings
        if ruling.rule is None
    ]
    return reading.contents.followed_by(_("Rulings"), nodes) if nodes else reading.contents


def _title(ruling: Ruling) -> str:
    return ruling.about or _("Ruling %d") % ruling.number


def open_rules(reading: Reading) -> Iterator[Node]:
    """Those that can take a ruling."""
    return (node for node in reading.contents.walk() if not reading.is_removed(node))


def rules_matching(reading: Reading, typed: str) -> list[Node]:
    """The rules with this very name, or else those whose names hold every word of it."""
    name = exact_key(typed)
    labels = {node: exact_key(node.label) for node in open_rules(reading)}
    found = [node for node, label in labels.items() if all(word in label for word in name.split())]
    exact = [node for node in found if is_named(node, typed)]
    return exact or sorted(found, key=lambda node: not labels[node].startswith(name))


def is_named(node: Node, typed: str) -> bool:
    return exact_key(typed) in map(exact_key, (node.title, node.number, node.label))


def copies_of_rulings(viewer: Viewer, packet: Packet) -> dict[int, ErrataEntry]:
    """The entries that were made from a packet's rulings and still stand, by ruling number."""
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer))
    records = packet.ruling_records.filter(access.refers_to("copy", entries))
    return {each.number: each.copy for each in records.select_related("copy__sheet") if each.copy}
