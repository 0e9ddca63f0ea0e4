"""An event's scoring in words, for its page, its PDF and its calculator."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from rules.publishing.scoring.awarding import Step
from rules.publishing.scoring.values import Scoring


def figure(number: float | None) -> str:
    """As people write it: 3, never 3.0 or 3e0."""
    return "" if number is None else f"{Decimal(str(number)).normalize():f}"


def margins(start: int, end: int | None) -> str:
    if end is None:
        return f"{start}+"
    return f"{start}" if start == end else f"{start}–{end}"


def band_rows(scoring: Scoring) -> list[tuple[str, str, str]]:
    return [
        (margins(band.start, band.end), figure(band.win), figure(band.loss))
        for band in scoring.bands
    ]


def terms(scoring: Scoring) -> Iterator[str]:
    """Everything but the bands."""
    draw = figure(scoring.draw_points)
    if not scoring.bands:
        points = {"win": figure(scoring.win), "draw": draw, "loss": figure(scoring.loss)}
        if draw:
            yield _("Points: %(win)s for a win, %(draw)s for a draw, %(loss)s for a loss.") % points
        else:
            yield _("Points: %(win)s for a win, %(loss)s for a loss.") % points
    for name in ("margin_cap", "wipeout_value", "bye_margin", "concession_margin"):
        if value := getattr(scoring, name):
            yield term(name, value)
    if scoring.concession_margin or scoring.conceder_points:
        yield term("conceder_points", scoring.conceder_points)
    yield term("tie", scoring.tie)
    if draw and scoring.bands:
        yield term("draw", scoring.draw_points)


def term(name: str, value: Any) -> str:
    """One setting, by its name in `Scoring`."""
    if name == "tie":
        return {
            "first": _("The first player wins a tie."),
            "second": _("The second player wins a tie."),
            "draw": _("A tie is a draw."),
        }[value]
    return {
        "margin_cap": _("No margin counts for more than %s."),
        "wipeout_value": _("Wiping out your opponent scores %s."),
        "bye_margin": _("A bye is a win by %s."),
        "concession_margin": _("If your opponent concedes, you win by at least %s."),
        "conceder_points": _("A player who concedes gets %s."),
        "draw": _("A draw gives each player %s."),
    }[name] % figure(value)


def sentences() -> dict[str, str]:
    """What each step of the working says. The browser is sent these too."""
    return {
        "bye_a": _("The first player has a bye, which is a win by %(margin)s."),
        "bye_b": _("The second player has a bye, which is a win by %(margin)s."),
        "wipeout_a": _("The first player scores %(score)s for wiping out the second."),
        "wipeout_b": _("The second player scores %(score)s for wiping out the first."),
        "extra_a": _("With %(extra)s from objectives, the first player has %(total)s."),
        "extra_b": _("With %(extra)s from objectives, the second player has %(total)s."),
        "conceded_a": _("The first player conceded and gets %(points)s. The second wins."),
        "conceded_b": _("The second player conceded and gets %(points)s. The first wins."),
        "survivor_a": _("The first player wins, as the only one left."),
        "survivor_b": _("The second player wins, as the only one left."),
        "ahead_a": _("The first player wins, with the higher score."),
        "ahead_b": _("The second player wins, with the higher score."),
        "tie_a": _("The scores are level, and the first player wins a tie."),
        "tie_b": _("The scores are level, and the second player wins a tie."),
        "draw": _("Both scored %(score)s, so it is a draw. Each gets %(points)s."),
        "margin": _("%(winner)s against %(loser)s is a margin of %(margin)s."),
        "no_lead": _("%(winner)s against %(loser)s is no lead, so the margin is 0."),
        "concession": _("A concession raises the margin to %(margin)s."),
        "cap": _("No margin counts for more than %(margin)s."),
        "band": _("%(margin)s is in the band from %(start)s to %(end)s."),
        "last_band": _("%(margin)s is in the band from %(start)s up."),
        "win": _("The winner gets %(win)s."),
        "win_and_loss": _("The winner gets %(win)s and the loser %(loss)s."),
    }


def working(steps: Iterable[Step]) -> list[str]:
    said = sentences()
    return [
        said[name] % {key: figure(value) for key, value in figures.items()}
        for name, figures in steps
    ]
