"""The rows of margin bands in the scoring form: their fields, and their faults in its words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.forms.packets.figures import MarginField, PointsField
from rules.importing.margins import MarginRow
from rules.publishing.scoring import Band
from rules.publishing.scoring.values import Flaw, band_faults
from rules.publishing.scoring.wording import figure

COLUMNS = ("from", "to", "win", "loss")


def row_names(number: int) -> list[str]:
    return [f"{column}_{number}" for column in COLUMNS]


def row_fields(number: int) -> dict[str, forms.Field]:
    fields = [
        MarginField(label=_("Band %d, from") % number),
        MarginField(label=_("Band %d, to") % number),
        PointsField(label=_("Band %d, winner's points") % number),
        PointsField(label=_("Band %d, loser's points") % number),
    ]
    for field in fields:
        field.widget.attrs["aria-label"] = field.label
    return dict(zip(row_names(number), fields, strict=True))


def row_texts(bands: Iterable[Band | MarginRow]) -> dict[str, str]:
    return {
        name: figure(value)
        for number, band in enumerate(bands, 1)
        for name, value in zip(
            row_names(number), (band.start, band.end, band.win, band.loss), strict=True
        )
    }


def typed_rows(typed: Mapping[str, Any], count: int) -> dict[int, dict[str, Any]]:
    """The rows that aren't empty, by number, as a packet file would have them."""
    rows = {
        number: {
            column: typed[name]
            for column, name in zip(COLUMNS, row_names(number), strict=True)
            if typed.get(name) is not None
        }
        for number in range(1, count + 1)
    }
    return {number: row for number, row in rows.items() if row}


def row_faults(rows: Mapping[int, Mapping[str, Any]], cap: int | None) -> list[tuple[str, str]]:
    """Each fault, after the name of the field in which to mend it."""
    if not rows:
        return [("from_1", _("Fill in at least one band, starting from 0, or paste a table."))]
    return list(_blanks(rows)) or list(_misfits(rows, cap))


def _blanks(rows: Mapping[int, Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for number, row in rows.items():
        for column in ("from", "win", "loss"):
            if column not in row:
                yield f"{column}_{number}", _("Fill this in, or empty the whole band.")


def _misfits(rows: Mapping[int, Mapping[str, Any]], cap: int | None) -> Iterator[tuple[str, str]]:
    numbers, bands = list(rows), [Band.model_validate(row) for row in rows.values()]
    for fault in band_faults(bands, cap):
        column, message = _advice(fault.flaw)
        yield f"{column}_{numbers[fault.at]}", message % {"margin": fault.margin, "cap": cap}


def _advice(flaw: Flaw) -> tuple[str, str]:
    return {
        Flaw.DISORDER: (
            "from",
            _(
                "The band above already reaches %(margin)d. Start this one higher, and list the "
                "bands from the smallest margin up."
            ),
        ),
        Flaw.BACKWARDS: ("to", _("This band starts at %(margin)d, so it can't end below that.")),
        Flaw.LOSS_OVER_WIN: ("loss", _("The loser gets more than the winner. Swap the two?")),
        Flaw.ABOVE_CAP: (
            "from",
            _(
                "No game can reach this band, since the largest margin is %(cap)s. Raise that "
                "under “Special cases”, or empty the band."
            ),
        ),
        Flaw.GAP_BEFORE: (
            "from",
            _("No band covers a margin of %(margin)d. Start this one there, or add a band for it."),
        ),
        Flaw.GAP_AFTER: (
            "to",
            _(
                "No band covers a margin of %(margin)d. Leave this box empty for “and up”, or set "
                "the largest margin under “Special cases”."
            ),
        ),
    }[flaw]
