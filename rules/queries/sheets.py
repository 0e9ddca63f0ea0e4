"""What is in a sheet, as one viewer may see it. Callers pass sheets from the viewer's catalogue."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q

from rules import access
from rules.access import Viewer
from rules.models import Binding, Change, Dependency, ErrataEntry, Game, GameMod, Section, Sheet
from rules.models.sheets import Relation
from rules.models.values import EXAMPLES, QUESTIONS
from rules.queries.landing import Landed, land
from rules.queries.values import BookInfo, Bundle, EntryInfo, SheetInfo
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.entries import Kind, Status
from rules.text.switches import EntrySwitch


@dataclass(frozen=True, slots=True)
class SheetEntry:
    info: EntryInfo
    switch: EntrySwitch
    changes: tuple[Landed, ...]


@dataclass(frozen=True)
class SheetContent:
    """`entries` are in document order. `sections` leaves out those that hold only hidden ones."""

    info: SheetInfo
    intro: str
    closing: str
    sections: Sequence[Bundle]
    entries: Sequence[SheetEntry]

    @cached_property
    def layered(self) -> list[SheetEntry]:
        """Its entries in the order that they apply: mods last."""
        return sorted(self.entries, key=lambda entry: entry.info.mod is not None)

    @cached_property
    def titles(self) -> dict[str, str]:
        """The title behind each of its slugs."""
        named: list[Bundle | EntryInfo | SheetInfo | None] = [self.info, *self.sections]
        named += (each for entry in self.entries for each in (entry.info, entry.info.mod))
        return {each.slug: each.title for each in named if each}

    @property
    def weight(self) -> int:
        changes = [landed for entry in self.entries for landed in entry.changes]
        return len(self.intro) + sum(2600 + 3 * landed.node.size for landed in changes)


_CACHE = BoundedCache[SheetContent](16 * MEGABYTE, lambda content: content.weight)


def sheet_contents(
    viewer: Viewer, game: Game, sheets: Sequence[SheetInfo], books: Sequence[BookInfo]
) -> list[SheetContent]:
    scope = (game.pk, game.content_counter, tuple((book.id, book.edition_id) for book in books))
    keys = {
        sheet: (scope, sheet.id, access.may_see_drafts(viewer, sheet.group_id)) for sheet in sheets
    }
    found = _CACHE.get_many(keys, lambda missing: _Loader(viewer, missing, books).contents())
    return [found[sheet] for sheet in sheets]


class _Loader:
    """Reads any number of sheets in a fixed number of queries."""

    def __init__(
        self, viewer: Viewer, sheets: Sequence[SheetInfo], books: Sequence[BookInfo]
    ) -> None:
        self.sheets = {sheet.id: sheet for sheet in sheets}
        self.books = books
        self.rows = list(
            ErrataEntry.objects.filter(access.readable_entries(viewer), sheet__in=self.sheets)
            .select_related("live_revision", "absorbed_by_entry", "absorbed_by_edition")
            .order_by("position", "pk")
        )
        held = ErrataEntry.objects.filter(section=OuterRef("pk"), deleted_at=None)
        self.section_rows = list(
            Section.objects.filter(sheet__in=self.sheets, deleted_at=None)
            .annotate(has_entries=Exists(held))
            .order_by("position", "pk")
        )
        self.sections: dict[int | None, Bundle] = {
            row.pk: Bundle(row.slug, row.title, row.rationale, EXAMPLES.load(row.examples))
            for row in self.section_rows
        }
        self.mods: dict[int | None, Bundle] = {
            row.pk: Bundle(row.slug, row.title, row.rationale)
            for row in GameMod.objects.filter(sheet__in=self.sheets)
        }
        self.changes = self._changes()
        self.bindings = self._bindings()
        self.dependencies = self._dependencies()

    def contents(self) -> Iterator[tuple[SheetInfo, SheetContent]]:
        entries = defaultdict(list)
        for row in self.rows:
            entries[row.sheet_id].append(self._entry(row))
        in_use = {row.section_id for row in self.rows}
        prose = Sheet.objects.filter(pk__in=self.sheets).values_list("pk", "intro", "closing")
        for pk, intro, closing in prose:
            sections = [
                self.sections[row.pk]
                for row in self.section_rows
                if row.sheet_id == pk and (row.pk in in_use or not row.has_entries)
            ]
            info = self.sheets[pk]
            yield info, SheetContent(info, intro, closing, sections, entries[pk])

    def _changes(self) -> Mapping[int, list[Change]]:
        changes = defaultdict(list)
        live = Change.objects.filter(revision__live_in__sheet__in=self.sheets)
        for change in live.select_related("rule").order_by("position"):
            changes[change.revision_id].append(change)
        return changes

    def _bindings(self) -> Mapping[int, list[Binding]]:
        bindings = defaultdict(list)
        editions = [book.edition_id for book in self.books if book.edition_id]
        for binding in Binding.objects.filter(
            Q(edition=None) | Q(edition__in=editions),
            change__revision__live_in__sheet__in=self.sheets,
        ).order_by("pk"):
            bindings[binding.change_id].append(binding)
        return bindings

    def _dependencies(self) -> Mapping[tuple[str, str], list[str]]:
        targets = defaultdict(list)
        rows = Dependency.objects.filter(sheet__in=self.sheets).order_by("pk")
        for source, relation, target in rows.values_list(
            "source__slug", "relation", "target__slug"
        ):
            targets[source, relation].append(target)
        return targets

    def _entry(self, row: ErrataEntry) -> SheetEntry:
        revision = row.live_revision
        assert revision
        info = EntryInfo(
            id=row.pk,
            revision_id=revision.pk,
            slug=row.slug,
            title=revision.title,
            kind=Kind(revision.kind),
            status=Status(row.status),
            sheet=self.sheets[row.sheet_id],
            section=self.sections.get(row.section_id),
            mod=self.mods.get(row.mod_id),
            rationale=revision.rationale,
            questions=QUESTIONS.load(revision.questions),
            examples=EXAMPLES.load(revision.examples),
            credit=row.credit,
        )
        changes = tuple(
            land(change, self.bindings[change.pk], info, self.books)
            for change in self.changes[revision.pk]
        )
        return SheetEntry(info, self._switch(row, info), changes)

    def _switch(self, row: ErrataEntry, info: EntryInfo) -> EntrySwitch:
        mod = info.mod.slug if info.mod else ""
        requires, excludes = (
            (*self.dependencies[mod, relation], *self.dependencies[row.slug, relation])
            for relation in (Relation.REQUIRES, Relation.EXCLUDES)
        )
        now_official = info.status is Status.NOW_OFFICIAL
        return EntrySwitch(
            slug=row.slug,
            sheet=info.sheet.slug,
            section=info.section.slug if info.section else "",
            mod=mod,
            status=info.status,
            requires=requires,
            excludes=excludes,
            in_print=now_official and self._is_in_print(row),
            absorbed_by=row.absorbed_by_entry.slug
            if now_official and row.absorbed_by_entry
            else "",
        )

    def _is_in_print(self, row: ErrataEntry) -> bool:
        """A later printing of the same book keeps what an earlier one absorbed."""
        edition = row.absorbed_by_edition
        return edition is not None and any(
            book.id == edition.book_id and (book.edition_id or 0) >= edition.pk
            for book in self.books
        )
