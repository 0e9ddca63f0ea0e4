"""An event's scoring in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.publishing.scoring import Scoring


def band_rows(scoring: Scoring) -> list[tuple[str, str, str]]:
    return [
        (
            f"{band.start}+" if band.end is None else f"{band.start}–{band.end}",
            f"{band.win}",
            f"{band.loss}",
        )
        for band in scoring.bands
    ]


def terms(scoring: Scoring) -> Iterator[str]:
    if not scoring.bands:
        points = {"win": scoring.win, "draw": scoring.draw, "loss": scoring.loss}
        if scoring.draw is None:
            yield _("Points: %(win)s for a win, %(loss)s for a loss.") % points
        else:
            yield _("Points: %(win)s for a win, %(draw)s for a draw, %(loss)s for a loss.") % points
    if scoring.margin_cap:
        yield _("No margin counts for more than %d.") % scoring.margin_cap
    if scoring.wipeout_value:
        yield _("Wiping out your opponent scores %d.") % scoring.wipeout_value
    if scoring.bye_margin:
        yield _("A bye is a win by %d.") % scoring.bye_margin
    if scoring.concession_margin:
        message = _(
            "A player who concedes gets %(points)s points, and the other wins by at least %(n)d."
        )
        yield message % {"points": scoring.conceder_points, "n": scoring.concession_margin}
    yield {
        "first": _("The first player wins a tie."),
        "second": _("The second player wins a tie."),
        "draw": _("A tie is a draw."),
    }[scoring.tie]
