import time

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Lower
from django.urls import reverse

from rules.models.base import SLUG_LENGTH, TITLE_LENGTH
from rules.models.people import Group

CODE_LENGTH = 40
NUMBER_LENGTH = 40


def microseconds_now() -> int:
    return time.time_ns() // 1000


class Game(models.Model):
    """A game. With no curator, the site's administrators look after it."""

    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, allow_unicode=True)
    title = models.CharField(max_length=TITLE_LENGTH)
    about = models.TextField(blank=True)
    curator = models.ForeignKey(
        Group, models.PROTECT, null=True, blank=True, related_name="curated_games"
    )
    content_counter = models.BigIntegerField(default=microseconds_now, editable=False)
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.slug])

    def raise_counter(self) -> None:
        """Outdate every cached reading of this game, and lock it until the transaction ends.

        The counter follows the clock so that a value used by a transaction that was rolled back,
        or by a database since restored, never comes round again.
        """
        raised = Greatest(F("content_counter") + 1, microseconds_now())
        Game.objects.filter(pk=self.pk).update(content_counter=raised)
        self.refresh_from_db(fields=["content_counter"])


class Book(models.Model):
    """What people cite. It needs no text."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="books")
    code = models.CharField(max_length=CODE_LENGTH)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    aliases = models.JSONField(default=list, blank=True)
    publisher_url = models.URLField(max_length=500, blank=True)
    named_by = models.ForeignKey(
        Group, models.SET_NULL, null=True, blank=True, related_name="named_books"
    )
    default_edition = models.ForeignKey(
        "Edition", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint("game", Lower("code"), name="one_book_per_code")]

    def __str__(self) -> str:
        return self.title or self.code


class Edition(models.Model):
    """One printing of a book: public, or private to the group in `private_to`.

    `previous` is the whole edition that it was matched to, which is never more private than it.
    """

    class Stage(models.TextChoices):
        WAITING = "waiting", "Only its editors see it, until they have reviewed the matching."
        PUBLISHED = "published", "It is the default, or was until a later one."
        UNDONE = "undone", "It was published and taken back. Links that name it still open."

    book = models.ForeignKey(Book, models.CASCADE, related_name="editions")
    label = models.SlugField(max_length=60, allow_unicode=True)
    private_to = models.ForeignKey(
        Group,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="private_editions",
        db_index=False,
    )
    language = models.CharField(max_length=12, default="en")
    licence = models.TextField(blank=True)
    is_partial = models.BooleanField(default=False)
    previous = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="successors"
    )
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PUBLISHED)
    aliases = models.JSONField(
        default=list, blank=True, help_text="Names that its book gets when it stops waiting."
    )
    digest = models.CharField(max_length=64, help_text="Tells an identical import from another.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["book", "label"],
                condition=Q(private_to=None),
                name="one_public_edition_per_label",
            ),
            models.UniqueConstraint(
                fields=["book", "private_to", "label"], name="one_private_edition_per_label"
            ),
        ]
        # Given a whole index, SQLite would find a game's public editions by reading the site's.
        indexes = [
            models.Index(
                fields=["private_to"],
                condition=Q(private_to__isnull=False),
                name="private_editions",
            )
        ]

    def __str__(self) -> str:
        return f"{self.book.code}:{self.name}"

    def get_absolute_url(self) -> str:
        return reverse("edition", args=[self.book.game.slug, self.book.code, self.name])

    def get_matching_url(self) -> str:
        return reverse("matching", args=[self.book.game.slug, self.book.code, self.name])

    @property
    def name(self) -> str:
        """What a link calls it after the book's code."""
        return f"{self.private_to.slug}.{self.label}" if self.private_to else self.label

    @property
    def is_waiting(self) -> bool:
        return self.stage == self.Stage.WAITING

    @property
    def is_published(self) -> bool:
        return self.stage == self.Stage.PUBLISHED


class Rule(models.Model):
    """A rule's identity. What it says, and who may see it, comes from an edition or an entry.

    A rule known only from a private edition, a private sheet or a draft has a slug ending in
    `--<group>`, which no title can produce, so a public slug never shows that it was there first.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="rules")
    slug = models.SlugField(max_length=2 * SLUG_LENGTH + 10, allow_unicode=True, db_index=False)
    book = models.ForeignKey(Book, models.CASCADE, null=True, blank=True, related_name="rules")
    cited_as = models.TextField(
        blank=True, help_text="The folded name, number or page by which citations share this rule."
    )
    added_by = models.ForeignKey(
        "ErrataEntry", models.CASCADE, null=True, blank=True, related_name="added_rules"
    )
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_rule_per_slug")]

    def __str__(self) -> str:
        return self.slug

    @property
    def has_private_slug(self) -> bool:
        return "--" in self.slug


class PrintedRule(models.Model):
    """A rule as one edition prints it. `text` is its own, without its sub-rules'."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="printed_rules")
    rule = models.ForeignKey(Rule, models.CASCADE, related_name="printings")
    parent = models.ForeignKey(Rule, models.CASCADE, null=True, blank=True, related_name="+")
    position = models.PositiveIntegerField()
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    number = models.CharField(max_length=NUMBER_LENGTH, blank=True)
    pages = models.JSONField(default=list, blank=True)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "rule"], name="printed_once_per_edition"),
            models.CheckConstraint(condition=~Q(parent=F("rule")), name="rule_not_its_own_parent"),
        ]
        indexes = [models.Index(fields=["edition", "position"], name="book_order")]

    def __str__(self) -> str:
        return self.title or self.number
