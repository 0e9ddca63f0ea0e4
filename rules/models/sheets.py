from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from rules.models.base import SLUG_LENGTH, TITLE_LENGTH, one_of
from rules.models.books import Game
from rules.models.people import Group

SWITCH_SLUG_LENGTH = 2 * SLUG_LENGTH + 10


class Switch(models.Model):
    """A slug given to a sheet, section, mod or entry. It is kept for ever, so never reused."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="switches")
    slug = models.SlugField(max_length=SWITCH_SLUG_LENGTH, allow_unicode=True, db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_switch_per_slug")]

    def __str__(self) -> str:
        return self.slug


class Switchable(models.Model):
    """Something that a link can switch on or off. Its slug is reserved by a `Switch`."""

    slug = models.SlugField(max_length=SWITCH_SLUG_LENGTH, allow_unicode=True)
    deleted_at = models.DateTimeField(null=True, blank=True, help_text="Deleting can be undone.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.slug


class Sheet(Switchable):
    """One document of changes. With no group, the site's administrators look after it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="sheets")
    group = models.ForeignKey(Group, models.PROTECT, null=True, blank=True, related_name="sheets")
    title = models.CharField(max_length=TITLE_LENGTH)
    intro = models.TextField(blank=True)
    closing = models.TextField(blank=True)
    date = models.DateField(null=True, blank=True)
    source = models.URLField(max_length=500, blank=True)
    credit = models.TextField(blank=True)
    copied_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    is_official = models.BooleanField(default=False)
    is_entered = models.BooleanField(
        default=False, help_text="The publisher's errata, entered by a group that doesn't curate."
    )
    is_private = models.BooleanField(default=False)
    takes_suggestions = models.BooleanField(default=False)
    takes_votes = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "slug"], name="one_sheet_per_slug"),
            models.CheckConstraint(
                condition=Q(is_private=False) | Q(group__isnull=False),
                name="private_sheet_has_a_group",
            ),
            models.CheckConstraint(
                condition=Q(is_private=False) | Q(is_official=False),
                name="official_sheet_is_public",
            ),
            models.CheckConstraint(
                condition=Q(is_entered=False) | Q(is_official=False, group__isnull=False),
                name="entered_sheet_is_a_groups_own",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.game.slug, self.slug])

    @property
    def is_errata(self) -> bool:
        """Whether it holds the publisher's words, adopted yet or not."""
        return self.is_official or self.is_entered


class Section(Switchable):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="sections")
    title = models.CharField(max_length=TITLE_LENGTH)
    rationale = models.TextField(blank=True)
    examples = models.JSONField(default=list, blank=True)
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "slug"], name="one_section_per_slug")
        ]


class GameMod(Switchable):
    """A named bundle of entries that is off until chosen."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="mods")
    section = models.ForeignKey(
        Section, models.SET_NULL, null=True, blank=True, related_name="mods"
    )
    title = models.CharField(max_length=TITLE_LENGTH)
    rationale = models.TextField(blank=True)
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "slug"], name="one_mod_per_slug")]


class Relation(models.TextChoices):
    REQUIRES = "requires"
    EXCLUDES = "excludes"


class Dependency(models.Model):
    """An entry or mod of `sheet` requires or excludes another, of any sheet of the game."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="dependencies")
    source = models.ForeignKey(Switch, models.CASCADE, related_name="+")
    target = models.ForeignKey(Switch, models.CASCADE, related_name="+")
    relation = models.CharField(max_length=10, choices=Relation)

    class Meta:
        verbose_name_plural = "dependencies"
        constraints = [
            models.UniqueConstraint(fields=["source", "target"], name="one_dependency_per_pair"),
            models.CheckConstraint(condition=~Q(source=F("target")), name="depends_on_another"),
            one_of("relation", Relation.values, "dependency_relation_known"),
        ]

    def __str__(self) -> str:
        return f"{self.source} {self.relation} {self.target}"
