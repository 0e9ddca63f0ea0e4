"""A sheet as its editors arrange it. Callers pass sheets that the viewer may edit."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Max

from rules.models import ErrataEntry, GameMod, Section, Sheet

Part = Section | GameMod | ErrataEntry


def title_of(part: Part | Sheet) -> str:
    if not isinstance(part, ErrataEntry):
        return part.title
    assert part.live_revision
    return part.live_revision.title


@dataclass(eq=False)
class Row:
    """A section, mod or entry with the rows inside it. With no part, it is only a list."""

    part: Part | None = None
    rows: list["Row"] = field(default_factory=list)
    is_pending: bool = False

    @property
    def slug(self) -> str:
        return self.part.slug if self.part else ""

    @property
    def title(self) -> str:
        return title_of(self.part) if self.part else ""

    @property
    def is_mod(self) -> bool:
        return isinstance(self.part, GameMod)

    @property
    def is_entry(self) -> bool:
        return isinstance(self.part, ErrataEntry)

    def walk(self) -> Iterator["Row"]:
        yield self
        for row in self.rows:
            yield from row.walk()


class Outline:
    """What isn't deleted, in the order of the sheet's page. `loose` is what no section holds.

    A mod stands where its first part does, or with no parts at the end of its section.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        sections, mods = (
            {part.pk: Row(part) for part in parts.filter(deleted_at=None).order_by("position")}
            for parts in (sheet.sections, sheet.mods)
        )
        self.loose, self.sections = Row(), Row(rows=list(sections.values()))
        entries = sheet.entries.filter(deleted_at=None).select_related("live_revision")
        for entry in entries.annotate(newest=Max("revisions__number")).order_by("position", "pk"):
            assert entry.live_revision
            holder = sections.get(entry.section_id or 0, self.loose)
            mod = mods.get(entry.mod_id or 0)
            if mod and not mod.rows:
                holder.rows.append(mod)
            is_pending = entry.newest > entry.live_revision.number
            (mod or holder).rows.append(Row(entry, is_pending=is_pending))
        for row in mods.values():
            if isinstance(row.part, GameMod) and not row.rows:
                sections.get(row.part.section_id or 0, self.loose).rows.append(row)

    @property
    def chapters(self) -> list[Row]:
        return [self.loose, *self.sections.rows]

    @property
    def parts(self) -> list[Part]:
        return [row.part for chapter in self.chapters for row in chapter.walk() if row.part]

    def find(self, slug: str) -> Row | None:
        rows = (row for chapter in self.chapters for row in chapter.walk())
        return next((row for row in rows if row.part and row.slug == slug), None)

    def holder_of(self, row: Row) -> Row:
        holders = (*self.loose.walk(), *self.sections.walk())
        return next(holder for holder in holders if row in holder.rows)

    def chapter_of(self, row: Row) -> Row:
        return next(chapter for chapter in self.chapters if row in chapter.walk())

    def homes_for(self, row: Row) -> list[Row]:
        """The lists that a move can put it in. A mod's part stays in its mod."""
        holder = self.holder_of(row)
        return self.chapters if holder in self.chapters else [holder]
