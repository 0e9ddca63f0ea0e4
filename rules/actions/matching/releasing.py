"""Making an edition the default for its readers, and taking that back."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.following.alerts import alert_to_edition
from rules.actions.following.news import announce_edition
from rules.actions.packets.editions import keep_drafts_in_place
from rules.actions.takedowns.refusing import refuse_if_down
from rules.errors import InputError
from rules.models import Book, Edition
from rules.queries.matching.standing import edition_to_return_to, later_edition


@transaction.atomic
def publish_edition(actor: Viewer, edition: Edition) -> None:
    """One that waits, or that was undone. Publishing it twice is publishing it once."""
    _take_in_hand(actor, edition)
    if edition.is_published:
        return
    refuse_if_down(edition.book, edition)
    if later := later_edition(edition):
        message = _("Edition %s has been published since. Undo that first, or remove this one.")
        raise InputError(message % later.label)
    if edition.is_waiting:
        edition.book.refresh_from_db()
        add_aliases(edition.book, edition.aliases)
    _set_stage(edition, Edition.Stage.PUBLISHED)
    tell_of_edition(actor, edition)


def tell_of_edition(actor: Viewer, edition: Edition) -> None:
    """All that people are told when an edition becomes the default, by import or after review.

    Its changes are bound by now. One that was undone comes here again.
    """
    keep_drafts_in_place(edition)
    announce_edition(actor, edition)
    alert_to_edition(actor, edition)


@transaction.atomic
def undo_edition(actor: Viewer, edition: Edition) -> None:
    """Nothing is deleted, and it stays readable: people may have linked to it or written on it."""
    _take_in_hand(actor, edition)
    if not edition.is_published:
        return
    if later := later_edition(edition):
        raise InputError(_("Edition %s has been published since. Undo that first.") % later.label)
    if not edition_to_return_to(edition):
        raise InputError(_("There is no earlier edition to go back to."))
    _set_stage(edition, Edition.Stage.UNDONE)


def choose_default(book: Book) -> None:
    """A group's own default isn't stored: the catalogue takes its newest published edition."""
    published = book.editions.filter(private_to=None, stage=Edition.Stage.PUBLISHED)
    book.default_edition = published.order_by("pk").last()
    book.save(update_fields=["default_edition"])


def add_aliases(book: Book, names: Iterable[str]) -> None:
    aliases = dict.fromkeys([*book.aliases, *names])
    book.aliases = [name for name in aliases if name not in ("", book.code, book.title)]
    book.save(update_fields=["aliases"])


def _take_in_hand(actor: Viewer, edition: Edition) -> None:
    edition.book.game.raise_counter()
    access.require_edition_owner(actor, edition)
    if not Edition.objects.filter(pk=edition.pk).exists():
        raise InputError(_("This edition has been removed."))
    edition.refresh_from_db(fields=["stage", "previous"])


def _set_stage(edition: Edition, stage: Edition.Stage) -> None:
    edition.stage = stage
    edition.save(update_fields=["stage"])
    choose_default(edition.book)
