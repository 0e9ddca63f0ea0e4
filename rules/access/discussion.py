"""Who may read and tend threads and their comments."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from rules.access.books import readable_editions
from rules.access.compiling import among
from rules.access.groups import edited_groups
from rules.access.moderation import may_moderate
from rules.access.packets import known_packets, readable_versions
from rules.access.references import refers_to
from rules.access.sheets import readable_entries, readable_revisions, readable_sheets
from rules.access.takedowns import STANDING_ENTRIES
from rules.access.viewer import Viewer, in_their_groups, is_theirs
from rules.models import (
    Change,
    Comment,
    Edition,
    EntryRevision,
    ErrataEntry,
    Packet,
    PacketVersion,
    PrintedRule,
    Sheet,
    Thread,
)


def threads_readable_by(viewer: Viewer) -> QuerySet[Thread]:
    return Thread.objects.filter(among(_threads, viewer))


def _threads(viewer: Viewer) -> QuerySet[Thread]:
    return Thread.objects.filter(_readable(viewer))


def _readable(viewer: Viewer) -> Q:
    """They must be able to read, today, its subject and every wording that it was about.

    This depends only on the game's content and on columns that never change, so the answer can be
    cached under the content counter.
    """
    editions = Edition.objects.filter(readable_editions(viewer))
    sheets = Sheet.objects.filter(readable_sheets(viewer))
    revisions = EntryRevision.objects.filter(readable_revisions(viewer))
    versions = PacketVersion.objects.filter(readable_versions(viewer))
    is_named = Exists(
        PrintedRule.objects.filter(refers_to("edition", editions), rule=OuterRef("rule"))
    )
    is_cited = Exists(
        Change.objects.filter(refers_to("revision", revisions), rule=OuterRef("rule"))
    )
    subject = (
        Q(rule=None, entry=None, sheet=None, packet=None)
        | refers_to("edition", editions)
        | Q(is_named | is_cited, edition=None)
        | refers_to("entry", ErrataEntry.objects.filter(readable_entries(viewer)))
        | refers_to("sheet", sheets)
        | refers_to("packet", Packet.objects.filter(known_packets(viewer)))
    )
    # A group can restore an entry that it deleted, so what was said of it is still theirs to read.
    restorable = EntryRevision.objects.filter(
        in_their_groups(viewer, "entry__sheet__group"),
        refers_to("entry", ErrataEntry.objects.filter(STANDING_ENTRIES).exclude(deleted_at=None)),
        refers_to("entry__sheet", sheets),
    )
    wordings = Thread.revisions.through.objects.filter(thread=OuterRef("pk"))
    unread = wordings.filter(
        ~refers_to("entryrevision", revisions), ~refers_to("entryrevision", restorable)
    )
    return (
        (Q(private_to=None) | in_their_groups(viewer, "private_to"))
        & (Q(version=None) | refers_to("version", versions))
        & subject
        & ~Q(Exists(unread))
    )


def require_readable_thread(viewer: Viewer, thread: Thread) -> None:
    if not threads_readable_by(viewer).filter(pk=thread.pk).exists():
        raise PermissionDenied(_("You can only comment on what you can read."))


def readable_comments(viewer: Viewer) -> Q:
    """Stubs too: see `legible_comments`."""
    return among(_threads, viewer, "thread")


def legible_comments(viewer: Viewer) -> Q:
    """Which of the readable comments show their words."""
    if viewer.is_administrator:
        return Q(deleted_at=None)
    moderated = Q(thread__group__in=edited_groups(viewer))
    own = is_theirs(viewer, "author")
    return Q(deleted_at=None) & (Q(hidden_at=None) | own | moderated)


def may_resolve(viewer: Viewer, thread: Thread) -> bool:
    if may_moderate(viewer, thread.group_id):
        return True
    return viewer.is_person(thread.author_id) and not thread.locked_at


def require_resolver(viewer: Viewer, thread: Thread) -> None:
    if not may_resolve(viewer, thread):
        raise PermissionDenied(_("Only whoever began this thread, or its moderators, can do that."))


def may_alter_comment(viewer: Viewer, comment: Comment) -> bool:
    return viewer.is_person(comment.author_id)


def require_commenter(viewer: Viewer, comment: Comment) -> None:
    if not may_alter_comment(viewer, comment):
        raise PermissionDenied(_("Only whoever wrote this comment can do that."))


def may_add_to(viewer: Viewer, thread: Thread) -> bool:
    """A locked thread takes no more words, except from its moderators."""
    return thread.locked_at is None or may_moderate(viewer, thread.group_id)
