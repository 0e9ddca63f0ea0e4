"""People and groups for tests."""

from rules.access import Viewer
from rules.actions.games import get_or_create_group
from rules.models import User


def add_user(name, *, group=None, role="editor", **fields):
    user = User.objects.create_user(name, f"{name}@example.org", **fields)
    if group:
        user.memberships.create(group=get_or_create_group(group), role=role)
    return user


def add_actor(name, **options):
    return Viewer.of(add_user(name, **options))
