"""The search index. All of it is derived, and `rebuild_index` makes it again."""

from django.db import models
from django.db.models import Q

from rules.models.books import Edition
from rules.models.packets import PacketVersion


class SearchScope(models.Model):
    """An edition or a packet version, as indexed.

    The full-text index puts `name` before every term, so a search never reads another scope's.
    `words` are the spellings that a typo may be corrected to, and `digest` is their hash.
    """

    name = models.CharField(max_length=24, primary_key=True)
    edition = models.OneToOneField(Edition, models.CASCADE, null=True, related_name="+")
    version = models.OneToOneField(PacketVersion, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64)
    words = models.TextField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(edition=None, version__isnull=False)
                | Q(version=None, edition__isnull=False),
                name="scope_is_edition_or_version",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def name_for(kind: str, pk: int) -> str:
        return f"{kind[0]}{pk}:"


class SearchRow(models.Model):
    """Some of one rule's terms, each after the digit of its level, with spaces between.

    The database keeps its full-text index in step with this table: SQLite by triggers, which a
    migration that alters the table must make again, and PostgreSQL by a generated column.
    """

    scope = models.ForeignKey(SearchScope, models.CASCADE, related_name="rows", db_index=False)
    key = models.BigIntegerField()
    terms = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["scope", "key"], name="search_rows_of_rule")]

    def __str__(self) -> str:
        return f"{self.scope_id}{self.key}"
