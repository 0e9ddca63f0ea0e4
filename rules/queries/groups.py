"""Groups, and what they have made."""

from django.db.models import QuerySet

from rules import access
from rules.access import Viewer
from rules.models import Group


def writable_groups(viewer: Viewer) -> QuerySet[Group]:
    """The groups that they may write for, by name."""
    ids = [group_id for group_id in viewer.roles if access.may_edit(viewer, group_id)]
    groups = Group.objects.all() if viewer.is_operator else Group.objects.filter(pk__in=ids)
    return groups.order_by("name", "pk")
