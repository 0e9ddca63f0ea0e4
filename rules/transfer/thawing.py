"""Reading a packet's versions out of a game file. Pages trust what a version stores."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from rules.publishing.plans import Plan
from rules.publishing.snapshots import FORMAT, Snapshot, dump_rule, load_rule, load_snapshot
from rules.queries.values import RuleInForce, SheetInfo
from rules.text.contents import Node
from rules.text.rulesets import Ruleset
from rules.transfer import document
from rules.transfer import fields as f
from rules.transfer.faults import Path, reading
from rules.transfer.freezing import (
    IDS_IN_RULE,
    IDS_IN_SNAPSHOT,
    PrintedTexts,
    Stored,
    implied_rules,
    translated,
)
from rules.transfer.names import Ids, Kind

_DETAILS = (
    *("title", "date", "venue", "contact", "description", "logo", "schedule", "sections"),
    *("bring", "pairings", "credit", "labels", "scoring"),
)


class _Limits(BaseModel):
    """The values that pages put into links, and those that a column must hold."""

    model_config = ConfigDict(from_attributes=True, defer_build=True)


class _Named(_Limits):
    slug: f.RuleSlug
    title: f.Line


class _Book(_Limits):
    code: f.Code
    language: f.Language
    publisher_url: f.WebAddress


class _Sheet(_Named):
    source: f.WebAddress


class _Icon(_Limits):
    url: f.PicturePath


class _Ruling(_Limits):
    number: f.Count
    made_at: f.Moment


class _Snapshot(_Limits):
    title: f.Title
    books: tuple[_Book, ...]
    sheets: tuple[_Sheet, ...]
    mods: tuple[_Named, ...]
    outline: tuple[_Named, ...]
    icons: dict[str, _Icon]
    rulings: tuple[_Ruling, ...]
    pairings: f.WebAddress


class _Entry(_Named):
    sheet: _Sheet
    section: _Named | None
    mod: _Named | None


class _Change(_Limits):
    entry: _Entry


class _Resolution(_Limits):
    printed: f.Text | None


class _Rule(_Limits):
    resolution: _Resolution
    changes: tuple[_Change, ...]
    governors: tuple[_Named, ...]


class _Held(_Limits):
    key: f.RuleSlug


class _Outline(_Limits):
    """Only enough of a snapshot to know which rules it holds."""

    outline: tuple[_Held, ...] = ()


@dataclass(frozen=True, slots=True)
class Thawed:
    """`plan` is the packet file that would publish it again. Both mappings go by rule."""

    snapshot: Snapshot
    plan: Plan
    rules: Mapping[int, RuleInForce]
    stored: Mapping[int, Stored]

    def reads_as(self, other: "Thawed") -> bool:
        """Whether the two have the same rules, as a version and a ruling on it do."""
        return self.rules == other.rules and self.snapshot.books == other.snapshot.books


def rules_held(packet: document.Packet, path: Path) -> Iterator[str]:
    """A version may hold rules that the game no longer has."""
    for index, version in enumerate(packet.versions):
        with reading(*path, "versions", index, "snapshot"):
            yield from (node.key for node in _Outline.model_validate(version.snapshot).outline)


class Thawer:
    """`groups` holds the slug that each of the file's groups has on this site."""

    def __init__(self, ids: Ids, texts: PrintedTexts, game: str, groups: Mapping[str, str]) -> None:
        self._ids, self._texts, self._game, self._groups = ids, texts, game, groups

    def versions(self, packet: document.Packet, path: Path) -> Iterator[Thawed]:
        named: Stored = {}
        before: Mapping[int, Stored] = {}
        for index, version in enumerate(packet.versions):
            named |= version.snapshot
            with reading(*path, "versions", index, "snapshot"):
                snapshot = self._snapshot(named, self._groups[packet.group])
                plan = _plan(snapshot)
            implied, rules = implied_rules(snapshot, before, self._texts), {}
            keys = [node["key"] for node in named["outline"]]
            with reading(*path, "versions", index, "rules"):
                for name in version.rules.keys() - keys:
                    raise ValueError(_("“%s” isn't in the outline.") % name[:80])
            for name, node in zip(keys, snapshot.outline, strict=True):
                if name not in version.rules and node.key in implied:
                    rules[node.key] = load_rule(node, implied[node.key])
                    continue
                with reading(*path, "versions", index, "rules", name):
                    rules[node.key] = self._rule(node, version.rules.get(name, {}))
            before = {key: dump_rule(rule) for key, rule in rules.items()}
            yield Thawed(snapshot, plan, rules, before)

    def _snapshot(self, named: Stored, group: str) -> Snapshot:
        stored = translated(named, IDS_IN_SNAPSHOT, self._ids.or_gone)
        stored |= {"game_slug": self._game, "group_slug": group}
        snapshot = load_snapshot(stored, FORMAT)
        _Snapshot.model_validate(snapshot)
        _check_outline(snapshot, {pk: name for name, pk in self._ids[Kind.RULE].items()})
        return replace(
            snapshot,
            ruleset=Ruleset.from_query(snapshot.ruleset).query,
            sheets=tuple(map(self._regrouped, snapshot.sheets)),
        )

    def _rule(self, node: Node, named: Stored) -> RuleInForce:
        if not isinstance(named.get("printed"), str | None):
            raise ValueError(_("“printed” must be text."))
        rule = load_rule(node, translated(named, IDS_IN_RULE, self._ids.or_gone))
        _Rule.model_validate(rule)
        changes = (
            replace(each, entry=replace(each.entry, sheet=self._regrouped(each.entry.sheet)))
            for each in rule.changes
        )
        return replace(rule, notice="", changes=tuple(changes))

    def _regrouped(self, sheet: SheetInfo) -> SheetInfo:
        return replace(sheet, group_slug=self._groups.get(sheet.group_slug, sheet.group_slug))


def _plan(snapshot: Snapshot) -> Plan:
    """Making it holds the event's details to all that a packet file's are held to."""
    ruleset = Ruleset.from_query(snapshot.ruleset)
    details: dict[str, Any] = {name: each for name in _DETAILS if (each := getattr(snapshot, name))}
    return Plan(
        game=snapshot.game_slug,
        group=snapshot.group_slug,
        visibility="public",
        editions=dict(ruleset.editions),
        sheets=ruleset.sheets,
        on=tuple(sorted(ruleset.on)),
        off=tuple(sorted(ruleset.off)),
        **details,
    )


def _check_outline(snapshot: Snapshot, names: Mapping[int, str]) -> None:
    """It is a tree, in which every rule is reached once."""
    nodes = snapshot.outline
    f.refuse_repeats(names[node.key] for node in nodes)
    links = [(names[node.key], names[node.parent] if node.parent else None) for node in nodes]
    document.refuse_forward_links(links, "parent")
    roots = [key for part in snapshot.parts for key in part.roots]
    if sorted(roots) != sorted(node.key for node in nodes if node.parent is None):
        raise ValueError(_("“parts” must hold each rule that has no parent, once."))
    ruled = (ruling.rule for ruling in snapshot.rulings if ruling.rule)
    for key in {*snapshot.changed, *snapshot.deleted, *ruled} - {node.key for node in nodes}:
        raise ValueError(_("“%s” isn't in the outline.") % names[key])
    f.refuse_repeats(ruling.number for ruling in snapshot.rulings)
