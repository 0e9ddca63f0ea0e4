"""Storing pictures, and recording which texts show them."""

from collections.abc import Iterable

from django.db.models import Model

from rules.access import Viewer
from rules.actions.takedowns.refusing import refuse_pictures
from rules.importing.drafts import DraftPicture
from rules.models import Picture, PictureUse
from rules.models.turns import take_turn_if_free, wait_for_turn
from rules.queries.pictures import digests_in, visible_digests

# Shared by all who are giving a picture a use, so that nobody deletes it as unused meanwhile.
_TURN = "pictures"


class Album:
    """The pictures that an author may show: those they brought, and those they can already see.

    Knowing a private picture's digest is therefore no way to publish it.
    """

    def __init__(self, actor: Viewer, brought: Iterable[DraftPicture] = ()) -> None:
        self._actor = actor
        self._brought = {picture.digest: picture for picture in brought}

    def show(self, texts: Iterable[str], **owner: Model) -> None:
        """Record that these are all the texts of one owner, named as `PictureUse` names it."""
        shown = {digest for text in texts for digest in digests_in(text)}
        if shown:
            wait_for_turn(_TURN, shared=True)
        brought = [self._brought[digest] for digest in shown & self._brought.keys()]
        refuse_pictures([picture.digest for picture in brought])
        allowed = {picture.digest for picture in brought}
        if others := shown - allowed:
            allowed |= visible_digests(self._actor, others)
        allowed |= shown & set(PictureUse.objects.filter(**owner).values_list("picture", flat=True))
        Picture.objects.bulk_create(map(_row, brought), batch_size=20, ignore_conflicts=True)
        PictureUse.objects.filter(**owner).delete()
        PictureUse.objects.bulk_create(PictureUse(picture_id=d, **owner) for d in allowed)

    def show_new(self, texts: Iterable[str], **owner: Model) -> None:
        """The same for an owner that was just made, at no cost if it has no pictures."""
        if with_pictures := list(filter(digests_in, texts)):
            self.show(with_pictures, **owner)


def store_picture(picture: DraftPicture) -> Picture:
    """The caller gives it a use in the same transaction."""
    refuse_pictures([picture.digest])
    wait_for_turn(_TURN, shared=True)
    return Picture.objects.bulk_create([_row(picture)], ignore_conflicts=True)[0]


def delete_unused_pictures() -> None:
    """While others are storing pictures, it leaves them for the next time."""
    unused = Picture.objects.filter(uses=None)
    if unused.exists() and take_turn_if_free(_TURN):
        unused.only("pk").delete()


def _row(picture: DraftPicture) -> Picture:
    return Picture(
        digest=picture.digest,
        content_type=picture.content_type,
        width=picture.width,
        height=picture.height,
        data=picture.data,
    )
