"""The rows of a sheet's sections, mods and entries: kept where they can be, and else made."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules.actions.checks import checked_line, checked_slug
from rules.actions.sheets.pairing import Likeness, likeness_of, pair
from rules.errors import InputError
from rules.importing.drafts import Doubt, DraftEntry, DraftMod, DraftSection, DraftSheet
from rules.models import ErrataEntry, GameMod, Section, Sheet, Switch
from rules.models.sheets import SWITCH_SLUG_LENGTH, Switchable
from rules.models.values import EXAMPLES
from rules.queries.wordings import draft_wording
from rules.text.citing.names import exact_key
from rules.text.citing.slugs import SlugPool, slugify
from rules.text.entries import Status

IN_PLAY = (Status.PROPOSED, Status.PLAYTESTING, Status.ACCEPTED)

_Row = TypeVar("_Row", Section, GameMod, ErrataEntry)
_Holder = TypeVar("_Holder", Section, GameMod)
_Draft = DraftEntry | DraftMod | DraftSection


@dataclass(frozen=True, slots=True)
class SheetParts:
    """The row of each of a draft's sections, mods and entries, in the draft's order."""

    sections: list[Section]
    mods: list[GameMod]
    entries: list[ErrataEntry]
    doubts: list[Doubt]


def lay_out(sheet: Sheet, draft: DraftSheet) -> SheetParts:
    """Make a sheet's outline that of the draft. New entries have no revision yet."""
    rows = _Rows(sheet, draft)
    live = sheet.entries.select_related("live_revision").prefetch_related("live_revision__changes")
    olds = list(live.order_by("position"))
    entries = rows.keep(
        ErrataEntry, olds, draft.entries, _entry_likeness, map(likeness_of, draft.entries)
    )
    mods = rows.keep_holders(GameMod, draft.mods, "mod", olds, entries)
    sections = rows.keep_holders(Section, draft.sections, "section", olds, entries)
    parts = SheetParts(sections, mods, entries, rows.doubts)
    rows.name(parts)
    _fill(parts, draft)
    _set_aside(sheet, parts, olds)
    return parts


def _entry_likeness(entry: ErrataEntry) -> Likeness:
    assert entry.live_revision
    return likeness_of(draft_wording(entry.live_revision))


class _Rows:
    def __init__(self, sheet: Sheet, draft: DraftSheet) -> None:
        self._sheet, self._draft = sheet, draft
        self._pool = SlugPool(sheet.game.switches.values_list("slug", flat=True))
        self.doubts: list[Doubt] = []

    def keep(
        self,
        model: type[_Row],
        olds: list[_Row],
        drafts: Sequence[_Draft],
        likeness: Callable[[_Row], Likeness],
        likenesses: Iterable[Likeness],
    ) -> list[_Row]:
        """A row for each draft: the one of its slug, else the one most like it, else a new one."""
        _check_slugs(drafts)
        free = {row.slug: row for row in olds}
        kept = {}
        for prefix in ("", f"{self._sheet.slug}-"):
            for index, draft in enumerate(drafts):
                if draft.slug and index not in kept and prefix + draft.slug in free:
                    kept[index] = free.pop(prefix + draft.slug)
        unknown = {
            index: item
            for index, (draft, item) in enumerate(zip(drafts, likenesses, strict=True))
            if index not in kept and (not draft.slug or draft.slug in self._pool)
        }
        rest = list(free.values())
        for index, old in pair(dict(enumerate(map(likeness, rest))), unknown).items():
            kept[index] = rest[old]
        rows = [kept.get(index) or model() for index in range(len(drafts))]
        for row in rows:
            row.sheet = self._sheet
        return rows

    def keep_holders(
        self,
        model: type[_Holder],
        drafts: Sequence[DraftMod | DraftSection],
        field: str,
        olds: list[ErrataEntry],
        entries: list[ErrataEntry],
    ) -> list[_Holder]:
        """Sections and mods are known by their titles, and by the entries that they hold."""
        held, holding = defaultdict(set), defaultdict(set)
        for entry in olds:
            held[getattr(entry, f"{field}_id")].add(entry.pk)
        for entry, draft in zip(entries, self._draft.entries, strict=True):
            holding[getattr(draft, field)].add(entry.pk)

        def likeness(holder: _Holder | DraftMod | DraftSection, ids: set[int]) -> Likeness:
            title = exact_key(holder.title)
            return Likeness(title, frozenset(ids), frozenset(ids), title)

        stored = list(model.objects.filter(sheet=self._sheet).order_by("position"))
        new = (likeness(draft, holding[index]) for index, draft in enumerate(drafts))
        return self.keep(model, stored, drafts, lambda row: likeness(row, held[row.pk]), new)

    def name(self, parts: SheetParts) -> None:
        """Stated slugs have first pick; then mods, entries and sections, in that order."""
        draft = self._draft
        rows: list[Switchable] = [*parts.mods, *parts.entries, *parts.sections]
        drafts: list[_Draft] = [*draft.mods, *draft.entries, *draft.sections]
        new = [(row, item) for row, item in zip(rows, drafts, strict=True) if not row.slug]
        for row, item in sorted(new, key=lambda both: not both[1].slug):
            row.slug = self._claim(item)
        Switch.objects.bulk_create(Switch(game=self._sheet.game, slug=row.slug) for row, _ in new)

    def _claim(self, item: _Draft) -> str:
        prefix = f"{self._sheet.slug}-"
        name = item.slug or slugify(item.title) or "untitled"
        choices = [name, prefix + name.removeprefix(prefix)]
        is_draft = isinstance(item, DraftEntry) and item.status is Status.DRAFT
        if is_draft or self._sheet.is_private:
            return checked_slug(self._pool.claim(choices[1:]), SWITCH_SLUG_LENGTH)
        slug = checked_slug(self._pool.claim(choices), SWITCH_SLUG_LENGTH)
        if item.slug and slug != item.slug:
            message = _("The slug “%(wanted)s” is taken, so “%(title)s” has “%(slug)s”.")
            details = {"wanted": item.slug, "title": item.title, "slug": slug}
            self.doubts.append(Doubt(message % details, getattr(item, "lines", ())))
        return slug


def _check_slugs(drafts: Sequence[_Draft]) -> None:
    stated = Counter(checked_slug(d.slug, SWITCH_SLUG_LENGTH) for d in drafts if d.slug)
    for slug, count in stated.items():
        if count > 1:
            raise InputError(_("The slug “%s” is given twice. Change one of them.") % slug)


def _fill(parts: SheetParts, draft: DraftSheet) -> None:
    for position, (section, item) in enumerate(zip(parts.sections, draft.sections, strict=True)):
        section.title, section.rationale = checked_line(item.title, _("title")), item.rationale
        section.examples, section.position = EXAMPLES.dump(item.examples), position
        section.save()
    for position, (mod, told) in enumerate(zip(parts.mods, draft.mods, strict=True)):
        mod.title, mod.rationale = checked_line(told.title, _("title")), told.rationale
        mod.section = None if told.section is None else parts.sections[told.section]
        mod.position = position
        mod.save()
    for position, (entry, said) in enumerate(zip(parts.entries, draft.entries, strict=True)):
        entry.section = None if said.section is None else parts.sections[said.section]
        entry.mod = None if said.mod is None else parts.mods[said.mod]
        entry.deleted_at = entry.deleted_at or (entry.mod.deleted_at if entry.mod else None)
        entry.credit = said.credit or entry.credit
        _place(entry, said.status, position)
        entry.save()


def _place(entry: ErrataEntry, stated: Status | None, position: int) -> None:
    entry.position = position
    earlier = entry.status_before_missing if entry.status == Status.WITHDRAWN else ""
    status = stated or earlier or entry.status
    # An export lists a missing entry as withdrawn, and reading that back must change nothing.
    entry.status_before_missing = earlier if status == Status.WITHDRAWN else ""
    # This status waits for what absorbed the entry, which may come later in the sheet.
    if status != Status.NOW_OFFICIAL:
        entry.status = status
        entry.absorbed_by_edition = entry.absorbed_by_entry = None


def _set_aside(sheet: Sheet, parts: SheetParts, olds: list[ErrataEntry]) -> None:
    """Withdraw the entries that are gone. Their sections and mods stay, to hold them."""
    present = {entry.pk for entry in parts.entries}
    missing = [entry for entry in olds if entry.pk not in present and not entry.deleted_at]
    for position, entry in enumerate(missing, len(present)):
        if entry.status in IN_PLAY:
            entry.status_before_missing, entry.status = entry.status, Status.WITHDRAWN
        entry.position = position
        entry.save(update_fields=["status", "status_before_missing", "position"])
    _put_last(sheet.mods.all(), parts.mods)
    _put_last(sheet.sections.all(), parts.sections)


def _put_last(stored: QuerySet[_Holder], present: list[_Holder]) -> None:
    gone = stored.filter(deleted_at=None).exclude(pk__in=[holder.pk for holder in present])
    gone.filter(entries=None).delete()
    for position, holder in enumerate(gone.order_by("position"), len(present)):
        holder.position = position
        holder.save(update_fields=["position"])
