from django.db import models

from rules.models.entries import ErrataEntry
from rules.models.packets import Packet, PacketVersion


class RulingRecord(models.Model):
    """A ruling was first published in `version`, whose snapshot holds its words.

    It outlasts a withdrawal, so that a number is never reused and a late resend brings nothing
    back. `receipt` is equal for two sendings of one ruling. `copy` is its entry in a sheet.
    """

    packet = models.ForeignKey(Packet, models.PROTECT, related_name="ruling_records")
    number = models.PositiveIntegerField()
    version = models.OneToOneField(PacketVersion, models.PROTECT, related_name="+")
    receipt = models.CharField(max_length=64)
    copy = models.ForeignKey(ErrataEntry, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["packet", "number"], name="one_ruling_per_number"),
            models.UniqueConstraint(fields=["packet", "receipt"], name="one_ruling_per_receipt"),
        ]

    def __str__(self) -> str:
        return f"Ruling {self.number} of {self.packet}"
