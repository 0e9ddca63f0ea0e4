from django.db import models
from django.db.models import Q

from rules.models.books import Edition
from rules.models.entries import EntryRevision
from rules.models.sheets import Sheet


class SheetAlert(models.Model):
    """The text under a sheet changed: an `edition` came out, or an official `erratum` did.

    It is the subject of its editors' notices, which so are hidden whenever either half is.
    """

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="alerts")
    edition = models.ForeignKey(Edition, models.CASCADE, null=True, blank=True, related_name="+")
    erratum = models.ForeignKey(
        EntryRevision, models.CASCADE, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "edition"], name="one_alert_per_edition"),
            models.UniqueConstraint(fields=["sheet", "erratum"], name="one_alert_per_erratum"),
            models.CheckConstraint(
                condition=Q(edition=None) ^ Q(erratum=None), name="alert_has_one_cause"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.sheet}: {self.edition or self.erratum}"
