"""The takedown behind something that is missing. One that is hidden anyway stays unknown."""

from django.db.models import Q, QuerySet

from rules import access
from rules.access import Viewer
from rules.models import (
    Book,
    Change,
    Edition,
    ErrataEntry,
    Group,
    Packet,
    PacketVersion,
    Picture,
    PictureUse,
    Sheet,
    Takedown,
)
from rules.queries.pictures import visible_digests
from rules.queries.takedowns.targets import Target, Thing, target_of
from rules.text.entries import Status


def takedown_of(thing: Thing) -> Takedown | None:
    """Its own, or one that reaches it."""
    match thing:
        case Book():
            return _first(Q(book=thing))
        case Edition():
            return _first(Q(edition=thing) | Q(book=thing.book_id))
        case Sheet():
            return _first(Q(sheets=thing))
        case Packet():
            return _first(Q(packet=thing))
    return _first(Q(picture=thing.pk))


def against_packet(viewer: Viewer, code: str) -> Takedown | None:
    published = PacketVersion.objects.filter(access.known_versions(viewer)).values("packet")
    is_known = Q(packet__in=published) | Q(packet__group__in=list(viewer.roles))
    return _first(is_known & Q(packet__code=code))


def against_picture(viewer: Viewer, digest: str) -> Takedown | None:
    """Its own, or that of the book or sheet that it went with."""
    if visible_digests(viewer, [digest]):
        return _first(Q(picture=digest))
    uses = PictureUse.objects.filter(picture=digest)
    editions = Edition.objects.filter(access.known_editions(viewer), pk__in=uses.values("edition"))
    sheets = Sheet.objects.filter(access.known_sheets(viewer))
    entries = ErrataEntry.objects.filter(
        _is_in_view(viewer), sheet__in=sheets, live_revision__in=uses.values("revision")
    )
    return _first(
        Q(edition__in=editions)
        | Q(book__in=editions.values("book"))
        | Q(sheets__in=sheets.filter(pk__in=uses.values("sheet")))
        | _reaching(entries)
    )


def against_sheet(viewer: Viewer, game: str, slug: str) -> Takedown | None:
    return _first(Q(sheets__in=_sheets(viewer, game).filter(slug=slug)))


def against_entry(viewer: Viewer, game: str, slug: str) -> Takedown | None:
    return _first(_reaching(_entries(viewer, game).filter(slug=slug)))


def against_edition(viewer: Viewer, game: str, code: str, name: str) -> Takedown | None:
    editions = _editions(viewer, game).filter(book__code__iexact=code).select_related("private_to")
    return next((takedown_of(each) for each in editions if each.name == name), None)


def against_rule(viewer: Viewer, game: str, slug: str) -> Takedown | None:
    editions = _editions(viewer, game).filter(printed_rules__rule__slug=slug)
    citing = Change.objects.filter(rule__slug=slug).values("revision")
    entries = _entries(viewer, game).filter(live_revision__in=citing)
    return _first(
        Q(edition__in=editions) | Q(book__in=editions.values("book")) | _reaching(entries)
    )


def takedowns_for(viewer: Viewer, group: Group | None = None) -> QuerySet[Takedown]:
    """Newest first: those that the viewer is told of, or of those the ones that reach a group."""
    found = Takedown.objects.filter(access.readable_takedowns(viewer))
    if group:
        found = found.filter(access.takedowns_reaching([group.pk]))
    return found.order_by("-pk")


def subject_of(takedown: Takedown) -> Thing:
    thing = takedown.book or takedown.edition or takedown.sheet or takedown.packet
    return thing or Picture(digest=takedown.picture or "")


def target_for(viewer: Viewer, takedown: Takedown) -> Target:
    return target_of(viewer, subject_of(takedown))


def copies_shown(viewer: Viewer, sheets: set[int], entries: set[int]) -> list[str]:
    """The titles of those that they could read, were they not down."""
    known = Sheet.objects.filter(access.known_sheets(viewer))
    kept = ErrataEntry.objects.filter(_is_in_view(viewer), pk__in=entries, sheet__in=known)
    pairs = kept.order_by("sheet", "position").values_list("live_revision__title", "sheet__title")
    return [
        *known.filter(pk__in=sheets).order_by("pk").values_list("title", flat=True),
        *(f"{title} ({sheet})" for title, sheet in pairs),
    ]


def _first(condition: Q) -> Takedown | None:
    return Takedown.objects.filter(condition).order_by("pk").first()


def _reaching(entries: QuerySet[ErrataEntry]) -> Q:
    return Q(entries__in=entries) | Q(sheets__in=entries.values("sheet"))


def _editions(viewer: Viewer, game: str) -> QuerySet[Edition]:
    return Edition.objects.filter(access.known_editions(viewer), book__game__slug=game)


def _sheets(viewer: Viewer, game: str) -> QuerySet[Sheet]:
    return Sheet.objects.filter(access.known_sheets(viewer), game__slug=game)


def _entries(viewer: Viewer, game: str) -> QuerySet[ErrataEntry]:
    return ErrataEntry.objects.filter(_is_in_view(viewer), sheet__in=_sheets(viewer, game))


def _is_in_view(viewer: Viewer) -> Q:
    return Q(deleted_at=None) & (~Q(status=Status.DRAFT) | Q(sheet__group__in=list(viewer.roles)))
