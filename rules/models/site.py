from django.db import models
from django.urls import reverse

from rules.models.base import new_token


class SiteFlag(models.Model):
    """Something that happens once in a site's life has happened, such as loading the demo."""

    name = models.CharField(max_length=50, primary_key=True)
    raised_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class SiteSecret(models.Model):
    """A generated secret that every server of this database uses, unless it is given another."""

    name = models.CharField(max_length=50, primary_key=True)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name


class SetupLink(models.Model):
    """The one link that makes a site's first administrator. Using it deletes it."""

    token = models.CharField(max_length=40, default=new_token)

    def __str__(self) -> str:
        return "Setup link"

    def get_absolute_url(self) -> str:
        return reverse("setup", args=[self.token])


class CacheRow(models.Model):
    """The table of Django's database cache, declared so that migrating makes it."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "errata_cache"

    def __str__(self) -> str:
        return self.cache_key


class Tally(models.Model):
    """How much of one allowance somebody has spent, in the period that ends at `ends_at`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key
