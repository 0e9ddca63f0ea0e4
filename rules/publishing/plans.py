"""A packet file: the ruleset and the details that an organiser wants published."""

import datetime
import difflib
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.errors import InputError
from rules.models import Packet
from rules.publishing.event import CONTROLS, EventSection, Label, Line, Link, Name, Slot, Text
from rules.publishing.scoring import Band, Scoring

_CURLY_QUOTE = re.compile(r'(?:[{\[]|" *+[:,]|^) *+[“”„]', re.MULTILINE)
_MOST_FAULTS = 10


class Plan(BaseModel):
    """With no `visibility`, a new packet is unlisted and an existing one stays as it is.

    `logo` is a stored picture's path. `labels` say when a mod is played, by its slug. `confirmed`
    holds the clashes that may stand, each as its two entries' slugs, which publishing pins to
    their wordings. `reveal` holds the private sheets whose entries a public version may show.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: Name
    group: Name
    title: Name
    date: datetime.date | None = None
    venue: Line = ""
    contact: Line = ""
    description: Text = ""
    logo: Annotated[str, Field(pattern=r"^(/pictures/[0-9a-f]{64})?$")] = ""
    schedule: tuple[Slot, ...] = Field(default=(), max_length=100)
    sections: tuple[EventSection, ...] = Field(default=(), max_length=50)
    bring: tuple[Name, ...] = Field(default=(), max_length=100)
    pairings: Link = ""
    credit: Line = ""
    visibility: Literal["public", "unlisted", "members"] | None = None
    editions: dict[Name, Name] = {}
    sheets: tuple[Name, ...] = ()
    on: tuple[Name, ...] = ()
    off: tuple[Name, ...] = ()
    labels: dict[Name, Label] = {}
    confirm_clashes: bool = False
    confirmed: tuple[tuple[Name, Name], ...] = ()
    reveal: tuple[Name, ...] = ()
    scoring: Scoring | None = None

    def as_file(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


_HOLDERS: dict[tuple[str, ...], type[BaseModel]] = {
    (): Plan,
    ("schedule",): Slot,
    ("sections",): EventSection,
    ("scoring",): Scoring,
    ("scoring", "bands"): Band,
}


def plan_of(packet: Packet) -> Plan:
    return Plan.model_validate(packet.plan)


def revised(plan: Plan, **changes: Any) -> Plan:
    try:
        return Plan.model_validate(plan.as_file() | changes)
    except ValidationError as error:
        raise InputError(" ".join(map(_explain, error.errors()[:_MOST_FAULTS]))) from None


def read_plan(text: str) -> Plan:
    try:
        return Plan.model_validate_json(text, strict=True)
    except ValidationError as error:
        faults = [f"- {_explain(fault)}" for fault in error.errors()[:_MOST_FAULTS]]
        if error.errors()[0]["type"] == "json_invalid" and _CURLY_QUOTE.search(text):
            faults.append("- " + _('It has curly quotes where JSON needs straight ones (").'))
        raise InputError("\n".join([_("The packet file can't be used:"), *faults])) from None


def _explain(fault: Mapping[str, Any]) -> str:
    kind, path = fault["type"], fault["loc"]
    if kind == "json_invalid":
        return _("It isn't valid JSON: %s.") % str(fault["ctx"]["error"])
    if not path:
        return _("It must be one JSON object, with at least “game”, “group” and “title”.")
    steps = (step for step in path if step != "[key]")
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)[1:]
    field = CONTROLS.sub("?", field[:80])
    if path[0] == "confirmed" and kind in ("missing", "too_long", "tuple_type"):
        return _('“confirmed” must be a list of pairs of slugs, such as [["new", "old"]].')
    if field == "logo":
        return _("“logo” must be the path of a picture on this site: /pictures/ and its digest.")
    if kind == "missing":
        return _("“%s” is missing. Add it.") % field
    if kind == "extra_forbidden":
        return _("“%(field)s” isn't a known key. %(advice)s") % {
            "field": field,
            "advice": _advice_on_key(path),
        }
    if kind.startswith("date_"):
        return _("“%s” must be a date as year-month-day, such as 2027-03-06.") % field
    reason = fault["ctx"]["error"] if kind == "value_error" else f"{fault['msg']}."
    return f"“{field}”: {reason}"


def _advice_on_key(path: tuple[int | str, ...]) -> str:
    holder = _HOLDERS[tuple(step for step in path[:-1] if isinstance(step, str))]
    known = [field.alias or name for name, field in holder.model_fields.items()]
    if close := difflib.get_close_matches(str(path[-1])[:80].lower(), known, n=1):
        return _("Did you mean “%s”?") % close[0]
    return _("The keys here are: %s.") % ", ".join(known)
