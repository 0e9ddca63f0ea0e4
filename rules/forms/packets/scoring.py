"""The organiser's form for an event's scoring."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rules.forms.base import GuardedForm
from rules.forms.packets.bands import row_faults, row_fields, row_names, row_texts, typed_rows
from rules.forms.packets.figures import MarginField, PointsField
from rules.publishing.scoring import MOST_BANDS, Scoring
from rules.publishing.scoring.wording import figure

SPECIAL_CASES = (
    "margin_cap",
    "wipeout_value",
    "bye_margin",
    "concession_margin",
    "conceder_points",
)
_PLAIN = ("win", "draw", "loss")
_LEAST_ROWS = 5
_MORE_ROWS = 5


class ScoringForm(GuardedForm):
    """Only the fields of the chosen `method` count."""

    method = forms.ChoiceField(
        label=_("How are games scored?"),
        choices=[
            ("none", _("No scoring")),
            ("plain", _("Points for a win, a draw and a loss")),
            ("bands", _("By the margin of victory")),
        ],
        widget=forms.RadioSelect,
    )
    win = PointsField(label=_("Win"))
    draw = PointsField(label=_("Draw"))
    loss = PointsField(label=_("Loss"), may_be_negative=True)
    tie = forms.ChoiceField(
        label=_("Equal scores"),
        choices=[
            ("draw", _("It is a draw")),
            ("first", _("The first player wins")),
            ("second", _("The second player wins")),
        ],
        widget=forms.RadioSelect,
        required=False,
    )
    band_draw = PointsField(
        label=_("Points for a draw"),
        help_text=_("If empty, each player gets the loser's points from the first band."),
    )
    margin_cap = MarginField(
        label=_("Largest margin"), help_text=_("A bigger win counts as this much.")
    )
    wipeout_value = MarginField(
        label=_("Score for a wipe-out"),
        help_text=_("What you score for destroying everything, whatever it was worth."),
    )
    bye_margin = MarginField(
        label=_("Margin of a bye"), help_text=_("A player with no opponent wins by this much.")
    )
    concession_margin = MarginField(
        label=_("Margin of a concession"),
        help_text=_("When one player gives up, the other wins by at least this much."),
    )
    conceder_points = PointsField(
        label=_("Points for conceding"), help_text=_("If empty, none."), may_be_negative=True
    )

    def __init__(self, data: QueryDict | None, scoring: Scoring | None) -> None:
        super().__init__(data, initial=texts_of(scoring))
        self._scoring: Scoring | None = None
        self._add_rows(_rows_for(self.initial, data or {}))

    def _add_rows(self, count: int) -> None:
        self.row_count = count
        for number in range(1, count + 1):
            self.fields.update(row_fields(number))

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in row_names(n)] for n in range(1, self.row_count + 1)]

    @property
    def plain(self) -> list[forms.BoundField]:
        return [self[name] for name in _PLAIN]

    @property
    def special_cases(self) -> list[forms.BoundField]:
        return [self[name] for name in SPECIAL_CASES]

    @property
    def has_special_cases(self) -> bool:
        is_tie_broken = self["tie"].value() in ("first", "second")
        return is_tie_broken or any(self[name].value() for name in (*SPECIAL_CASES, "band_draw"))

    def show(self, typed: Mapping[str, str]) -> None:
        """Fill in an unbound form with what isn't saved yet, and isn't yet to be judged."""
        self.initial = dict(typed)
        self._add_rows(_rows_for({}, typed))

    def changes(self) -> dict[str, Any]:
        """For the plan. Nothing, unless the whole form makes sense."""
        return {"scoring": self._scoring} if self.is_valid() else {}

    def clean(self) -> dict[str, Any] | None:
        method = self.cleaned_data.get("method")
        bands = [field.name for row in self.rows for field in row]
        unused = {"plain": [*bands, "band_draw"], "bands": _PLAIN, "none": self.fields}
        for name in unused.get(method or "", ()):
            self.errors.pop(name, None)
        if method != "none" and not self.errors:
            stated = self._plain() if method == "plain" else self._bands()
            if not self.errors:
                self._scoring = Scoring.model_validate(stated | self._given(*SPECIAL_CASES, "tie"))
        return super().clean()

    def _plain(self) -> dict[str, Any]:
        points = self._given(*_PLAIN)
        needed = _PLAIN if self.cleaned_data["tie"] in ("", "draw") else ("win", "loss")
        self._refuse(
            (name, _("Give the points, even if 0.")) for name in needed if name not in points
        )
        if not self.errors and points["loss"] > points["win"]:
            self.add_error("loss", _("The loser gets more than the winner. Swap the two?"))
        return points

    def _bands(self) -> dict[str, Any]:
        rows = typed_rows(self.cleaned_data, self.row_count)
        draw = self.cleaned_data["band_draw"]
        self._refuse(row_faults(rows, self.cleaned_data["margin_cap"]))
        return {"bands": list(rows.values())} | ({} if draw is None else {"draw": draw})

    def _given(self, *names: str) -> dict[str, Any]:
        typed = self.cleaned_data
        return {name: typed[name] for name in names if typed[name] not in (None, "")}

    def _refuse(self, faults: Iterable[tuple[str, Any]]) -> None:
        for name, message in list(faults):
            self.add_error(name, message)


def texts_of(scoring: Scoring | None) -> dict[str, str]:
    """What the form's fields hold for this scoring."""
    if scoring is None:
        return {"method": "none", "tie": "draw", "win": "3", "draw": "1", "loss": "0"}
    stated = scoring.model_dump(include=set(SPECIAL_CASES), exclude_defaults=True)
    texts = {name: figure(value) for name, value in stated.items()} | {"tie": scoring.tie}
    if not scoring.bands:
        return (
            texts | {name: figure(getattr(scoring, name)) for name in _PLAIN} | {"method": "plain"}
        )
    bands = row_texts(scoring.stated_bands)
    return texts | bands | {"method": "bands", "band_draw": figure(scoring.draw)}


def _rows_for(stored: Mapping[str, Any], typed: Mapping[str, Any]) -> int:
    """All that were on the page, an empty one after the last in use, and `more` if asked."""
    count = _LEAST_ROWS
    for number in range(1, MOST_BANDS + 1):
        names = row_names(number)
        if any(stored.get(name) or typed.get(name) for name in names):
            count = max(count, number + 1)
        elif names[0] in typed:
            count = max(count, number)
    return min(count + (_MORE_ROWS if "more" in typed else 0), MOST_BANDS)
