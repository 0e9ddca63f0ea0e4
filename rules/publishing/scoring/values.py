"""An event's scoring as data, and what can be wrong with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

LARGEST = 1_000_000_000
MOST_BANDS = 200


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

    stated_bands: tuple[Band, ...] = Field(default=(), alias="bands", max_length=MOST_BANDS)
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

    @property
    def draw_points(self) -> int | float | None:
        """What each player takes from a draw, if a game can end in one."""
        if self.tie != "draw":
            return None
        return self.stated_bands[0].loss if self.draw is None else self.draw

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.stated_bands:
            if None in (self.win, self.loss) or (self.draw is None and self.tie == "draw"):
                raise ValueError(_("Give either “bands”, or “win”, “draw” and “loss”."))
        elif (self.win, self.loss) != (None, None):
            raise ValueError(_("With “bands”, give “win” and “loss” inside each band only."))
        elif faults := band_faults(self.stated_bands, self.margin_cap):
            raise ValueError(_in_a_file(faults[0], self.stated_bands))
        return self


class Flaw(Enum):
    DISORDER = auto()
    BACKWARDS = auto()
    LOSS_OVER_WIN = auto()
    ABOVE_CAP = auto()
    GAP_BEFORE = auto()
    GAP_AFTER = auto()


@dataclass(frozen=True, slots=True)
class BandFault:
    """`at` is the band's index, and `margin` the one at which things go wrong."""

    flaw: Flaw
    at: int
    margin: int


def band_faults(bands: Sequence[Band], cap: int | None) -> list[BandFault]:
    """Gaps mean little until the order is right, so they wait for that."""
    return list(_order_faults(bands)) or list(_cover_faults(bands, cap))


def _order_faults(bands: Sequence[Band]) -> Iterator[BandFault]:
    for at, (before, band) in enumerate(pairwise(bands), 1):
        if band.start <= (reached := max(before.start, before.end or 0)):
            yield BandFault(Flaw.DISORDER, at, reached)
    for at, band in enumerate(bands):
        if band.end is not None and band.end < band.start:
            yield BandFault(Flaw.BACKWARDS, at, band.start)
        if band.loss > band.win:
            yield BandFault(Flaw.LOSS_OVER_WIN, at, band.start)


def _cover_faults(bands: Sequence[Band], cap: int | None) -> Iterator[BandFault]:
    last = bands[-1]
    if cap is not None and cap < last.start:
        yield BandFault(Flaw.ABOVE_CAP, len(bands) - 1, last.start)
    ends = [-1, *(band.end for band in bands)]
    for at, (end, band) in enumerate(zip(ends, bands, strict=False)):
        if end is not None and end + 1 < band.start:
            yield BandFault(Flaw.GAP_BEFORE, at, end + 1)
    if last.end is not None and (cap is None or last.end < cap):
        yield BandFault(Flaw.GAP_AFTER, len(bands) - 1, last.end + 1)


def _in_a_file(fault: BandFault, bands: Sequence[Band]) -> str:
    if fault.flaw is Flaw.DISORDER:
        return _(
            "The bands from %(one)d and from %(other)d overlap or are out of order. "
            "List them from the smallest margin up."
        ) % {"one": bands[fault.at - 1].start, "other": bands[fault.at].start}
    gap = _("The bands leave a gap at a margin of %d. Widen a band to cover it.")
    messages = {
        Flaw.BACKWARDS: _("The band from %d ends before it starts."),
        Flaw.LOSS_OVER_WIN: _("The band from %d gives more for a loss than a win."),
        Flaw.ABOVE_CAP: _(
            "The band from %d is above “margin_cap”. Raise the cap, or remove the band."
        ),
        Flaw.GAP_BEFORE: gap,
        Flaw.GAP_AFTER: gap,
    }
    return messages[fault.flaw] % fault.margin
