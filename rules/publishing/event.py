"""An event's details. Packet files and versions both hold them, so their shape is a format."""

import re
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from rules.models.base import TITLE_LENGTH

CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
LONGEST_TEXT = 50_000
LONGEST_LABEL = 60
LONGEST_LINK = 500


def _text(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if CONTROLS.search(text):
        raise ValueError(_("This has a character that can't be shown. Retype it."))
    return text


def _line(text: str) -> str:
    return " ".join(_text(text).split())


def _filled(text: str) -> str:
    if not text:
        raise ValueError(_("This can't be empty."))
    return text


def _web_address(text: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s/]\S*", text):
        raise ValueError(_("Give a whole web address, starting with https://."))
    return text


Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), AfterValidator(_text)]
Line = Annotated[str, StringConstraints(max_length=TITLE_LENGTH), AfterValidator(_line)]
Name = Annotated[Line, AfterValidator(_filled)]
Label = Annotated[
    str, StringConstraints(max_length=LONGEST_LABEL), AfterValidator(_line), AfterValidator(_filled)
]
Link = Annotated[
    str,
    StringConstraints(max_length=LONGEST_LINK),
    AfterValidator(_line),
    AfterValidator(_web_address),
]


class Slot(BaseModel):
    """One line of the schedule. `time` is as the organiser words it: "09:30", "Sunday noon"."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    time: Line = ""
    what: Name


class EventSection(BaseModel):
    """The organiser's own text, such as list building, missions or conduct. It is Markdown."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    title: Name
    text: Text = ""
