"""Telling watchers what has happened to sheets, books and packets."""

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from rules.access import Viewer
from rules.actions.following.alerts import alert_to_errata
from rules.actions.notifying import Kind, tell, watchers_of
from rules.models import Bulletin, Edition, ErrataEntry, PacketVersion, Sheet, User
from rules.models.following import Happening
from rules.models.packets import Visibility
from rules.queries.wordings import draft_wording
from rules.text.entries import Status


def announce_sheet(actor: Viewer, sheet: Sheet) -> None:
    """Call it last in a write that adds, rewords, moves or reveals entries.

    It compares the sheet with what its readers last heard, so a second call says nothing, and
    however many entries changed, a watcher gets one notice. Drafts and pending edits aren't news.
    """
    heard = Bulletin.objects.filter(entry__sheet=sheet)
    if not sheet.is_private:
        heard = heard.filter(is_public=True)
    if not (bulletins := _unheard(sheet, heard)):
        return
    is_first = not heard.exists()
    first = Bulletin.objects.bulk_create(bulletins, batch_size=500)[0]
    watchers = _within(watchers_of(sheet), sheet.group_id if sheet.is_private else None)
    watchers = watchers.exclude(pk__in=_asked_to_review(actor, bulletins))
    if is_first:
        tell(actor, Kind.NEW_SHEET, sheet, watchers)
    elif len(bulletins) == 1:
        tell(actor, Kind(first.happening), first, watchers)
    else:
        tell(actor, Kind.SHEET_UPDATED, sheet, watchers, occasion=first.pk)
    if sheet.is_errata:
        alert_to_errata(actor, sheet, {each.entry_id for each in bulletins})


def announce_edition(actor: Viewer, edition: Edition) -> None:
    watchers = _within(watchers_of(edition.book.game), edition.private_to_id)
    tell(actor, Kind.NEW_EDITION, edition, watchers)


def announce_version(actor: Viewer, version: PacketVersion, kind: Kind = Kind.NEW_VERSION) -> None:
    """A game's watchers hear of a packet once, and only its own watchers of each version."""
    packet = version.packet
    watchers = watchers_of(packet)
    tell(actor, kind, version, watchers)
    if kind is Kind.NEW_VERSION:
        is_listed = packet.visibility == Visibility.PUBLIC
        others = _within(watchers_of(packet.game), None if is_listed else packet.group_id)
        tell(actor, Kind.NEW_PACKET, packet, others.exclude(pk__in=watchers))


def _within(people: QuerySet[User], group_id: int | None) -> QuerySet[User]:
    """Only spares `tell` from judging, one by one, outsiders whom it would refuse."""
    return people if group_id is None else people.filter(memberships__group=group_id)


def _asked_to_review(actor: Viewer, bulletins: list[Bulletin]) -> QuerySet[User]:
    """A request to review a proposal has already told them of it."""
    proposals = [each.revision_id for each in bulletins if each.status == Status.PROPOSED]
    return User.objects.filter(
        notices__kind=Kind.REVIEW_REQUEST,
        notices__subject_type="entryrevision",
        notices__subject_id__in=proposals,
        notices__actor=actor.user,
        notices__read_at=None,
    )


def _unheard(sheet: Sheet, heard: QuerySet[Bulletin]) -> list[Bulletin]:
    last = heard.filter(entry=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    same = Bulletin.objects.filter(
        pk=OuterRef("last"), revision=OuterRef("live_revision"), status=OuterRef("status")
    )
    shown = sheet.entries.filter(deleted_at=None).exclude(status=Status.DRAFT)
    entries = list(
        shown.annotate(last=Subquery(last))
        .filter(~Exists(same), live_revision__isnull=False)
        .select_related("live_revision")
        .order_by("position")
    )
    wordings = Bulletin.objects.select_related("revision")
    earlier = wordings.in_bulk([entry.last for entry in entries if entry.last])
    now = timezone.now()
    return [
        Bulletin(
            entry=entry,
            revision=entry.live_revision,
            status=entry.status,
            happening=happening,
            is_public=not sheet.is_private,
            created_at=now,
        )
        for entry in entries
        if entry.live_revision and (happening := _happening(entry, earlier.get(entry.last)))
    ]


def _happening(entry: ErrataEntry, last: Bulletin | None) -> Happening | None:
    assert entry.live_revision
    if last is None:
        return Happening.ADDED
    if last.status != entry.status:
        return Happening.MOVED
    # The same words are stored again when an edit is set aside, or their rules are renamed.
    is_same = draft_wording(last.revision) == draft_wording(entry.live_revision)
    return None if is_same else Happening.REWORDED
