"""An administrator's decision, and its reversal."""

from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.shelf import Shelf
from rules.actions.moderation.log import checked_reason, log
from rules.errors import InputError
from rules.models import Book, Edition, Game, Packet, Picture, Sheet, Takedown
from rules.models.moderation import Act
from rules.queries.takedowns.copies import Copies, copies_of
from rules.queries.takedowns.finding import subject_of
from rules.queries.takedowns.targets import Target, Thing, target_of


@transaction.atomic
def take_down(actor: Viewer, thing: Thing, reason: str, *, with_copies: bool = False) -> Takedown:
    """Whoever could see the thing will read the reason."""
    access.require_administrator(actor)
    reason, target = checked_reason(reason), target_of(actor, thing)
    _hold(target)
    subject = {target.kind: thing.pk if isinstance(thing, Picture) else thing}
    try:
        with transaction.atomic():
            takedown = Takedown.objects.create(reason=reason, **subject)
    except IntegrityError:
        raise InputError(_("This has already been taken down.")) from None
    copies = copies_of(thing) if with_copies else Copies()
    takedown.sheets.set(copies.sheets | ({thing.pk} if isinstance(thing, Sheet) else set()))
    takedown.entries.set(copies.entries)
    log(actor, Act.TOOK_DOWN, _logged_as(thing), reason, target.group_id)
    return takedown


@transaction.atomic
def lift(actor: Viewer, takedown: Takedown, reason: str) -> None:
    access.require_administrator(actor)
    target = target_of(actor, subject_of(takedown))
    _hold(target)
    hid_entries = takedown.sheets.exists() or takedown.entries.exists()
    if not Takedown.objects.filter(pk=takedown.pk).delete()[0]:
        raise InputError(_("This has already been put back."))
    log(actor, Act.RESTORED, _logged_as(target.thing), reason, target.group_id)
    if hid_entries and target.game:
        # Editions may have been added while they were away.
        bind_changes(Shelf(target.game))


def _hold(target: Target) -> None:
    """Outdate every worker's caches, and wait for whoever is publishing. A picture has no game."""
    for game in [target.game] if target.game else Game.objects.order_by("pk"):
        game.raise_counter()
    if isinstance(target.thing, Packet):
        # A ruling locks only its packet.
        list(Packet.objects.select_for_update().filter(pk=target.thing.pk).values("pk"))


def _logged_as(thing: Thing) -> Model:
    """The log knows a book by one of its editions, which may all have been removed."""
    if not isinstance(thing, Book):
        return thing
    return thing.default_edition or thing.editions.order_by("pk").first() or Edition(pk=0)
