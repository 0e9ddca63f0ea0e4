from django.db import models
from django.db.models import Q
from django.urls import reverse

from rules.models.base import TITLE_LENGTH, FrozenModel, FrozenQuerySet, choices_of, one_of
from rules.models.books import Book, Edition, Rule
from rules.models.people import Group, User
from rules.models.sheets import GameMod, Section, Sheet, Switchable
from rules.text.carrying.verdicts import Decision, Verdict
from rules.text.changes import Position
from rules.text.entries import Kind, Status


class ErrataEntry(Switchable):
    """What a reader switches on or off. Revisions newer than the live one are pending."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="entries")
    section = models.ForeignKey(
        Section, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    mod = models.ForeignKey(GameMod, models.RESTRICT, null=True, blank=True, related_name="entries")
    position = models.PositiveIntegerField()
    status = models.CharField(
        max_length=15, choices=choices_of(Status), default=Status.ACCEPTED.value
    )
    # Set while the entry is withdrawn only because its sheet's document no longer has it.
    status_before_missing = models.CharField(max_length=15, choices=choices_of(Status), blank=True)
    # Empty only inside the transaction that creates the entry and its first revision.
    live_revision = models.OneToOneField(
        "EntryRevision", models.RESTRICT, null=True, blank=True, related_name="live_in"
    )
    absorbed_by_edition = models.ForeignKey(
        Edition, models.RESTRICT, null=True, blank=True, related_name="+"
    )
    absorbed_by_entry = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, related_name="+"
    )
    # For a copy: the original's wording that its editors last took, or chose to pass over.
    copied_from = models.ForeignKey(
        "EntryRevision", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    credit = models.TextField(blank=True, help_text="Whose sheet it was copied from.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "errata entries"
        constraints = [
            models.UniqueConstraint(fields=["sheet", "slug"], name="one_entry_per_slug"),
            one_of("status", Status, "entry_status_known"),
            models.CheckConstraint(
                condition=~Q(status=Status.NOW_OFFICIAL.value)
                | Q(absorbed_by_edition__isnull=False)
                | Q(absorbed_by_entry__isnull=False),
                name="now_official_names_what_absorbed_it",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.sheet.game.slug, self.slug])

    @property
    def is_hidden(self) -> bool:
        """Whether it is kept from the public, as a draft or by its sheet."""
        return self.sheet.is_private or self.status == Status.DRAFT


class EntryRevision(FrozenModel):
    """One wording of an entry. `questions` and `examples` are read through `models.values`."""

    entry = models.ForeignKey(ErrataEntry, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=TITLE_LENGTH)
    kind = models.CharField(max_length=15, choices=choices_of(Kind))
    rationale = models.TextField(blank=True)
    questions = models.JSONField(default=list, blank=True)
    examples = models.JSONField(default=list, blank=True)
    version_mark = models.CharField(max_length=60, blank=True)
    is_imported = models.BooleanField(default=False)
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = models.Manager.from_queryset(FrozenQuerySet["EntryRevision"])()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "number"], name="one_revision_per_number"),
            one_of("kind", Kind, "revision_kind_known"),
        ]

    def __str__(self) -> str:
        return f"{self.title}, revision {self.number}"


class Fate(models.TextChoices):
    PUBLIC = "public", "It has been live while anyone could read the entry."
    SET_ASIDE = "set-aside", "It was pending, and an editor turned it down."
    UNSEEN = "unseen", "It was never public, and its sheet has since gone to another group."


class RevisionFate(models.Model):
    """What became of a revision, which itself never changes."""

    revision = models.OneToOneField(
        EntryRevision, models.CASCADE, primary_key=True, related_name="outcome"
    )
    fate = models.CharField(max_length=10, choices=Fate)
    # Set when the sheet changes hands: the wording stays this group's alone to read.
    kept_by = models.ForeignKey(Group, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [one_of("fate", Fate.values, "revision_fate_known")]

    def __str__(self) -> str:
        return f"{self.revision}: {self.fate}"


class Change(FrozenModel):
    """What the author said about one rule, in their own terms.

    `rule` is the rule that the citation names, or that the change adds; it holds nothing from any
    edition. A new rule with a place has `place_position` and the `place_citation` it refers to.
    The JSON columns are read through `models.values`.
    """

    revision = models.ForeignKey(EntryRevision, models.CASCADE, related_name="changes")
    position = models.PositiveIntegerField()
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="changes")
    book = models.ForeignKey(Book, models.RESTRICT, null=True, blank=True, related_name="+")
    citation = models.JSONField()
    instruction = models.JSONField()
    place_position = models.CharField(max_length=10, choices=choices_of(Position), blank=True)
    place_citation = models.JSONField(null=True, blank=True)

    objects = models.Manager.from_queryset(FrozenQuerySet["Change"])()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["revision", "position"], name="one_change_per_position")
        ]

    def __str__(self) -> str:
        return f"Change {self.position} of {self.revision}"


class Binding(models.Model):
    """Where a change lands in one edition, or why it doesn't. As private as that edition.

    With no edition, it lands in text that other changes supply, such as a rule they add. `rule` is
    empty when the edition has no such rule. For a new rule with a place, `beside` is the rule that
    its place refers to.

    One that was carried from another edition has a `verdict`, and the `citation` and `instruction`
    as they read in this one; while it needs review, that instruction is what "keep ours" would
    bind. It gives way to `erratum` wherever that is on. `passed` lists the revisions of official
    entries that its author has looked at and let be. `undecided` holds what it was before its
    author's first decision, for an undo.
    """

    change = models.ForeignKey(Change, models.CASCADE, related_name="bindings")
    edition = models.ForeignKey(
        Edition, models.CASCADE, null=True, blank=True, related_name="bindings"
    )
    rule = models.ForeignKey(Rule, models.CASCADE, null=True, blank=True, related_name="bindings")
    beside = models.ForeignKey(Rule, models.CASCADE, null=True, blank=True, related_name="+")
    placement = models.JSONField(null=True, blank=True)
    reason = models.TextField(blank=True, help_text="Why the change is unmatched here.")
    carried_from = models.ForeignKey(
        Edition, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    verdict = models.CharField(max_length=15, choices=choices_of(Verdict), blank=True)
    remark = models.TextField(blank=True, help_text="Why it has that verdict.")
    citation = models.JSONField(null=True, blank=True)
    instruction = models.JSONField(null=True, blank=True)
    candidates = models.JSONField(default=list, blank=True, help_text="Ids of rules it may suit.")
    decision = models.CharField(max_length=15, choices=choices_of(Decision), blank=True)
    erratum = models.ForeignKey(
        ErrataEntry, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    passed = models.JSONField(default=list, blank=True)
    undecided = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["change", "edition"], name="bound_once_per_edition"),
            models.UniqueConstraint(
                fields=["change"], condition=Q(edition=None), name="bound_once_without_edition"
            ),
            models.CheckConstraint(
                condition=Q(rule__isnull=False) | ~Q(reason=""), name="unmatched_has_a_reason"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.change} in {self.edition or 'no edition'}"
