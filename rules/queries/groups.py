"""Groups, and what they have made."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from rules import access
from rules.access import Viewer
from rules.models import Alphabetical, Game, Group, Invitation, Membership, Sheet, User
from rules.models.people import Role


def writable_groups(viewer: Viewer) -> QuerySet[Group]:
    """The groups that they may write for, by name."""
    ids = access.edited_groups(viewer)
    groups = Group.objects.all() if viewer.is_operator else Group.objects.filter(pk__in=ids)
    return groups.order_by(Alphabetical("name"), "pk")


def memberships_of(viewer: Viewer) -> QuerySet[Membership]:
    theirs = Membership.objects.filter(user=access.require_account(viewer))
    return theirs.select_related("group").order_by(Alphabetical("group__name"), "pk")


def members_of(viewer: Viewer, group: Group) -> QuerySet[Membership]:
    """Only a group's members know who is in it."""
    members = group.memberships.select_related("user")
    members = members.order_by(Alphabetical("user__username"), "pk")
    return members if viewer.belongs_to(group.pk) else members.none()


def sheets_of(viewer: Viewer, group_ids: Iterable[int]) -> QuerySet[Sheet]:
    sheets = Sheet.objects.filter(access.readable_sheets(viewer), group__in=list(group_ids))
    return sheets.select_related("game", "group").order_by(
        Alphabetical("game__title"), Alphabetical("title"), "pk"
    )


def curated_by(group_ids: Iterable[int]) -> QuerySet[Game]:
    return Game.objects.filter(curator__in=list(group_ids)).order_by(Alphabetical("title"), "pk")


def without_members() -> QuerySet[Group]:
    return Group.objects.filter(memberships=None).order_by("is_demo", Alphabetical("name"), "pk")


def is_last_owner(user: User, group: Group) -> bool:
    owners = group.memberships.filter(role=Role.OWNER).values_list("user", flat=True)
    return list(owners[:2]) == [user.pk]


def depending_on(user: User) -> list[Group]:
    """The groups whose other people would have no owner without this one."""
    groups = Group.objects.filter(memberships__user=user).order_by(Alphabetical("name"), "pk")
    return [g for g in groups if is_last_owner(user, g) and g.memberships.count() > 1]


def live_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("group")


def invitations_to(viewer: Viewer, group: Group) -> QuerySet[Invitation]:
    access.require_owner(viewer, group)
    return live_invitations().filter(group=group).order_by("-pk")
