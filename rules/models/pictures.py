from django.db import models
from django.urls import reverse

from rules.models.base import exactly_one
from rules.models.books import Edition, Game
from rules.models.entries import EntryRevision
from rules.models.imports import SheetImport
from rules.models.packets import Packet, PacketVersion
from rules.models.people import Group, User
from rules.models.sheets import Sheet
from rules.text.icons import LONGEST_NAME, IconInfo

LABEL_LENGTH = 80
_OWNERS = (
    "edition",
    "sheet",
    "revision",
    "version",
    "packet",
    "icon",
    "sheet_import",
    "suggestion",
    "uploader",
)


class Picture(models.Model):
    """A re-encoded picture, named by the SHA-256 of its bytes."""

    digest = models.CharField(max_length=64, primary_key=True)
    content_type = models.CharField(max_length=30)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.digest

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.digest])


class Icon(models.Model):
    """A symbol that the game's texts show by naming it in braces. `group` added it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="icons")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="icons")
    name = models.CharField(max_length=LONGEST_NAME)
    former_names = models.JSONField(default=list, blank=True)
    label = models.CharField(max_length=LABEL_LENGTH)
    picture = models.ForeignKey(Picture, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="one_icon_per_name")]

    def __str__(self) -> str:
        return f"{{{self.name}}}"

    @property
    def info(self) -> IconInfo:
        picture = self.picture
        url = picture.get_absolute_url()
        return IconInfo(self.name, self.label, url, picture.width, picture.height)


class PictureUse(models.Model):
    """One text shows a picture. A picture is seen by whoever may see a text that shows it.

    An icon counts as a public text, and a recent upload as one that only its `uploader` may see.
    A `packet` stands for its draft, which only its editors see.
    """

    picture = models.ForeignKey(Picture, models.PROTECT, related_name="uses")
    edition = models.ForeignKey(Edition, models.CASCADE, null=True, blank=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="+")
    revision = models.ForeignKey(
        EntryRevision, models.CASCADE, null=True, blank=True, related_name="+"
    )
    version = models.ForeignKey(
        PacketVersion, models.CASCADE, null=True, blank=True, related_name="+"
    )
    packet = models.ForeignKey(Packet, models.CASCADE, null=True, blank=True, related_name="+")
    icon = models.ForeignKey(Icon, models.CASCADE, null=True, blank=True, related_name="+")
    sheet_import = models.ForeignKey(
        SheetImport, models.CASCADE, null=True, blank=True, related_name="+"
    )
    suggestion = models.ForeignKey(
        "Suggestion", models.CASCADE, null=True, blank=True, related_name="+"
    )
    uploader = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    uploaded_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        constraints = [exactly_one(_OWNERS, "picture_use_has_one_owner")]

    def __str__(self) -> str:
        return self.picture_id
