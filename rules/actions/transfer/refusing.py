"""What is down on this site doesn't come back under another game's slug, or another code."""

from django.db.models import Q

from rules.actions.takedowns.refusing import refuse_pictures
from rules.errors import InputError
from rules.models import Takedown
from rules.queries.takedowns.notices import refusal
from rules.transfer.reading import CheckedFile


def refuse_what_is_down(file: CheckedFile) -> None:
    """By name. An edition's text is checked once it is stored, as any new edition's is."""
    refuse_pictures([*file.pictures, *(picture.digest for picture in file.pictures.values())])
    given = file.document
    game = given.game.slug
    against = (
        Q(packet__code__in=[packet.code for packet in given.packets])
        | Q(sheets__game__slug=game, sheets__slug__in=[sheet.slug for sheet in given.sheets])
        | Q(entries__sheet__game__slug=game, entries__slug__in=[e.slug for e in given.entries])
    )
    for book in (book for book in given.books if book.editions):
        against |= Q(book__game__slug=game, book__code=book.code) | Q(
            edition__book__game__slug=game,
            edition__book__code=book.code,
            edition__private_to=None,
            edition__label__in=[edition.label for edition in book.editions],
        )
    if takedown := Takedown.objects.filter(against).first():
        raise InputError(refusal(takedown.reason))
