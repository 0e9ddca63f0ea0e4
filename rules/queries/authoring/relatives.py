"""What a sheet's entries and mods may say that they require, exclude or were absorbed by."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from rules import access
from rules.models import Edition, ErrataEntry, GameMod, Sheet
from rules.models.sheets import Relation


@dataclass(frozen=True, slots=True)
class Relative:
    title: str
    sheet: str
    is_mod: bool = False


def relatives(sheet: Sheet) -> dict[str, Relative]:
    """The sheet's own mods and entries, and then the game's public ones, by slug."""
    own = Q(sheet=sheet, deleted_at=None)
    public = ErrataEntry.objects.filter(access.readable_entries(access.PUBLIC))
    public = public.filter(sheet__game=sheet.game)
    entries = ErrataEntry.objects.filter(own | Q(pk__in=public))
    mods = GameMod.objects.filter(own | Q(pk__in=public.values("mod")))
    found = [
        (pk != sheet.pk, slug, Relative(title, home, rows is mods))
        for rows, name in ((mods, "title"), (entries, "live_revision__title"))
        for pk, home, slug, title in rows.order_by("sheet", "position").values_list(
            "sheet", "sheet__title", "slug", name
        )
    ]
    return {slug: relative for _, slug, relative in sorted(found, key=lambda each: each[0])}


def related_to(part: ErrataEntry | GameMod, relation: Relation) -> list[str]:
    rows = part.sheet.dependencies.filter(source__slug=part.slug, relation=relation)
    return list(rows.order_by("pk").values_list("target__slug", flat=True))


def absorbing_editions(entry: ErrataEntry) -> QuerySet[Edition]:
    editions = Edition.objects.filter(
        access.known_editions(access.PUBLIC), book__game=entry.sheet.game
    )
    return editions.select_related("book").order_by("book", "pk")


def absorbing_entries(entry: ErrataEntry) -> QuerySet[ErrataEntry]:
    """The official entries, and whichever it names already."""
    entries = ErrataEntry.objects.filter(
        access.readable_entries(access.PUBLIC),
        Q(sheet__is_official=True) | Q(pk=entry.absorbed_by_entry_id or 0),
        sheet__game=entry.sheet.game,
    )
    return entries.exclude(pk=entry.pk).select_related("live_revision").order_by("position")
