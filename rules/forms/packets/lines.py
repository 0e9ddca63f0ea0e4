"""Fields for an event's words. A list is typed or pasted whole, one item to a line."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.forms.fields import RuleTextField
from rules.models.base import TITLE_LENGTH
from rules.publishing.event import CONTROLS, LONGEST_TEXT, Slot

MOST_LINES = 100

_BULLET = re.compile(r"(?:[-*•–]\s+)?(?:\[[ xX]?\]\s+)?")
_CLOCK = r"\d{1,2}(?:[:.h]\d\d(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"
_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|day \d"
_TIMED = re.compile(
    rf"((?:(?:{_DAY}),? )?(?:(?:{_CLOCK}|\d{{1,2}}) ?(?:[-–—]|to) ?)?{_CLOCK})(?::| [-–—])? (.+)",
    re.IGNORECASE,
)


def showable(text: str) -> None:
    if CONTROLS.search(text):
        raise forms.ValidationError(_("This has a character that can't be shown. Retype it."))


class LineField(forms.CharField):
    default_validators = [showable]

    def __init__(self, *, max_length: int = TITLE_LENGTH, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class EventTextField(RuleTextField):
    default_validators = [showable]

    def validate(self, value: str) -> None:
        # Not `max_length`, with which a browser cuts a long paste short and says nothing.
        if len(value) > LONGEST_TEXT:
            message = _("This has %(length)s characters, and there is room for %(most)s. Split it.")
            sizes = {"length": f"{len(value):,}", "most": f"{LONGEST_TEXT:,}"}
            raise forms.ValidationError(message % sizes)
        super().validate(value)


class ListField(forms.CharField):
    """Cleans to its lines, without their bullets."""

    widget = forms.Textarea({"rows": 4})

    def clean(self, value: Any) -> list[Any]:
        lines = (" ".join(line.split()) for line in super().clean(value).splitlines())
        items = [item for line in lines if (item := _BULLET.sub("", line, count=1))]
        if len(items) > MOST_LINES:
            message = _("This has %(count)d lines, and there is room for %(most)d.")
            raise forms.ValidationError(message % {"count": len(items), "most": MOST_LINES})
        return [self.read(item) for item in items]

    def read(self, line: str) -> Any:
        showable(line)
        if len(line) > TITLE_LENGTH:
            message = _("The line “%(start)s…” is over %(most)d characters. Shorten or split it.")
            raise forms.ValidationError(message % {"start": line[:30], "most": TITLE_LENGTH})
        return line


class ScheduleField(ListField):
    """Cleans to slots. A line starts with a time of day, or with any words before a bar."""

    def read(self, line: str) -> Slot:
        time, what = _split(super().read(line))
        return Slot(time=time, what=what)


def schedule_text(slots: Iterable[Slot]) -> str:
    return "\n".join(map(_line_of, slots))


def _line_of(slot: Slot) -> str:
    plain = f"{slot.time} {slot.what}".strip()
    return (
        plain if _split(plain) == (slot.time, slot.what) else f"{slot.time} | {slot.what}".strip()
    )


def _split(line: str) -> tuple[str, str]:
    time, _bar, what = map(str.strip, line.partition("|"))
    if what:
        return time, what
    timed = _TIMED.fullmatch(line)
    return (timed[1], timed[2]) if timed else ("", line)
