"""What a role in a group, or on the site, allows."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from rules.access.viewer import Viewer
from rules.models import Game, Group, User
from rules.models.people import Role


def may_edit(viewer: Viewer, group_id: int | None) -> bool:
    """Whether they may write for this group; what has no group is the administrators'."""
    if group_id is None:
        return viewer.is_administrator
    return viewer.is_operator or viewer.roles.get(group_id) in (Role.OWNER, Role.EDITOR)


def edited_groups(viewer: Viewer) -> list[int]:
    """The ids of those of their own groups that they write for. The operator is in none."""
    return [pk for pk in viewer.roles if may_edit(viewer, pk)]


def may_write(viewer: Viewer) -> bool:
    """Whether there is anything at all that they edit."""
    return viewer.is_administrator or bool(edited_groups(viewer))


def require_editor(viewer: Viewer, group: Group | None) -> None:
    if not may_edit(viewer, group.pk if group else None):
        raise PermissionDenied(_("Only this group's owners and editors can do that."))


def require_curator(viewer: Viewer, game: Game) -> None:
    if not may_edit(viewer, game.curator_id):
        raise PermissionDenied(_("Only the group that curates this game can do that."))


def may_claim(viewer: Viewer, game: Game) -> bool:
    """Whether they may make a group its curator. What has official text is the administrators'."""
    if game.curator_id is not None:
        return False
    return viewer.is_administrator or not (
        game.books.exclude(default_edition=None).exists()
        or game.sheets.filter(is_official=True).exists()
    )


def require_account(viewer: Viewer) -> User:
    if viewer.user is None:
        raise PermissionDenied(_("Sign in to do that."))
    return viewer.user


def require_administrator(viewer: Viewer) -> None:
    if not viewer.is_administrator:
        raise PermissionDenied(_("Only the site's administrators can do that."))


def may_manage(viewer: Viewer, group_id: int) -> bool:
    """Whether they may rename this group and say who is in it.

    Administrators may not: they could let themselves in, and read its private text.
    """
    return viewer.is_operator or viewer.roles.get(group_id) == Role.OWNER


def require_owner(viewer: Viewer, group: Group) -> None:
    if not may_manage(viewer, group.pk):
        raise PermissionDenied(_("Only this group's owners can do that."))


def require_member(viewer: Viewer, group: Group) -> None:
    if not viewer.belongs_to(group.pk):
        raise PermissionDenied(_("Only this group's members can do that."))


def may_appoint_owner(viewer: Viewer, group: Group) -> bool:
    """A group that a command made, or whose last person deleted their account, has no owner."""
    return viewer.is_administrator and not group.memberships.filter(role=Role.OWNER).exists()
