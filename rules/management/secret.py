"""Lets app servers that share a database, and no folder, accept each other's sign-ins."""

import os

from django.conf import settings
from django.db import connection

from rules.models import SiteSecret

_NAME = "signing"


def use_shared_secret() -> None:
    """The first server on PostgreSQL gives its folder's secret to the rest. Call it before serving.

    ERRATA_SECRET_KEY comes before that, and is never stored.
    """
    if os.environ.get("ERRATA_SECRET_KEY"):
        return
    if connection.vendor == "postgresql":
        SiteSecret.objects.get_or_create(name=_NAME, defaults={"value": settings.SECRET_KEY})
    # On SQLite too, so that people stay signed in to a site that was moved there.
    if shared := SiteSecret.objects.filter(name=_NAME).first():
        settings.SECRET_KEY = shared.value
