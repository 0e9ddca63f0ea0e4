"""A packet file: the ruleset and the details that an organiser wants published."""

import datetime
import difflib
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError

from rules.errors import InputError
from rules.models.base import TITLE_LENGTH
from rules.publishing.scoring import Band, Scoring

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_LONGEST_DESCRIPTION = 50_000
_CURLY_QUOTE = re.compile(r'(?:[{\[]|" *+[:,]|^) *+[“”„]', re.MULTILINE)
_MOST_FAULTS = 10


def _text(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if _CONTROLS.search(text):
        raise ValueError(_("This has a character that can't be shown. Retype it."))
    return text


def _line(text: str) -> str:
    return " ".join(_text(text).split())


def _filled(text: str) -> str:
    if not text:
        raise ValueError(_("This can't be empty."))
    return text


Text = Annotated[str, StringConstraints(max_length=_LONGEST_DESCRIPTION), AfterValidator(_text)]
Line = Annotated[str, StringConstraints(max_length=TITLE_LENGTH), AfterValidator(_line)]
Name = Annotated[Line, AfterValidator(_filled)]


class Plan(BaseModel):
    """With no `visibility`, a new packet is unlisted and an existing one stays as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: Name
    group: Name
    title: Name
    date: datetime.date | None = None
    venue: Line = ""
    contact: Line = ""
    description: Text = ""
    visibility: Literal["public", "unlisted"] | None = None
    editions: dict[Name, Name] = {}
    sheets: tuple[Name, ...] = ()
    on: tuple[Name, ...] = ()
    off: tuple[Name, ...] = ()
    confirm_clashes: bool = False
    scoring: Scoring | None = None

    def as_file(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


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
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]
    field = _CONTROLS.sub("?", field[:80])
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
    holder: type[BaseModel] = Plan if len(path) == 1 else Scoring if len(path) == 2 else Band
    known = [field.alias or name for name, field in holder.model_fields.items()]
    if close := difflib.get_close_matches(str(path[-1])[:80].lower(), known, n=1):
        return _("Did you mean “%s”?") % close[0]
    return _("The keys here are: %s.") % ", ".join(known)
