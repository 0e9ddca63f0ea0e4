"""The books, editions and sheets of a game that a viewer may choose from."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Exists, F, OuterRef, Q, Subquery

from rules import access
from rules.access import Viewer
from rules.models import Book, Edition, ErrataEntry, Game, RuleMatch, Sheet, Takedown
from rules.models.lineage import DESCENTS
from rules.queries.values import BookInfo, SheetInfo
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.entries import Status

_SHOWN_TO_ALL = [status for status in Status if status is not Status.DRAFT]


@dataclass(frozen=True)
class Shelved:
    """One book: without text, in each edition, and as it is read when a link names no edition.

    `taken_down` is why, if an edition that they could read has been. `stages` is by the
    edition's name. `has_descents` is whether any of them split or merged a rule.
    """

    cited: BookInfo
    editions: Mapping[str, BookInfo]
    default: BookInfo
    taken_down: str = ""
    stages: Mapping[str, str] = field(default_factory=dict)
    has_descents: bool = False


@dataclass(frozen=True)
class Gap:
    slug: str
    is_official: bool
    reason: str


@dataclass(frozen=True)
class Catalogue:
    """`sheets` has official sheets first, in the order that they apply.

    `taken_down` says why, for each sheet that is down or has entries that are.
    """

    books: Sequence[Shelved]
    sheets: Mapping[str, SheetInfo]
    taken_down: Sequence[Gap] = ()

    @property
    def official(self) -> list[SheetInfo]:
        return [sheet for sheet in self.sheets.values() if sheet.is_official]


_CACHE = BoundedCache[Catalogue](
    4 * MEGABYTE, lambda catalogue: 1500 * len(catalogue.books) + 800 * len(catalogue.sheets)
)


def catalogue(viewer: Viewer, game: Game) -> Catalogue:
    key = (game.pk, game.content_counter, viewer.sight)
    return _CACHE.get(key, lambda: Catalogue(_books(viewer, game), *_sheets(viewer, game)))


def _books(viewer: Viewer, game: Game) -> list[Shelved]:
    editions = list(
        Edition.objects.filter(access.known_editions(viewer), book__game=game)
        .annotate(taken_down=_reason(Q(edition=OuterRef("pk")) | Q(book=OuterRef("book"))))
        .annotate(has_descents=Exists(RuleMatch.objects.filter(DESCENTS, edition=OuterRef("pk"))))
        .select_related("private_to")
        .order_by("pk")
    )
    return [
        _shelved(viewer, book, [edition for edition in editions if edition.book_id == book.pk])
        for book in game.books.filter(is_known_to(viewer)).order_by("pk")
    ]


def _reason(takedown: Q) -> Subquery:
    """What is down is read here and left out, so that saying why costs no other query."""
    return Subquery(Takedown.objects.filter(takedown).order_by("pk").values("reason")[:1])


def is_known_to(viewer: Viewer) -> Q:
    """A book that only hidden entries cite is as hidden as they are."""
    citing = ErrataEntry.objects.filter(live_revision__changes__book=OuterRef("pk"))
    return (
        Q(Exists(Edition.objects.filter(book=OuterRef("pk"))))
        | Exists(citing.filter(access.readable_entries(viewer)))
        | ~Exists(citing)
        | Q(named_by__isnull=False)
    )


def _shelved(viewer: Viewer, book: Book, editions: Sequence[Edition]) -> Shelved:
    cited = BookInfo(book.pk, book.code, book.title or book.code, publisher_url=book.publisher_url)
    reasons = {edition: getattr(edition, "taken_down", None) for edition in editions}
    editions = [edition for edition in editions if not reasons[edition]]
    infos = {
        edition.name: replace(
            cited,
            edition_id=edition.pk,
            edition=edition.name,
            language=edition.language,
            licence=edition.licence,
            is_private=edition.private_to_id is not None,
            is_partial=edition.is_partial,
        )
        for edition in editions
    }
    defaults = [
        edition
        for edition in editions
        if edition.pk == book.default_edition_id
        or (edition.private_to_id in viewer.roles and edition.is_published)
    ]
    newest = max(defaults, key=_precedence, default=None)
    reason = next(filter(None, reasons.values()), "")
    return Shelved(
        cited,
        infos,
        default=infos[newest.name] if newest else cited,
        taken_down=reason,
        stages={edition.name: edition.stage for edition in editions},
        has_descents=any(getattr(edition, "has_descents", False) for edition in editions),
    )


def _precedence(edition: Edition) -> tuple[bool, bool, int]:
    """A whole book comes first, and then what the group itself has typed in."""
    return not edition.is_partial, edition.is_partial and bool(edition.private_to_id), edition.pk


def _sheets(viewer: Viewer, game: Game) -> tuple[dict[str, SheetInfo], list[Gap]]:
    in_use = Q(entries__deleted_at=None, entries__status__in=_SHOWN_TO_ALL)
    rows = Sheet.objects.filter(access.known_sheets(viewer), game=game).annotate(
        group_name=F("group__name"),
        group_slug=F("group__slug"),
        taken_down=_reason(Q(sheets=OuterRef("pk"))),
        partly_down=_reason(Q(in_use, entries__sheet=OuterRef("pk"))),
    )
    gaps = [
        Gap(sheet.slug, sheet.is_official, reason)
        for sheet in rows
        if (reason := sheet.taken_down or sheet.partly_down)
    ]
    sheets = [
        SheetInfo(
            id=sheet.pk,
            slug=sheet.slug,
            title=sheet.title,
            is_official=sheet.is_official,
            is_private=sheet.is_private,
            group_id=sheet.group_id,
            group=sheet.group_name or "",
            group_slug=sheet.group_slug or "",
            date=sheet.date,
            source=sheet.source,
            credit=sheet.credit,
            is_entered=sheet.is_entered,
        )
        for sheet in rows
        if not sheet.taken_down
    ]
    return {sheet.slug: sheet for sheet in sorted(sheets, key=_order)}, gaps


def _order(sheet: SheetInfo) -> tuple[bool, datetime.date, int]:
    date = sheet.date if sheet.is_official else None
    return not sheet.is_official, date or datetime.date.min, sheet.id
