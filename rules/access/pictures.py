"""Who may add and alter pictures and icons."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from rules.access.groups import edited_groups, may_edit
from rules.access.viewer import Viewer, is_theirs
from rules.models import Alphabetical, Game, Group, Icon, User


def own_uploads(viewer: Viewer) -> Q:
    return is_theirs(viewer, "uploader")


def require_uploader(viewer: Viewer) -> User:
    if viewer.user is None:
        raise PermissionDenied(_("Sign in to add a picture."))
    return viewer.user


def groups_adding_icons(viewer: Viewer, game: Game) -> list[Group]:
    """The groups that they write for, of those that write for this game."""
    theirs = edited_groups(viewer)
    if not theirs:
        return []
    writes = (
        Q(pk=game.curator_id)
        | Q(pk__in=game.sheets.filter(deleted_at=None).values("group"))
        | Q(pk__in=game.books.values("editions__private_to"))
        | Q(pk__in=game.icons.values("group"))
    )
    return list(Group.objects.filter(writes, pk__in=theirs).order_by(Alphabetical("name")))


def may_add_icons(viewer: Viewer, game: Game) -> bool:
    return may_edit(viewer, game.curator_id) or bool(groups_adding_icons(viewer, game))


def require_icon_adder(viewer: Viewer, game: Game) -> None:
    if not may_add_icons(viewer, game):
        raise PermissionDenied(_("Only groups that write rules for this game can add its icons."))


def may_alter_icon(viewer: Viewer, icon: Icon) -> bool:
    return may_edit(viewer, icon.group_id) or may_edit(viewer, icon.game.curator_id)


def require_icon_keeper(viewer: Viewer, icon: Icon) -> None:
    if not may_alter_icon(viewer, icon):
        raise PermissionDenied(
            _("Only the group that added this icon, or the one that curates the game, can do that.")
        )
