"""Who may read and alter books and their editions."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from rules.access.groups import edited_groups, may_edit
from rules.access.takedowns import STANDING_EDITIONS
from rules.access.viewer import Viewer, in_their_groups
from rules.models import Book, Edition


def readable_editions(viewer: Viewer) -> Q:
    return known_editions(viewer) & STANDING_EDITIONS


def known_editions(viewer: Viewer) -> Q:
    """Those that are taken down too: their readers are told why."""
    shared = Q(private_to=None) | in_their_groups(viewer, "private_to")
    return shared & (~Q(stage=Edition.Stage.WAITING) | alterable_editions(viewer))


def alterable_editions(viewer: Viewer) -> Q:
    """`may_alter_edition`, as a condition."""
    if viewer.is_operator:
        return Q(pk__isnull=False)
    groups = edited_groups(viewer)
    curated = Q(book__game__curator__in=groups)
    if viewer.is_administrator:
        curated |= Q(book__game__curator=None)
    return Q(private_to__in=groups) | Q(curated, private_to=None)


def may_alter_book(viewer: Viewer, book: Book) -> bool:
    """Its names and link are the curator's to alter, and the group's that named it."""
    is_namer = book.named_by_id is not None and may_edit(viewer, book.named_by_id)
    return is_namer or may_edit(viewer, book.game.curator_id)


def require_book_namer(viewer: Viewer, book: Book) -> None:
    if not may_alter_book(viewer, book):
        raise PermissionDenied(
            _("Only the game's curator, or the group that named this book, can do that.")
        )


def may_alter_edition(viewer: Viewer, edition: Edition) -> bool:
    """A private edition is its group's, and a public one the curator's."""
    return may_edit(viewer, edition.private_to_id or edition.book.game.curator_id)


def require_edition_owner(viewer: Viewer, edition: Edition) -> None:
    if not may_alter_edition(viewer, edition):
        raise PermissionDenied(_("Only the editors of the group that keeps this text can do that."))


def own_book_uploads(viewer: Viewer) -> Q:
    return Q(uploader=viewer.user)
