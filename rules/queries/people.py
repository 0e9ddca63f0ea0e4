"""Finding accounts."""

from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare

from rules import access
from rules.access import Viewer
from rules.models import Alphabetical, SetupLink, User


def administrators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def is_setup_token(token: str) -> bool:
    link = SetupLink.objects.first()
    is_right = link is not None and constant_time_compare(link.token, token)
    return is_right and not administrators().exists()


def find_people(viewer: Viewer, words: str = "") -> QuerySet[User]:
    """For administrators: the accounts whose name or e-mail holds these words."""
    access.require_administrator(viewer)
    words = words.replace("\0", "").strip()[:254]
    people = User.objects.filter(Q(username__icontains=words) | Q(email__icontains=words))
    return people.filter(is_demo=False).order_by(Alphabetical("username"), "pk")


def find_person(name_or_email: str) -> User | None:
    named = Q(username__iexact=name_or_email) | Q(email__iexact=name_or_email)
    return User.objects.filter(named, is_active=True).first()
