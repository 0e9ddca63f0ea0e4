"""Pictures that people send while they write, before any saved text shows them."""

import datetime

from django.db import transaction
from django.db.models import Count, Q, Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.pictures.storing import delete_unused_pictures, store_picture
from rules.errors import InputError
from rules.importing.decoding import MEGABYTE
from rules.importing.pictures import MAX_SIDE, encode_picture
from rules.models import Picture, PictureUse, User

# Longer than a browser keeps unsaved text, so that text which comes back still has its pictures.
KEPT_FOR = datetime.timedelta(days=30)
MOST_A_DAY = 100
MOST_BYTES = 200 * MEGABYTE


def upload_picture(actor: Viewer, data: bytes, name: str, side: int = MAX_SIDE) -> Picture:
    """Store a picture that only the actor sees, until they save a text that shows it."""
    user = access.require_uploader(actor)
    _check_allowance(user)
    # Before the transaction: SQLite has one writer at a time, and this can take a second.
    encoded = encode_picture(data, name, side)
    with transaction.atomic():
        picture = store_picture(encoded)
        PictureUse.objects.create(picture=picture, uploader=user, uploaded_at=timezone.now())
        _clear_old_uploads()
    return picture


def _check_allowance(user: User) -> None:
    now = timezone.now()
    sent = PictureUse.objects.filter(uploader=user, uploaded_at__gt=now - KEPT_FOR).aggregate(
        today=Count("pk", filter=Q(uploaded_at__gt=now - datetime.timedelta(days=1))),
        size=Sum(Length("picture__data"), default=0),
    )
    if sent["today"] >= MOST_A_DAY:
        message = _("You have added %d pictures in a day, which is the limit. Try again tomorrow.")
        raise InputError(message % MOST_A_DAY)
    if sent["size"] >= MOST_BYTES:
        message = _(
            "You have added %(size)d MB of pictures in %(days)d days, which is the limit. "
            "Try again later, or ask another editor to add this one."
        )
        raise InputError(message % {"size": MOST_BYTES // MEGABYTE, "days": KEPT_FOR.days})


def _clear_old_uploads() -> None:
    PictureUse.objects.filter(uploaded_at__lte=timezone.now() - KEPT_FOR).delete()
    delete_unused_pictures()
