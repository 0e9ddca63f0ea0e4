"""What a bundle can take from an earlier version's: after a ruling, all but a few rules."""

import json
from dataclasses import dataclass, replace
from typing import Any

import brotli
from django.http import HttpRequest

from rules.models import PacketVersion
from rules.publishing.files import read_file
from rules.publishing.frozen import FrozenReading
from rules.text.contents import Node
from rules.views.offline.stamps import file_name

# Rulings may come faster than anyone asks for their bundles.
_VERSIONS_TRIED = 5


@dataclass(frozen=True)
class Earlier:
    """`stale` holds the keys of the rules whose pages would now read differently."""

    bundle: dict[str, Any]
    stale: frozenset[int]

    def texts(self, node: Node, token: str) -> dict[str, list[str]] | None:
        """The lines of each of this rule's views, with their slots under a new token."""
        if node.key in self.stale:
            return None
        lines, old = self.bundle["lines"], self.bundle["token"]
        return {
            name: [lines[number].replace(old, token) for number in numbers]
            for name, numbers in self.bundle["rules"][node.slug]["html"].items()
        }


def find_earlier(request: HttpRequest, version: PacketVersion) -> Earlier | None:
    """The nearest stored bundle, if its version has the same event and outline as this one."""
    before = version.packet.versions.filter(number__lt=version.number, audience=version.audience)
    for each in before.defer("snapshot", "plan").order_by("-number")[:_VERSIONS_TRIED]:
        if data := read_file(each, file_name(request, each, "bundle")):
            old, new = FrozenReading(each), FrozenReading(version)
            is_alike = replace(old.snapshot, rulings=new.snapshot.rulings) == new.snapshot
            if not is_alike or old.takedown_marks != new.takedown_marks:
                return None
            return Earlier(json.loads(brotli.decompress(data)), _stale(old, new))
    return None


def _stale(old: FrozenReading, new: FrozenReading) -> frozenset[int]:
    contents = new.contents
    keys = [node.key for node in contents.walk()]
    pairs = zip(old.rules(keys), new.rules(keys), strict=True)
    differing = {after.node.key for before, after in pairs if before != after}
    differing |= {each.rule for each in {*old.rulings} ^ {*new.rulings} if each.rule}
    # A rule is shown on its ancestors' pages too.
    above = (node.key for key in differing for node in contents.ancestors(contents[key]))
    return frozenset(differing).union(above)
