"""What is down can't be brought in again, added to or published anew."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.models import Edition, Takedown
from rules.queries.takedowns.finding import takedown_of
from rules.queries.takedowns.notices import refusal
from rules.queries.takedowns.targets import Thing


def refuse_if_down(*things: Thing) -> None:
    for takedown in filter(None, map(takedown_of, things)):
        raise InputError(refusal(takedown.reason))


def refuse_edition(new: Edition) -> None:
    """By its book, by its label, or by a public edition's very text under any other name."""
    editions = Edition.objects.filter(
        Q(book=new.book, label=new.label, private_to=new.private_to)
        | Q(digest=new.digest, private_to=None)
    )
    against = Q(book=new.book) | Q(edition__in=editions) | Q(book__in=editions.values("book"))
    if takedown := Takedown.objects.filter(against).first():
        raise InputError(refusal(takedown.reason))


def refuse_pictures(digests: Collection[str]) -> None:
    if digests and (takedown := Takedown.objects.filter(picture__in=digests).first()):
        message = _(
            "The site's administrators have taken down a picture that is in this, so it can't be "
            "added again. Leave it out. The reason: %s"
        )
        raise InputError(message % takedown.reason)
