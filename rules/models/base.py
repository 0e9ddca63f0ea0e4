"""Building blocks that several tables share."""

import secrets
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NoReturn, TypeVar

from django.db import models

SLUG_LENGTH = 120
TITLE_LENGTH = 300

_Row = TypeVar("_Row", bound=models.Model)


def new_token() -> str:
    """The secret part of a link. Hexadecimal survives every chat app's idea of punctuation."""
    return secrets.token_hex(16)


def choices_of(values: Iterable[StrEnum]) -> list[tuple[str, str]]:
    return [(value.value, value.value) for value in values]


def one_of(field: str, values: Iterable[str], name: str) -> models.CheckConstraint:
    condition = models.Q(**{f"{field}__in": [str(value) for value in values]})
    return models.CheckConstraint(condition=condition, name=name)


def exactly_one(fields: Sequence[str], name: str) -> models.CheckConstraint:
    """One of these columns is set, and the rest are null."""
    cases = (models.Q(**{f"{each}__isnull": each != one for each in fields}) for one in fields)
    return models.CheckConstraint(condition=models.Q(*cases, _connector=models.Q.OR), name=name)


class FrozenError(Exception):
    """Code tried to alter a row that is history."""


class FrozenQuerySet(models.QuerySet[_Row]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise FrozenError(f"A {self.model.__name__} never changes. Add a new one.")

    def delete(self) -> NoReturn:
        raise FrozenError(f"A {self.model.__name__} is never deleted.")

    def purge(self) -> None:
        """Really delete the rows: only for removing a whole game, such as the demo."""
        super().delete()


class FrozenModel(models.Model):
    """A row that is written once. Its manager must be made from `FrozenQuerySet`."""

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise FrozenError(f"A {type(self).__name__} never changes. Add a new one.")
        super().save(**{**kwargs, "force_insert": True})

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise FrozenError(f"A {type(self).__name__} is never deleted.")
