"""Both players' points for one game, with the steps that led to them.

static/js/score.js does the same in the browser, step for step. Change the two together.
"""

from dataclasses import dataclass
from typing import Any, Literal

from rules.publishing.scoring.values import Scoring

Player = Literal["a", "b"]
# The name of a sentence in `wording.sentences`, and the figures that go in it.
Step = tuple[str, dict[str, int | float | None]]

_OPPONENT: dict[Player, Player] = {"a": "b", "b": "a"}


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended. `a` and `b` are the first and the second player's scores."""

    a: int = 0
    b: int = 0
    a_extra: int = 0
    b_extra: int = 0
    wiped_out: Player | Literal["both"] | None = None
    conceded: Player | None = None
    bye: Player | None = None


@dataclass(frozen=True, slots=True)
class Award:
    points: int | float
    margin: int


@dataclass(frozen=True, slots=True)
class Awards:
    """What each player takes from a game. After a bye, the absent one has `None`."""

    a: Award | None
    b: Award | None


def score(scoring: Scoring, a: int = 0, b: int = 0, **more: Any) -> Awards:
    return work_out(scoring, Ending(a, b, **more))[0]


def work_out(scoring: Scoring, ending: Ending) -> tuple[Awards, list[Step]]:
    working = _Working(scoring, ending)
    return working.awards(), working.steps


class _Working:
    def __init__(self, scoring: Scoring, ending: Ending) -> None:
        self.scoring, self.ending = scoring, ending
        self.steps: list[Step] = []

    def awards(self) -> Awards:
        scoring, ending = self.scoring, self.ending
        if ending.bye:
            self._note(f"bye_{ending.bye}", margin=scoring.bye_margin)
            return _awards(ending.bye, self._decided(scoring.bye_margin)[0], None)
        a, b = (
            self._total("a", ending.a, ending.a_extra),
            self._total("b", ending.b, ending.b_extra),
        )
        if (winner := self._winner(a, b)) is None:
            self._note("draw", score=a, points=scoring.draw_points)
            drawn = Award(scoring.draw_points or 0, 0)
            return Awards(drawn, drawn)
        won, lost = self._decided(self._margin(a, b) if winner == "a" else self._margin(b, a))
        return _awards(winner, won, Award(scoring.conceder_points, 0) if ending.conceded else lost)

    def _total(self, player: Player, scored: int, extra: int) -> int:
        value = self.scoring.wipeout_value
        if value is not None and self.ending.wiped_out in (_OPPONENT[player], "both"):
            self._note(f"wipeout_{player}", score=value)
            scored = value
        if extra:
            self._note(f"extra_{player}", score=scored, extra=extra, total=scored + extra)
        return scored + extra

    def _winner(self, a: int, b: int) -> Player | None:
        ending = self.ending
        winner: Player
        if ending.conceded:
            self._note(f"conceded_{ending.conceded}", points=self.scoring.conceder_points)
            return _OPPONENT[ending.conceded]
        if ending.wiped_out and ending.wiped_out != "both":
            winner, reason = _OPPONENT[ending.wiped_out], "survivor"
        elif a != b:
            winner, reason = "a" if a > b else "b", "ahead"
        elif self.scoring.tie != "draw":
            winner, reason = "a" if self.scoring.tie == "first" else "b", "tie"
        else:
            return None
        self._note(f"{reason}_{winner}")
        return winner

    def _margin(self, winner: int, loser: int) -> int:
        margin = max(winner - loser, 0)
        self._note("margin" if margin else "no_lead", winner=winner, loser=loser, margin=margin)
        if self.ending.conceded and margin < self.scoring.concession_margin:
            margin = self.scoring.concession_margin
            self._note("concession", margin=margin)
        return margin

    def _decided(self, margin: int) -> tuple[Award, Award]:
        """The winner's award and the loser's."""
        scoring = self.scoring
        if scoring.margin_cap is not None and margin > scoring.margin_cap:
            margin = scoring.margin_cap
            self._note("cap", margin=margin)
        band = next((each for each in reversed(scoring.bands) if each.start <= margin), None)
        win, loss = (band.win, band.loss) if band else (scoring.win or 0, scoring.loss or 0)
        if band:
            name = "last_band" if band.end is None else "band"
            self._note(name, margin=margin, start=band.start, end=band.end)
        is_alone = self.ending.bye or self.ending.conceded
        self._note("win" if is_alone else "win_and_loss", win=win, loss=loss)
        return Award(win, margin), Award(loss, 0)

    def _note(self, name: str, **figures: int | float | None) -> None:
        self.steps.append((name, figures))


def _awards(winner: Player, won: Award, lost: Award | None) -> Awards:
    return Awards(won, lost) if winner == "a" else Awards(lost, won)
