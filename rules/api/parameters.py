"""What a query string may hold."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from ninja import Schema
from pydantic import Field, model_validator

from rules.publishing.scoring import LARGEST, Player

Limit = Annotated[int, Field(ge=1, le=1000, description="How many items to give.")]
Score = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]

_RULESET = {
    "sheets": "House sheets in order, as a,b. Official sheets are always there.",
    "on": "Slugs of entries, mods or sections to switch on, as x,y.",
    "off": "Slugs of entries, mods, sections or official sheets to switch off.",
    "edition": "One edition per book, as RB:2024,SA:1. A private one is RB:group.label.",
}
# Only documented here: `Ruleset.parse` reads them, so that pages and the API can't disagree.
RULESET_PARAMETERS = {
    "parameters": [
        {"in": "query", "name": name, "description": description, "schema": {"type": "string"}}
        for name, description in _RULESET.items()
    ]
}


class Page(Schema):
    limit: Limit = 100
    offset: int = Field(default=0, ge=0, le=LARGEST, description="How many items to skip.")

    @property
    def span(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class Search(Page):
    q: str = Field(default="", description="Words, a rule's number, or a page as p20.")
    limit: Limit = 20


class Result(Schema):
    """How a game ended."""

    a: Score = Field(default=0, description="The first player's score.")
    b: Score = Field(default=0, description="The second player's score.")
    a_extra: Score = Field(default=0, description="Objective points, added after a wipe-out value.")
    b_extra: Score = Field(default=0, description="The same for the second player.")
    wiped_out: Literal["a", "b", "both"] | None = Field(
        default=None, description="Who lost everything."
    )
    conceded: Player | None = Field(default=None, description="Who gave up.")
    bye: Player | None = Field(default=None, description="Who had no opponent.")

    @model_validator(mode="after")
    def _check(self) -> "Result":
        ended_early = self.wiped_out or self.conceded
        if self.bye and ended_early:
            raise ValueError(_("A bye has no game. Leave out “wiped_out” and “conceded”."))
        if not (self.bye or ended_early or {"a", "b"} <= self.model_fields_set):
            raise ValueError(_("Give both players' scores, as a=95&b=30."))
        return self
