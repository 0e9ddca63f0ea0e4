"""Sections, mods and entries while they are being read, and the drafts that they become."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from rules.errors import InputError
from rules.importing.drafts import DraftChange, DraftEntry, DraftMod, DraftSection
from rules.importing.sheets.lines.chunks import Chunk
from rules.importing.sheets.lines.markers import Field, Heading, Role, listed, unquoted
from rules.importing.sheets.outlining.texts import lines_of
from rules.text.changes import Action
from rules.text.entries import Example, Kind, Question, Status
from rules.text.structure.blocks import join_blocks

_Choice = TypeVar("_Choice", bound=StrEnum)

_FIELDS = {
    Role.SECTION: {"slug", "kind"},
    Role.MOD: {"slug", "kind", "requires", "excludes", "in section"},
}


@dataclass(eq=False)
class Holder:
    """`placed` keeps each `In section:` or `In mod:` with its line, until all of them are known.

    A heading's `governor` is the entry that those under it require, among their `governors`.
    """

    heading: Heading
    marked: bool = False
    section: "Holder | None" = None
    mod: "Holder | None" = None
    values: dict[str, str] = field(default_factory=dict)
    status: Status | None = None
    requires: list[str] = field(default_factory=list)
    excludes: list[str] = field(default_factory=list)
    placed: dict[Role, tuple[str, int]] = field(default_factory=dict)
    governor: "Holder | None" = None
    governors: list["Holder"] = field(default_factory=list)
    text: str = ""
    rationale: list[str] = field(default_factory=list)
    changes: list[DraftChange] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    chunks: list[Chunk] = field(default_factory=list)

    @property
    def prose(self) -> str:
        return join_blocks(*self.rationale)

    def set(self, marker: Field, line: int) -> None:
        key, value = marker.key, marker.value
        role = self.heading.role
        if role is not Role.ENTRY and key not in _FIELDS.get(role or Role.TITLE, ()):
            raise InputError(
                f"Line {line}: “{key.capitalize()}:” has no meaning here. Put it under an entry."
            )
        if key == "kind":
            self.heading.kind = _choice(Kind, marker, line)
        elif key == "status":
            self.status = _choice(Status, marker, line)
        elif key in ("requires", "excludes"):
            (self.requires if key == "requires" else self.excludes).extend(listed(value))
        elif key.startswith("in "):
            self.placed[Role(key.removeprefix("in "))] = (value, line)
        else:
            self.values[key] = unquoted(value)


def _choice(choices: type[_Choice], marker: Field, line: int) -> _Choice:
    try:
        return choices(marker.value.lower().replace(" ", "-"))
    except ValueError:
        raise InputError(
            f"Line {line}: “{marker.value[:40]}” is not a {marker.key}. "
            f"Use one of: {', '.join(choices)}."
        ) from None


def default_kind(changes: tuple[DraftChange, ...]) -> Kind:
    if all(change.instruction.adds_rule for change in changes):
        return Kind.ADDITION
    if all(change.instruction.action is Action.NOTE for change in changes):
        return Kind.CLARIFICATION
    return Kind.ERRATUM


class Numbering:
    """Finds the index of the section or mod that something is in."""

    def __init__(self, role: Role, holders: list[Holder]) -> None:
        self._role = role
        self._indexes = {holder: index for index, holder in enumerate(holders)}
        self._named = {h.heading.title.casefold(): i for h, i in reversed(self._indexes.items())}
        self._named |= {str(index + 1): index for index in range(len(holders))}

    def of(self, holder: Holder) -> int | None:
        if self._role not in holder.placed:
            outer = holder.section if self._role is Role.SECTION else holder.mod
            return self._indexes[outer] if outer else None
        value, line = holder.placed[self._role]
        name = unquoted(value).casefold()
        if name != "none" and name not in self._named:
            raise InputError(
                f"Line {line}: there is no {self._role} “{value[:40]}”. "
                "Give its title, its number or “none”."
            )
        return None if name == "none" else self._named[name]


def draft_section(holder: Holder) -> DraftSection:
    slug = holder.values.get("slug", "")
    return DraftSection(holder.heading.title, slug, holder.prose, tuple(holder.examples))


def draft_mod(holder: Holder, sections: Numbering) -> DraftMod:
    return DraftMod(
        title=holder.heading.title,
        slug=holder.values.get("slug", ""),
        section=sections.of(holder),
        rationale=holder.prose,
        requires=tuple(holder.requires),
        excludes=tuple(holder.excludes),
    )


def draft_entry(holder: Holder, sections: Numbering, mods: Numbering) -> DraftEntry:
    changes = tuple(holder.changes)
    return DraftEntry(
        title=holder.heading.title,
        kind=holder.heading.kind or default_kind(changes),
        changes=changes,
        slug=holder.values.get("slug", ""),
        status=holder.status,
        absorbed_by=holder.values.get("absorbed by", ""),
        section=sections.of(holder),
        mod=mods.of(holder),
        rationale=holder.prose,
        questions=tuple(holder.questions),
        examples=tuple(holder.examples),
        requires=(*holder.requires, *(entry.heading.title for entry in holder.governors)),
        excludes=tuple(holder.excludes),
        version_mark=holder.values.get("version", ""),
        credit=holder.values.get("copied from", ""),
        lines=lines_of(holder.chunks),
    )
