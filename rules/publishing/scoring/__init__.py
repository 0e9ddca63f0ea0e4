"""An event's scoring: as data, as points for one game, and in words."""

from rules.publishing.scoring.awarding import Award, Awards, Ending, Player, score, work_out
from rules.publishing.scoring.values import LARGEST, MOST_BANDS, Band, Scoring

__all__ = [
    "LARGEST",
    "MOST_BANDS",
    "Award",
    "Awards",
    "Band",
    "Ending",
    "Player",
    "Scoring",
    "score",
    "work_out",
]
