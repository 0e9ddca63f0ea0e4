"""A stored sheet, back as the draft that would import it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Model, Q

from rules import access
from rules.access import Viewer
from rules.access.takedowns import STANDING_PICTURES
from rules.importing.drafts import (
    DraftEntry,
    DraftMod,
    DraftPicture,
    DraftSection,
    DraftSheet,
)
from rules.models import Change, ErrataEntry, GameMod, Picture, Sheet
from rules.models.sheets import Relation
from rules.models.values import EXAMPLES
from rules.queries.wordings import live_wording
from rules.text.entries import Status


def export_sheet(viewer: Viewer, game: str, slug: str) -> DraftSheet | None:
    """The live wording of all that the viewer may see of a sheet; `None` for no such sheet."""
    sheets = Sheet.objects.filter(access.readable_sheets(viewer))
    sheet = sheets.filter(game__slug=game, slug=slug).first()
    return _Export(viewer, sheet).draft() if sheet else None


def _indexes(rows: Sequence[Model]) -> dict[int | None, int]:
    return {row.pk: index for index, row in enumerate(rows)}


class _Export:
    def __init__(self, viewer: Viewer, sheet: Sheet) -> None:
        self._sheet = sheet
        readable = ErrataEntry.objects.filter(access.readable_entries(viewer))
        readable = readable.filter(sheet__game=sheet.game)
        self._entries = readable.filter(sheet=sheet).order_by("position", "pk")
        self._sections = list(sheet.sections.filter(deleted_at=None).order_by("position", "pk"))
        self._mods = list(sheet.mods.filter(deleted_at=None).order_by("position", "pk"))
        self._section_index = _indexes(self._sections)
        self._mod_index = _indexes(self._mods)
        sheets = sheet.game.sheets.filter(access.readable_sheets(viewer))
        mods = GameMod.objects.filter(sheet__in=sheets, deleted_at=None)
        self._known = {
            *readable.values_list("slug", flat=True),
            *mods.values_list("slug", flat=True),
        }
        self._targets: dict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
        dependencies = sheet.dependencies.order_by("pk")
        for source, relation, target in dependencies.values_list(
            "source__slug", "relation", "target__slug"
        ):
            if target in self._known:
                self._targets[source, relation] += (target,)

    def draft(self) -> DraftSheet:
        sheet = self._sheet
        entries = self._entries.select_related("live_revision")
        return DraftSheet(
            tuple(map(self._entry, entries.prefetch_related("live_revision__changes"))),
            title=sheet.title,
            slug=sheet.slug,
            date=sheet.date,
            source=sheet.source,
            credit=sheet.credit,
            official=sheet.is_official,
            entered=sheet.is_entered or None,
            private=sheet.is_private or None,
            intro=sheet.intro,
            closing=sheet.closing,
            books=self._books(),
            sections=tuple(
                DraftSection(row.title, row.slug, row.rationale, EXAMPLES.load(row.examples))
                for row in self._sections
            ),
            mods=tuple(map(self._mod, self._mods)),
            pictures=self._pictures(),
        )

    def _mod(self, mod: GameMod) -> DraftMod:
        return DraftMod(
            mod.title,
            mod.slug,
            self._section_index.get(mod.section_id),
            mod.rationale,
            self._targets[mod.slug, Relation.REQUIRES],
            self._targets[mod.slug, Relation.EXCLUDES],
        )

    def _entry(self, entry: ErrataEntry) -> DraftEntry:
        absorber = entry.absorbed_by_edition or entry.absorbed_by_entry
        status = None if entry.status == Status.ACCEPTED else Status(entry.status)
        if isinstance(absorber, ErrataEntry) and absorber.slug not in self._known:
            absorber = status = None
        return replace(
            live_wording(entry),
            slug=entry.slug,
            credit=entry.credit,
            status=status,
            absorbed_by=str(absorber or ""),
            section=self._section_index.get(entry.section_id),
            mod=self._mod_index.get(entry.mod_id),
            requires=self._targets[entry.slug, Relation.REQUIRES],
            excludes=self._targets[entry.slug, Relation.EXCLUDES],
        )

    def _books(self) -> tuple[tuple[str, str], ...]:
        cited = Change.objects.filter(revision__live_in__in=self._entries).values("book")
        books = self._sheet.game.books.filter(pk__in=cited).exclude(title="").order_by("pk")
        return tuple(books.values_list("code", "title"))

    def _pictures(self) -> tuple[DraftPicture, ...]:
        shown = Q(uses__sheet=self._sheet) | Q(uses__revision__live_in__in=self._entries)
        digests = Picture.objects.filter(shown, STANDING_PICTURES).values("digest")
        return tuple(
            DraftPicture(row.digest, row.content_type, row.width, row.height, bytes(row.data))
            for row in Picture.objects.filter(digest__in=digests).order_by("digest")
        )
