"""The shape of one kind of waiting thing."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet


@dataclass(frozen=True, slots=True)
class Waiting:
    title: str
    url: str
    detail: str
    since: datetime.datetime | None = None


@dataclass(frozen=True)
class Pile:
    """`rows` are all that wait, of any group, that the viewer may see, oldest first.

    `group` is the lookup from a row to the group that it waits for. `show` makes no query: give
    `rows` its `select_related`.
    """

    key: str
    heading: str
    rows: QuerySet[Any]
    group: str
    show: Callable[[Any], Waiting]
