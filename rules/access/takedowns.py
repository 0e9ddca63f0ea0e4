"""What is taken down is hidden from everyone, its owners and the administrators too.

The other modules' conditions include these, so a query needs one only if it starts from none.
"""

from collections.abc import Sequence

from django.db.models import Model, Q
from django.db.models.expressions import RawSQL

from rules.access.groups import edited_groups
from rules.access.viewer import Viewer
from rules.models import Edition, PictureUse, Takedown


def _down(table: type[Model], field: str) -> RawSQL:
    """Raw, because these are in most queries, and the ORM is slow to nest a queryset."""
    column = {each.name: each.column for each in table._meta.fields}[field]
    return RawSQL(f"SELECT {column} FROM {table._meta.db_table} WHERE {column} IS NOT NULL", ())


DOWN_BOOKS = _down(Takedown, "book")
DOWN_EDITIONS = _down(Takedown, "edition")
DOWN_SHEETS = _down(Takedown.sheets.through, "sheet")
DOWN_ENTRIES = _down(Takedown.entries.through, "errataentry")
DOWN_PACKETS = _down(Takedown, "packet")
DOWN_PICTURES = _down(Takedown, "picture")

STANDING_EDITIONS = ~Q(pk__in=DOWN_EDITIONS) & ~Q(book__in=DOWN_BOOKS)
STANDING_SHEETS = ~Q(pk__in=DOWN_SHEETS)
STANDING_ENTRIES = ~Q(sheet__in=DOWN_SHEETS) & ~Q(pk__in=DOWN_ENTRIES)
STANDING_PACKETS = ~Q(pk__in=DOWN_PACKETS)
STANDING_VERSIONS = ~Q(packet__in=DOWN_PACKETS)
STANDING_PICTURES = ~Q(pk__in=DOWN_PICTURES)


def readable_takedowns(viewer: Viewer) -> Q:
    """Administrators read them all, and editors those that reach their groups' work."""
    if viewer.is_administrator:
        return Q(pk__isnull=False)
    return takedowns_reaching(edited_groups(viewer))


def takedowns_reaching(groups: Sequence[int]) -> Q:
    kept = Q(private_to__in=groups) | Q(private_to=None, book__game__curator__in=groups)
    editions = Edition.objects.filter(kept)
    sheets = Takedown.sheets.through.objects.filter(sheet__group__in=groups)
    entries = Takedown.entries.through.objects.filter(errataentry__sheet__group__in=groups)
    uses = PictureUse.objects.filter(
        Q(edition__in=editions)
        | Q(sheet__group__in=groups)
        | Q(revision__entry__sheet__group__in=groups)
        | Q(packet__group__in=groups)
        | Q(icon__group__in=groups)
    )
    return (
        Q(edition__in=editions)
        | Q(book__in=editions.values("book"))
        | Q(packet__group__in=groups)
        | Q(pk__in=sheets.values("takedown"))
        | Q(pk__in=entries.values("takedown"))
        | Q(picture__in=uses.values("picture"))
    )
