"""Which entries a ruleset switches on, and which of those another one blocks."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.text.entries import Status
from rules.text.rulesets import Ruleset

_RETIRED = (Status.REJECTED, Status.WITHDRAWN)
_STANDING = (Status.ACCEPTED, Status.NOW_OFFICIAL)


@dataclass(frozen=True, slots=True)
class EntrySwitch:
    """An entry by its slugs. `requires` and `excludes` include its mod's.

    A now-official entry is `in_print` when the ruleset has the edition that absorbed it, or else
    names the entry that did in `absorbed_by`.
    """

    slug: str
    sheet: str
    section: str = ""
    mod: str = ""
    status: Status = Status.ACCEPTED
    requires: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    in_print: bool = False
    absorbed_by: str = ""

    @property
    def is_retired(self) -> bool:
        return self.status in _RETIRED


@dataclass(frozen=True, slots=True)
class Block:
    """Why an entry that is on can't apply: it needs `other`, or else `other` excludes it."""

    other: str
    needs: bool


def is_on(entry: EntrySwitch, on: Collection[str], off: Collection[str]) -> bool:
    """The nearest switch wins, and `off` wins a tie."""
    if entry.is_retired or entry.slug in off:
        return False
    return entry.slug in on or _inherits_on(entry, on, off)


def _inherits_on(entry: EntrySwitch, on: Collection[str], off: Collection[str]) -> bool:
    if entry.status is Status.DRAFT or entry.mod in off or entry.section in off:
        return False
    if entry.mod:
        return entry.mod in on
    return entry.section in on or (entry.status in _STANDING and entry.sheet not in off)


class Switchboard:
    """The switches of a ruleset's sheets, given their entries in layer order."""

    def __init__(
        self, entries: Sequence[EntrySwitch], ruleset: Ruleset, official: Collection[str] = ()
    ) -> None:
        self.entries = entries
        self.ruleset = ruleset
        self._official = official
        wanted = {entry.slug: entry for entry in entries if is_on(entry, ruleset.on, ruleset.off)}
        self.absorbed = {
            entry.slug for entry in entries if entry.in_print or entry.absorbed_by in wanted
        }
        self.on = {slug: entry for slug, entry in wanted.items() if slug not in self.absorbed}
        self.blocks: dict[str, Block] = {}
        self._block_the_needy()
        self._block_the_excluded()

    @cached_property
    def members(self) -> Mapping[str, Sequence[EntrySwitch]]:
        """The entries under each slug; an entry's own slug holds just itself."""
        members: dict[str, list[EntrySwitch]] = {}
        for entry in self.entries:
            for slug in filter(None, (entry.slug, entry.mod, entry.section, entry.sheet)):
                members.setdefault(slug, []).append(entry)
        return members

    def shows_on(self, slug: str) -> bool:
        if slug in self._official or slug in self.ruleset.sheets:
            return slug not in self.ruleset.off
        return any(entry.slug in self.on for entry in self.members.get(slug, ()))

    def canonical(self) -> Ruleset:
        """The same rules, without the switches that mean nothing or say the default."""
        asked = self.ruleset
        if not asked.on and not asked.off:
            return asked
        on, off = set[str](), set(asked.off & {*self._official, *asked.sheets})
        for entry in self.entries:
            off |= asked.off & {entry.section}
            if entry.mod in asked.on and entry.mod not in asked.off:
                on.add(entry.mod)
            elif not entry.mod and _inherits_on(entry, asked.on, asked.off):
                on |= set() if _inherits_on(entry, (), asked.off) else {entry.section}
        for entry in self.entries:
            wanted = is_on(entry, asked.on, asked.off)
            if not entry.is_retired and wanted != _inherits_on(entry, on, off):
                (on if wanted else off).add(entry.slug)
        return replace(asked, on=frozenset(on), off=frozenset(off))

    def turned(self, slug: str, *, to_on: bool) -> Ruleset:
        """The ruleset after a reader flips one switch. Whatever is under it follows."""
        if slug in self._official or slug in self.ruleset.sheets:
            return self._sheet_turned(slug, to_on=to_on)
        if not (members := self.members.get(slug, ())):
            return self.ruleset
        if to_on and members[0].section == slug:
            members = [entry for entry in members if not entry.mod]
        under = {slug, *(entry.slug for entry in members)}
        on, off = set(self.ruleset.on - under), set(self.ruleset.off - under)
        if to_on:
            self._turn_on(slug, members, on, off)
        else:
            off.add(slug)
        return replace(self.ruleset, on=frozenset(on), off=frozenset(off))

    def _sheet_turned(self, slug: str, *, to_on: bool) -> Ruleset:
        members = self.members.get(slug, ())
        under = {slug, *(each for e in members for each in (e.slug, e.mod, e.section))}
        cleared = replace(self.ruleset, on=self.ruleset.on - under, off=self.ruleset.off - under)
        if to_on:
            return cleared
        if slug in self._official:
            return replace(cleared, off=cleared.off | {slug})
        return replace(cleared, sheets=tuple(each for each in cleared.sheets if each != slug))

    def _turn_on(
        self, slug: str, members: Sequence[EntrySwitch], on: set[str], off: set[str]
    ) -> None:
        for section in off & {entry.section for entry in members if entry.mod == slug}:
            # A section that is off would win the tie with its mod: say the same entry by entry.
            off.remove(section)
            on.discard(section)
            others = (entry for entry in self.members[section] if entry.mod != slug)
            off.update(entry.slug for entry in others if entry.slug not in self.on)
        # Naming a section also starts its playtests, and drafts have to be named one by one.
        for names in ([slug], [entry.slug for entry in members]):
            if not any(is_on(entry, on, off) for entry in members):
                on.update(names)

    def _live(self, slug: str) -> Iterable[EntrySwitch]:
        members = self.members.get(slug, ())
        return (each for each in members if each.slug in self.on and each.slug not in self.blocks)

    def _is_met(self, slug: str) -> bool:
        return slug in self.absorbed or any(self._live(slug))

    def _block_the_needy(self) -> None:
        needy = [entry for entry in self.on.values() if entry.requires]
        while unmet := {
            entry.slug: Block(need, needs=True)
            for entry in needy
            for need in reversed(entry.requires)
            if entry.slug not in self.blocks and not self._is_met(need)
        }:
            self.blocks |= unmet

    def _block_the_excluded(self) -> None:
        # Latest first, so that of two that exclude each other the later layer holds.
        for entry in reversed(self.on.values()):
            blocked = len(self.blocks)
            for slug in entry.excludes if entry.slug not in self.blocks else ():
                for rival in [each for each in self._live(slug) if each is not entry]:
                    is_sibling = entry.mod == rival.mod
                    excluder = entry.slug if is_sibling else entry.mod or entry.slug
                    self.blocks[rival.slug] = Block(excluder, needs=False)
            if len(self.blocks) > blocked:
                self._block_the_needy()
