"""Paging a list that grows for ever."""

from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

_PAGES_AHEAD = 2
_MOST_DIGITS = 6


class _NearSighted(Paginator):  # type: ignore[type-arg]
    """Counts no further than `horizon` pages."""

    def __init__(self, rows: QuerySet[Any], per_page: int, horizon: int) -> None:
        super().__init__(rows, per_page)
        self._in_sight = rows.order_by()[: horizon * per_page]
        self._horizon = horizon

    @cached_property
    def count(self) -> int:
        return self._in_sight.count()

    @property
    def is_open_ended(self) -> bool:
        return self.count == self._horizon * self.per_page


def open_ended_page(rows: QuerySet[Any], per_page: int, asked: str | None) -> "Page[Any]":
    """For rows that each need an access check, which makes counting thousands of them slow."""
    is_number = asked and asked.isdecimal() and len(asked) <= _MOST_DIGITS
    number = max(int(asked), 1) if asked and is_number else 1
    return _NearSighted(rows, per_page, number + _PAGES_AHEAD).get_page(number)
