"""Choosing the two sides of a comparison."""

from collections.abc import Callable, Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.access import Viewer
from rules.forms.base import reporting_to
from rules.models import Game
from rules.publishing.sides import OFFICIAL, Side
from rules.publishing.versions import listed_versions
from rules.queries.catalogue import catalogue
from rules.text.rulesets import Ruleset

SIDES = ("a", "b")
_LONGEST_LINK = 4000
_MOST_PACKETS = 100
_Options = list[tuple[str, str]]


def _offered(label: Any) -> forms.CharField:
    """Not a ChoiceField: a link may name a side that the list doesn't offer."""
    return forms.CharField(
        label=label, required=False, max_length=_LONGEST_LINK, widget=forms.Select
    )


def _typed(label: Any) -> forms.CharField:
    attrs = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(
        label=label, required=False, max_length=_LONGEST_LINK, widget=forms.TextInput(attrs)
    )


class SidesForm(forms.Form):
    """What is typed outranks what is picked. Validating fills `sides` with those that open."""

    a = _offered(gettext_lazy("First side"))
    a_link = _typed(gettext_lazy("Or its packet code or link"))
    b = _offered(gettext_lazy("Second side"))
    b_link = _typed(gettext_lazy("Or its packet code or link"))

    def __init__(
        self, data: dict[str, str], viewer: Viewer, game: Game, open_side: Callable[[str], Side]
    ) -> None:
        super().__init__(data)
        self.viewer, self.game, self._open_side = viewer, game, open_side
        self.sides: dict[str, Side] = {}

    def clean(self) -> None:
        for name in SIDES:
            field = f"{name}_link" if self.cleaned_data.get(f"{name}_link") else name
            if typed := self.cleaned_data.get(field):
                with reporting_to(self, field):
                    self.sides[name] = self._open_side(typed)

    def offer_sides(self) -> None:
        """Fill both lists, with the sides in hand selected. Call it after validating."""
        groups = list(self._groups())
        listed = {name for _label, options in groups for name, _title in options}
        in_hand = {side.name: side.title for side in self.sides.values() if side.name not in listed}
        options = [("", _("Choose…")), *({OFFICIAL: _("Official rules")} | in_hand).items()]
        for name in SIDES:
            self.fields[name].widget.choices = [*options, *(each for each in groups if each[1])]
        self.data = {**self.data, **{name: side.name for name, side in self.sides.items()}}

    def _groups(self) -> Iterator[tuple[str, _Options]]:
        known = catalogue(self.viewer, self.game)
        house = (sheet for sheet in known.sheets.values() if not sheet.is_official)
        yield (
            _("Sheets"),
            [(Ruleset(sheets=(s.slug,)).query, _credited(s.title, s.group)) for s in house],
        )
        versions = listed_versions(self.game, self.viewer)[:_MOST_PACKETS]
        yield (
            _("Packets"),
            [(f"p/{v.packet.code}", _credited(v.title, v.packet.group.name)) for v in versions],
        )
        yield (
            _("Official rules in another edition"),
            [
                (Ruleset(editions=((book.code, name),)).query, f"{book.title}, {name}")
                for shelved in known.books
                for name, book in shelved.editions.items()
                if book != shelved.default and not book.is_partial
            ],
        )


def _credited(title: str, group: str) -> str:
    return f"{title} · {group}" if group and group != title else title
