from django.db import models
from django.db.models import Q
from django.urls import reverse

from rules.models.base import TITLE_LENGTH
from rules.models.books import Game
from rules.models.people import Group
from rules.models.sheets import Sheet


class SheetImport(models.Model):
    """A post, and its author's corrections to how it is read. Only its group's editors see it.

    Until it is confirmed it is a draft, of a new sheet or of the next version of `sheet`. After
    that it is what the version to come is compared with. The JSON columns hold, in order: the
    doubts from converting its file, `Corrections`, the last `Review` of it, and the `DraftSheet`
    that it was read as or, once confirmed, was confirmed as.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="sheet_imports")
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="+")
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="imports")
    title = models.CharField(max_length=TITLE_LENGTH)
    source = models.TextField()
    doubts = models.JSONField(default=list, blank=True)
    corrections = models.JSONField()
    review = models.JSONField(null=True, blank=True)
    reading = models.JSONField(null=True, blank=True)
    carried = models.PositiveIntegerField(
        default=0, help_text="How many of its corrections came from the version before."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    confirmed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(confirmed_at=None) | Q(sheet__isnull=False, reading__isnull=False),
                name="confirmed_import_has_its_sheet",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("import-review", args=[self.game.slug, self.pk])
