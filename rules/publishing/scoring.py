"""An event's scoring as data, and what it awards for one game."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

LARGEST = 1_000_000_000

Player = Literal["a", "b"]
_OPPONENT: dict[Player, Player] = {"a": "b", "b": "a"}


def _checked_points(value: Any) -> Any:
    if type(value) not in (int, float) or not abs(value) <= LARGEST:
        raise ValueError(_("Give the points as a number, such as 3 or 0.5."))
    return value


Points = Annotated[int | float, BeforeValidator(_checked_points)]
Margin = Annotated[int, Field(ge=0, le=LARGEST)]


class Band(BaseModel):
    """The points for margins from `from` up to the next band."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    start: Margin = Field(alias="from")
    end: Margin | None = Field(default=None, alias="to")
    win: Points
    loss: Points


class Scoring(BaseModel):
    """Margin bands, or plain points for a win, a draw and a loss."""

    # Packet versions store what was stated, so the defaults here are part of their format.
    model_config = ConfigDict(frozen=True, extra="forbid")

    stated_bands: tuple[Band, ...] = Field(default=(), alias="bands", max_length=200)
    win: Points | None = None
    draw: Points | None = None
    loss: Points | None = None
    margin_cap: Margin | None = None
    wipeout_value: Margin | None = None
    bye_margin: Margin = 0
    concession_margin: Margin = 0
    conceder_points: Points = 0
    tie: Literal["first", "second", "draw"] = "draw"

    @property
    def bands(self) -> tuple[Band, ...]:
        """Each with its `end`, which is `None` only for an open last band."""
        closed = (
            band.model_copy(update={"end": after.start - 1})
            for band, after in pairwise(self.stated_bands)
        )
        return (*closed, *self.stated_bands[-1:])

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.stated_bands:
            if None in (self.win, self.loss) or (self.draw is None and self.tie == "draw"):
                raise ValueError(_("Give either “bands”, or “win”, “draw” and “loss”."))
        elif (self.win, self.loss) != (None, None):
            raise ValueError(_("With “bands”, give “win” and “loss” inside each band only."))
        else:
            _check_order(self.stated_bands)
            _check_cover(self.stated_bands, self.margin_cap)
        return self


def _check_order(bands: tuple[Band, ...]) -> None:
    for band, after in pairwise(bands):
        if after.start <= max(band.start, band.end or 0):
            message = _(
                "The bands from %(one)d and from %(other)d overlap or are out of order. "
                "List them from the smallest margin up."
            )
            raise ValueError(message % {"one": band.start, "other": after.start})
    for band in bands:
        if band.end is not None and band.end < band.start:
            raise ValueError(_("The band from %d ends before it starts.") % band.start)
        if band.loss > band.win:
            raise ValueError(_("The band from %d gives more for a loss than a win.") % band.start)


def _check_cover(bands: tuple[Band, ...], cap: int | None) -> None:
    if cap is not None and cap < bands[-1].start:
        message = _("The band from %d is above “margin_cap”. Raise the cap, or remove the band.")
        raise ValueError(message % bands[-1].start)
    starts = [*(band.start for band in bands), math.inf if cap is None else cap + 1]
    for end, start in zip([-1, *(band.end for band in bands)], starts, strict=True):
        if end is not None and end + 1 < start:
            message = _("The bands leave a gap at a margin of %d. Widen a band to cover it.")
            raise ValueError(message % (end + 1))


@dataclass(frozen=True, slots=True)
class Award:
    points: int | float
    margin: int


@dataclass(frozen=True, slots=True)
class Awards:
    """What each player takes from a game. After a bye, the absent one has `None`."""

    a: Award | None
    b: Award | None


def score(
    scoring: Scoring,
    a: int = 0,
    b: int = 0,
    *,
    a_extra: int = 0,
    b_extra: int = 0,
    wiped_out: Player | Literal["both"] | None = None,
    conceded: Player | None = None,
    bye: Player | None = None,
) -> Awards:
    """`a` and `b` are the first and the second player's scores in the game."""
    if bye:
        return _awards(bye, _decided(scoring, scoring.bye_margin)[0], None)
    if scoring.wipeout_value is not None:
        a = scoring.wipeout_value if wiped_out in ("b", "both") else a
        b = scoring.wipeout_value if wiped_out in ("a", "both") else b
    lead = a + a_extra - b - b_extra
    winner = _OPPONENT[conceded] if conceded else _winner(scoring, lead, wiped_out)
    if winner is None:
        points = scoring.stated_bands[0].loss if scoring.draw is None else scoring.draw
        return Awards(Award(points, 0), Award(points, 0))
    least = scoring.concession_margin if conceded else 0
    won, lost = _decided(scoring, max(lead if winner == "a" else -lead, least))
    return _awards(winner, won, Award(scoring.conceder_points, 0) if conceded else lost)


def _winner(
    scoring: Scoring, lead: int, wiped_out: Player | Literal["both"] | None
) -> Player | None:
    if wiped_out and wiped_out != "both":
        return _OPPONENT[wiped_out]
    if lead:
        return "a" if lead > 0 else "b"
    if scoring.tie == "draw":
        return None
    return "a" if scoring.tie == "first" else "b"


def _decided(scoring: Scoring, margin: int) -> tuple[Award, Award]:
    """The winner's award and the loser's."""
    if scoring.margin_cap is not None:
        margin = min(margin, scoring.margin_cap)
    reached = [band for band in scoring.stated_bands if band.start <= margin]
    table = reached[-1] if reached else scoring
    return Award(table.win or 0, margin), Award(table.loss or 0, 0)


def _awards(winner: Player, won: Award, lost: Award | None) -> Awards:
    return Awards(won, lost) if winner == "a" else Awards(lost, won)
