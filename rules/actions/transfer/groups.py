"""Which of this site's groups a file's groups become."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from rules.actions.checks import checked_slug, quote
from rules.errors import InputError
from rules.models import Group
from rules.models.base import SLUG_LENGTH
from rules.text.citing.slugs import SlugPool
from rules.transfer import document

_ROOM_FOR_A_COUNTER = 6


def settle_groups(given: Sequence[document.Group], chosen: Mapping[str, str]) -> dict[str, Group]:
    """By the file's slugs. `chosen` holds the slugs that the operator wants for some of them."""
    slugs = [group.slug for group in given]
    for slug in chosen.keys() - slugs:
        message = _("The file has no group “%(slug)s”. Its groups: %(known)s.")
        raise InputError(message % {"slug": quote(slug), "known": ", ".join(slugs) or _("none")})
    free = SlugPool([*Group.objects.values_list("slug", flat=True), *slugs, *chosen.values()])
    return {group.slug: _settle(group, chosen.get(group.slug), free) for group in given}


def _settle(given: document.Group, chosen: str | None, free: SlugPool) -> Group:
    slug = given.slug if chosen is None else checked_slug(chosen)
    if found := Group.objects.filter(slug=slug).first():
        if chosen or _is_idle_twin(found, given):
            return found
        slug = free.claim([slug[: SLUG_LENGTH - _ROOM_FOR_A_COUNTER].rstrip("-_")])
    return Group.objects.create(slug=slug, name=given.name, about=given.about)


def _is_idle_twin(found: Group, given: document.Group) -> bool:
    """Such as another game from the same site has left. Sharing it gives nobody anything."""
    is_alike = (found.name, found.about) == (given.name, given.about) and not found.is_demo
    return is_alike and not found.memberships.exists() and not found.invitations.exists()
