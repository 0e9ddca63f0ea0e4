"""How an edition's rules descend from those of the edition before it."""

from django.db import models
from django.db.models import Q

from rules.models.base import one_of
from rules.models.books import Edition, Rule


class RuleMatch(models.Model):
    """What identities alone don't say about `edition` and its `previous`. As private as `edition`.

    A rule that both print is one `Rule`, and has a row only if it was doubtful or corrected. One
    that was added or removed has a row only once somebody has checked it. `queries.lineage` reads
    all this as pairs.
    """

    class Kind(models.TextChoices):
        PAIRED = "paired", "`old` and `new` are the one rule."
        SPLIT = "split", "`new` is a part of what `old` was."
        MERGED = "merged", "`old` has gone into `new`."
        ADDED = "added", "`new` continues nothing."
        REMOVED = "removed", "Nothing continues `old`."

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="matches")
    kind = models.CharField(max_length=10, choices=Kind)
    old = models.ForeignKey(Rule, models.CASCADE, null=True, blank=True, related_name="+")
    new = models.ForeignKey(Rule, models.CASCADE, null=True, blank=True, related_name="+")
    certainty = models.FloatField(default=1, help_text="From 0 to 1.")
    is_checked = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "rule matches"
        constraints = [
            one_of("kind", ["paired", "split", "merged", "added", "removed"], "match_kind_known"),
            models.CheckConstraint(
                condition=Q(kind="added", old=None, new__isnull=False)
                | Q(kind="removed", new=None, old__isnull=False)
                | Q(kind__in=["paired", "split", "merged"], old__isnull=False, new__isnull=False),
                name="match_names_its_rules",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.old or ''} {self.kind} {self.new or ''}".strip()


# The rows that lead from one rule to another.
DESCENTS = Q(kind__in=[RuleMatch.Kind.SPLIT, RuleMatch.Kind.MERGED])
