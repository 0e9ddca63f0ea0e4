from django.db import models
from django.db.models import Q

from rules.models.books import Edition
from rules.models.entries import EntryRevision
from rules.models.packets import PacketVersion
from rules.models.sheets import Sheet


class Picture(models.Model):
    """A re-encoded picture, named by the SHA-256 of its bytes."""

    digest = models.CharField(max_length=64, primary_key=True)
    content_type = models.CharField(max_length=30)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.digest


def _only(owner: str) -> Q:
    owners = ["edition", "sheet", "revision", "version"]
    return Q(**{f"{name}__isnull": name != owner for name in owners})


class PictureUse(models.Model):
    """One text shows a picture. A picture is seen by whoever may see a text that shows it."""

    picture = models.ForeignKey(Picture, models.PROTECT, related_name="uses")
    edition = models.ForeignKey(Edition, models.CASCADE, null=True, blank=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="+")
    revision = models.ForeignKey(
        EntryRevision, models.CASCADE, null=True, blank=True, related_name="+"
    )
    version = models.ForeignKey(
        PacketVersion, models.CASCADE, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=_only("edition") | _only("sheet") | _only("revision") | _only("version"),
                name="picture_use_has_one_owner",
            )
        ]

    def __str__(self) -> str:
        return self.picture_id
