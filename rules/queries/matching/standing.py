"""Where an edition stands in its book's line."""

from django.db.models import QuerySet

from rules import access
from rules.access import Viewer
from rules.models import Edition


def matched_edition(viewer: Viewer, edition: Edition) -> Edition | None:
    """The one that it was matched to, unless that has been removed or taken down."""
    readable = Edition.objects.filter(access.readable_editions(viewer), successors=edition)
    return readable.select_related("book__game", "private_to").first()


def later_edition(edition: Edition) -> Edition | None:
    """The newest that its own keepers have published after it."""
    return _published_beside(edition).filter(pk__gt=edition.pk).last()


def edition_to_return_to(edition: Edition) -> Edition | None:
    """What its readers would have without it. A partial edition is nothing to go back to."""
    own = _published_beside(edition).filter(pk__lt=edition.pk, is_partial=False).last()
    public = edition.book.default_edition if edition.private_to_id else None
    whole = [each for each in (own, public) if each and not each.is_partial]
    return max(whole, key=lambda each: each.pk, default=None)


def _published_beside(edition: Edition) -> QuerySet[Edition]:
    return Edition.objects.filter(
        book=edition.book_id, private_to=edition.private_to_id, stage=Edition.Stage.PUBLISHED
    ).order_by("pk")
