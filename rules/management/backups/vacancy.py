"""Whether a site has anything that a restore would destroy."""

import datetime
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import DateTimeField, Model, QuerySet
from django.utils.translation import gettext as _

from rules.actions.demo.loading import demo_loaded_at
from rules.errors import InputError
from rules.models import Game, Group, SiteFlag, User

# A counter can run a little ahead of a coarse clock.
_COUNTER_LEAD = 1000


def require_vacant() -> None:
    for rows in _own_rows():
        if row := rows.first():
            message = _(
                "This site has content of its own (%(kind)s: %(name)s). Restore needs a site that "
                "is empty or holds only the untouched demo. Set ERRATA_DATA to a new folder, or "
                "DATABASE_URL to a new database."
            )
            raise InputError(message % {"kind": row._meta.verbose_name, "name": row})


def _own_rows() -> Iterator[QuerySet[Any]]:
    for model in (Game, Group, User):
        yield model._default_manager.filter(is_demo=False)
    since = demo_loaded_at() or datetime.datetime.fromtimestamp(0, datetime.UTC)
    # Edits and deletions leave no dated row, but raise the counter, which follows the clock.
    yield Game.objects.filter(content_counter__gt=since.timestamp() * 1e6 + _COUNTER_LEAD)
    for each in apps.get_app_config("rules").get_models():
        if each is not SiteFlag:
            yield from _written_after(each, since)


def _written_after(model: type[Model], moment: datetime.datetime) -> Iterator[QuerySet[Any]]:
    for field in model._meta.fields:
        if isinstance(field, DateTimeField) and (field.auto_now or field.auto_now_add):
            yield model._base_manager.filter(**{f"{field.name}__gt": moment})
