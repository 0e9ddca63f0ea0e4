"""Starting a group, and saying what it is."""

from itertools import count

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.errors import InputError
from rules.models import Game, Group
from rules.models.base import TITLE_LENGTH
from rules.models.people import Role
from rules.text.citing.slugs import slugify


@transaction.atomic
def create_group(actor: Viewer, name: str) -> Group:
    """The actor becomes its owner. `Viewer.of(actor.user)` then knows of that role."""
    user = access.require_account(actor)
    group = _create_with_free_slug(_checked_name(name))
    group.memberships.create(user=user, role=Role.OWNER)
    return group


def act_for(actor: Viewer, group: Group | str) -> tuple[Viewer, Group]:
    """A group, or a new one of this name, and the actor with their role in it."""
    if isinstance(group, Group):
        return actor, group
    made = create_group(actor, group)
    return Viewer.of(access.require_account(actor)), made


@transaction.atomic
def describe_group(actor: Viewer, group: Group, name: str, about: str) -> None:
    """Its link stays as it is, and so does its name in packets already published."""
    access.require_owner(actor, group)
    credited = Q(curator=group) | Q(pk__in=group.sheets.values("game"))
    credited |= Q(pk__in=group.private_editions.values("book__game"))
    for game in Game.objects.filter(credited).order_by("pk"):
        game.raise_counter()
    group.name, group.about = _checked_name(name), about
    group.save(update_fields=["name", "about"])


def _create_with_free_slug(name: str) -> Group:
    stem, counter = slugify(name) or "group", count(2)
    slug = stem
    while True:
        group, is_new = Group.objects.get_or_create(slug=slug, defaults={"name": name})
        if is_new:
            return group
        slug = f"{stem}-{next(counter)}"


def _checked_name(name: str) -> str:
    name = " ".join(name.replace("\0", "").split())
    if not 0 < len(name) <= TITLE_LENGTH:
        raise InputError(_("Give the group a name of up to %d characters.") % TITLE_LENGTH)
    return name
