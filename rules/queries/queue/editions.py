"""Editions that wait for their matching to be reviewed."""

from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.models import Edition
from rules.queries.queue.piles import Pile, Waiting


def waiting_editions(viewer: Viewer) -> Pile:
    rows = (
        Edition.objects.filter(access.readable_editions(viewer), stage=Edition.Stage.WAITING)
        .annotate(keeper=Coalesce("private_to", "book__game__curator"))
        .select_related("book__game", "private_to")
        .order_by("pk")
    )
    return Pile("editions", _("Editions to review"), rows, "keeper", _edition)


def _edition(edition: Edition) -> Waiting:
    title = _("%(book)s, edition %(label)s") % {"book": edition.book, "label": edition.label}
    return Waiting(title, edition.get_matching_url(), edition.book.game.title, edition.created_at)
