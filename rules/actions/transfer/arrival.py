"""What the parts of one import share."""

from dataclasses import dataclass, field
from typing import TypeVar

from django.db.models import Model

from rules.actions.pictures.storing import Album
from rules.actions.search import Analyses
from rules.models import Game
from rules.transfer.names import Ids

BATCH = 500

_Row = TypeVar("_Row", bound=Model)


@dataclass(frozen=True)
class Arrival:
    game: Game
    album: Album
    analyses: Analyses
    ids: Ids = field(default_factory=Ids)


def insert(row: _Row) -> _Row:
    """With the times that it was given, which `save` would replace with the present."""
    row.save_base(raw=True, force_insert=True)
    return row
