"""Who may write to others' content, and who may moderate it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils.translation import gettext as _

from rules.access.groups import edited_groups, may_edit, require_account
from rules.access.viewer import Viewer
from rules.models import GroupBlock, ModerationLog, Suspension, User


def may_speak(viewer: Viewer, group_id: int | None) -> bool:
    """Whether to offer them a form that `require_voice` guards. It makes at most one query."""
    return viewer.user is not None and viewer.user.is_active and not _block(viewer, group_id)


def require_voice(viewer: Viewer, group_id: int | None) -> User:
    """Guards a comment, suggestion, review, vote or playtest report on this group's content."""
    user = require_account(viewer)
    if Suspension.objects.filter(person=user).exists():
        raise PermissionDenied(_("This account is suspended."))
    if block := _block(viewer, group_id):
        message = _("%(group)s has blocked you from writing on its pages. The reason: %(reason)s")
        raise PermissionDenied(message % {"group": block.group, "reason": block.reason})
    return user


def may_moderate(viewer: Viewer, group_id: int | None) -> bool:
    """Of what they can see, editors moderate their group's and administrators everything."""
    return viewer.is_administrator or may_edit(viewer, group_id)


def require_moderator(viewer: Viewer, group_id: int | None) -> None:
    if not may_moderate(viewer, group_id):
        raise PermissionDenied(
            _("Only this group's owners and editors, or the site's administrators, can do that.")
        )


def moderated(viewer: Viewer) -> Q:
    """The reports, blocks and lines of the log that they may read."""
    if viewer.is_administrator:
        return Q(pk__isnull=False)
    return Q(group__in=edited_groups(viewer))


def may_know_reporter(viewer: Viewer, group_id: int | None, author: User | None) -> bool:
    """Only an administrator, and not one who is among those reported."""
    return viewer.is_administrator and group_id not in viewer.roles and author != viewer.user


def require_undoer(viewer: Viewer, done: ModerationLog | None) -> None:
    if done and done.by_administrator and not viewer.is_administrator:
        raise PermissionDenied(_("An administrator did this, so only one of them can undo it."))


def _block(viewer: Viewer, group_id: int | None) -> GroupBlock | None:
    if group_id is None or may_edit(viewer, group_id):
        return None
    blocks = GroupBlock.objects.select_related("group")
    return blocks.filter(group=group_id, person=viewer.user).first()
