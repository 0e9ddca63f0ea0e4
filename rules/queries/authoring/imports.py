"""Posts that are waiting to be confirmed, and those that sheets were made from."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from rules import access
from rules.access import Viewer
from rules.importing.corrections.values import Correction
from rules.models import Alphabetical, Edition, ErrataEntry, Game, Sheet, SheetImport
from rules.models.values import CORRECTIONS


def editable_imports(viewer: Viewer) -> QuerySet[SheetImport]:
    imports = SheetImport.objects.filter(access.editable_imports(viewer))
    return imports.select_related("game", "group", "sheet")


def waiting_imports(viewer: Viewer) -> QuerySet[SheetImport]:
    """For lists: newest first, and without their long texts."""
    if not access.may_write(viewer):
        return SheetImport.objects.none()
    waiting = editable_imports(viewer).filter(confirmed_at=None).order_by("-pk")
    return waiting.defer("source", "doubts", "corrections", "review", "reading")


def last_confirmed(sheet: Sheet | None) -> SheetImport | None:
    return sheet.imports.exclude(confirmed_at=None).last() if sheet else None


def corrections_of(draft: SheetImport) -> tuple[Correction, ...]:
    return CORRECTIONS.load(draft.corrections).made


def editable_sheets(viewer: Viewer, game: Game) -> QuerySet[Sheet]:
    sheets = game.sheets.filter(access.editable_sheets(viewer), deleted_at=None)
    return sheets.order_by(Alphabetical("title"), "pk")


def games_theirs_first(viewer: Viewer) -> QuerySet[Game]:
    sheets = Sheet.objects.filter(access.editable_sheets(viewer), game=OuterRef("pk"))
    theirs = Game.objects.filter(Q(curator__in=list(viewer.roles)) | Exists(sheets))
    is_theirs = Exists(theirs.filter(pk=OuterRef("pk")))
    return Game.objects.order_by(is_theirs.desc(), Alphabetical("title"), "pk")


def absorbers(draft: SheetImport) -> list[tuple[str, str]]:
    """The name and label of each public edition, and of each entry of another official sheet."""
    public = Edition.objects.filter(access.known_editions(access.PUBLIC))
    editions = public.filter(book__game=draft.game).order_by("book", "pk")
    entries = ErrataEntry.objects.filter(
        access.readable_entries(access.PUBLIC), sheet__game=draft.game, sheet__is_official=True
    )
    others = entries.exclude(sheet=draft.sheet).order_by("sheet", "position")
    titled = others.values_list("slug", "sheet__title", "live_revision__title")
    return [
        *((str(each), f"{each.book}, {each.label}") for each in editions.select_related("book")),
        *((slug, f"{sheet}: {title}") for slug, sheet, title in titled),
    ]
