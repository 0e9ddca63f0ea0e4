"""What a packet version stores, and how it is read back.

Stored versions are never rewritten. A new field needs a default that leaves their meaning as it
was; any other change needs a new `FORMAT`, and a reader that still opens the old one.
"""

import datetime
import hashlib
import json
from dataclasses import asdict, dataclass, field
from typing import Any

from rules.models.values import Codec
from rules.publishing.event import EventSection, Slot
from rules.publishing.scoring import Scoring
from rules.queries.values import BookInfo, Bundle, RuleInForce, Ruling, SheetInfo
from rules.text.contents import Node, Part
from rules.text.icons import IconInfo
from rules.text.resolution import Resolution, Span

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All of a version but its rules' text.

    `outline` is every rule in reading order; `changed` and `deleted` are keys in it. `ruleset` is
    the query string of the live rules that it was made from. `icons` are those that its texts
    name, by that name.
    """

    title: str
    date: datetime.date | None
    venue: str
    contact: str
    description: str
    game: str
    game_slug: str
    group: str
    group_slug: str
    ruleset: str
    scoring: Scoring | None
    books: tuple[BookInfo, ...]
    sheets: tuple[SheetInfo, ...]
    mods: tuple[Bundle, ...]
    parts: tuple[Part, ...]
    outline: tuple[Node, ...]
    changed: tuple[int, ...]
    deleted: tuple[int, ...]
    icons: dict[str, IconInfo] = field(default_factory=dict)
    logo: str = ""
    schedule: tuple[Slot, ...] = ()
    sections: tuple[EventSection, ...] = ()
    bring: tuple[str, ...] = ()
    pairings: str = ""
    credit: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    rulings: tuple[Ruling, ...] = ()


_SNAPSHOT = Codec(Snapshot)
_RULE = Codec(RuleInForce)
_NOT_STORED = ("node", "notice")


def dump_snapshot(snapshot: Snapshot) -> dict[str, Any]:
    scoring = snapshot.scoring
    stated = scoring and scoring.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return {**_SNAPSHOT.dump(snapshot), "scoring": stated}


def load_snapshot(stored: dict[str, Any], snapshot_format: int) -> Snapshot:
    if snapshot_format != FORMAT:
        raise ValueError(f"Snapshot format {snapshot_format} needs a newer release of this site.")
    return _SNAPSHOT.load(stored)


def dump_rule(rule: RuleInForce) -> dict[str, Any]:
    """Its node stays in the outline, so a rule that only moves is still shared."""
    if rule == _as_printed(rule.node, rule.resolution.printed):
        return {"printed": rule.resolution.printed}
    return {name: value for name, value in _RULE.dump(rule).items() if name not in _NOT_STORED}


def load_rule(node: Node, stored: dict[str, Any]) -> RuleInForce:
    if "printed" in stored:
        return _as_printed(node, stored["printed"])
    return _RULE.load({**stored, "node": asdict(node)})


def _as_printed(node: Node, text: str | None) -> RuleInForce:
    return RuleInForce(node, Resolution(text, text, text, (Span(text),) if text else ()))


def digest_of(stored: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest()
