"""The players' calculator. It takes the same parameters as the API's score route."""

import json
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from rules.publishing.scoring import LARGEST, Ending, Scoring, work_out
from rules.publishing.scoring.wording import figure, sentences, working

_NOBODY = ("", _("Nobody"))
_PLAYERS = {"a": _("First player"), "b": _("Second player")}
_USUAL = ("a", "b")
_PROMPTS = {
    "no_scores": _("Enter both players' scores."),
    "no_game": _("A bye has no game, so nobody can concede or be wiped out. Choose one or other."),
    "not_whole": _("Scores are whole numbers of up to nine digits, such as 95."),
}


def _score(label: Any) -> forms.IntegerField:
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), _PROMPTS["not_whole"])
    return forms.IntegerField(
        label=label, min_value=-LARGEST, max_value=LARGEST, required=False, error_messages=messages
    )


def _who(label: Any, *more: tuple[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[_NOBODY, *_PLAYERS.items(), *more],
        required=False,
        error_messages={"invalid_choice": _("Choose a player from the list.")},
    )


class CalculatorForm(forms.Form):
    a = _score(_("First player's score"))
    b = _score(_("Second player's score"))
    a_extra = _score(_("First player's objective points"))
    b_extra = _score(_("Second player's objective points"))
    wiped_out = _who(_("Wiped out"), ("both", _("Both")))
    conceded = _who(_("Conceded"))
    bye = _who(_("Had a bye"))

    def __init__(self, scoring: Scoring, query: QueryDict | None = None) -> None:
        is_asked = query is not None and any(name in query for name in self.base_fields)
        # No ids: a packet's one-file copy holds this form twice.
        super().__init__(query if is_asked else None, auto_id=False)
        self.scoring = scoring

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        ended_early = typed["wiped_out"] or typed["conceded"]
        if typed["bye"] and ended_early:
            raise forms.ValidationError(_PROMPTS["no_game"])
        if not (typed["bye"] or ended_early) and None in (typed["a"], typed["b"]):
            raise forms.ValidationError(_PROMPTS["no_scores"])

    @property
    def is_unusual(self) -> bool:
        return any(self.data.get(name) for name in self.fields if name not in _USUAL)

    @property
    def problem(self) -> str:
        return next((str(errors[0]) for errors in self.errors.values()), "")

    @cached_property
    def answer(self) -> dict[str, Any]:
        """`players` has a place for each, even before there is anything to put in it."""
        if not self.is_valid():
            return {"players": [(name, label, "", "") for name, label in _PLAYERS.items()]}
        ending = Ending(**{name: value for name, value in self.cleaned_data.items() if value})
        awards, steps = work_out(self.scoring, ending)
        players = [
            (name, label, figure(award.points), award.margin) if award else (name, label, "", "")
            for (name, label), award in zip(_PLAYERS.items(), (awards.a, awards.b), strict=True)
        ]
        return {"players": players, "working": working(steps)}

    @property
    def for_script(self) -> str:
        """What static/js/score.js needs. Points are only ever shown, so they go as text."""
        scoring = self.scoring
        points = ("win", "loss", "draw_points", "conceder_points")
        settings = ("margin_cap", "wipeout_value", "bye_margin", "concession_margin", "tie")
        bands = [
            {"start": b.start, "end": b.end, "win": figure(b.win), "loss": figure(b.loss)}
            for b in scoring.bands
        ]
        words = sentences() | {name: str(prompt) for name, prompt in _PROMPTS.items()}
        return json.dumps(
            {name: figure(getattr(scoring, name)) for name in points}
            | {name: getattr(scoring, name) for name in settings}
            | {"bands": bands, "words": words},
            ensure_ascii=False,
            separators=(",", ":"),
        )
