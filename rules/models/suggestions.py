from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rules.importing.drafts import DraftEntry
from rules.models.base import TITLE_LENGTH, one_of
from rules.models.entries import EntryRevision, ErrataEntry
from rules.models.people import Group, User
from rules.models.sheets import Sheet
from rules.models.values import Codec

WORDING = Codec(DraftEntry)


class State(models.TextChoices):
    OPEN = "open", _("Waiting for an editor")
    RETURNED = "returned", _("Changes asked for")
    ACCEPTED = "accepted", _("Accepted")
    DECLINED = "declined", _("Declined")
    WITHDRAWN = "withdrawn", _("Withdrawn")


UNDECIDED = (State.OPEN, State.RETURNED)


class Suggestion(models.Model):
    """A new entry for a sheet, or new wording for the entry of the revision `base`.

    Until it is accepted it is only this row: no revision, rule or slug. `entry` is the entry that
    it rewords, or else the one that it became. One by a member of the sheet's group may quote that
    group's private text, and so is `private_to` it.
    """

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="suggestions")
    entry = models.ForeignKey(
        ErrataEntry, models.CASCADE, null=True, blank=True, related_name="suggestions"
    )
    base = models.ForeignKey(EntryRevision, models.CASCADE, null=True, blank=True, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    private_to = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=1, help_text="Raised each time it is revised.")
    title = models.CharField(max_length=TITLE_LENGTH)
    wording = models.JSONField()
    aims = models.JSONField(help_text="For each change, the rule that was open for it, if any.")
    typed = models.TextField(blank=True, help_text="The editor's fields, to open them again.")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [one_of("state", State.values, "suggestion_state_known")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("suggestion", args=[self.pk])

    @property
    def draft(self) -> DraftEntry:
        return WORDING.load(self.wording)

    @property
    def is_undecided(self) -> bool:
        return self.state in UNDECIDED


class SuggestionStep(models.Model):
    """Somebody put a suggestion in a state, and why. Sending and revising both open it."""

    suggestion = models.ForeignKey(Suggestion, models.CASCADE, related_name="steps")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State)
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.suggestion}: {self.state}"
