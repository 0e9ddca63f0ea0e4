"""The cache in which sign-ins are counted."""

from typing import Any

from django.core.cache.backends import db
from django.utils import timezone

from rules.models.site import CacheRow


class DatabaseCache(db.DatabaseCache):
    """Django's hides a failed write, and on a full disk people would hear "too many tries"."""

    def add(self, *args: Any, **kwargs: Any) -> bool:
        if super().add(*args, **kwargs):
            return True
        # Either the key is taken or nothing can be written, and then this raises the reason.
        spent = {"value": "", "expires": timezone.now()}
        CacheRow.objects.update_or_create(cache_key="probe", defaults=spent)
        return False
