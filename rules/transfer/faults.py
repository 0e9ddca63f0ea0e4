"""Saying where a game file is wrong."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from rules.errors import InputError
from rules.publishing.event import CONTROLS

_MOST_FAULTS = 10

Path = tuple[int | str, ...]


def refusal(faults: Iterable[tuple[Path, str]]) -> InputError:
    lines = (f"- {_place(path)}: {fault}" if path else f"- {fault}" for path, fault in faults)
    return InputError(CONTROLS.sub("?", "\n".join([_("The game file can't be used:"), *lines])))


@contextmanager
def reading(*path: int | str) -> Iterator[None]:
    """Turns what is found wrong with the values at this place into a refusal."""
    try:
        yield
    except ValidationError as error:
        faults = error.errors(include_url=False)[:_MOST_FAULTS]
        raise refusal(((*path, *each["loc"]), _explain(each)) for each in faults) from None
    except ValueError as error:
        raise refusal([(path, str(error))]) from None


def _place(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:80]}" for step in path)
    return "".join(steps).removeprefix(".")


def _explain(fault: Mapping[str, Any]) -> str:
    match fault["type"]:
        case "value_error":
            return str(fault["ctx"]["error"])
        case "missing" | "missing_argument":
            return _("This is missing.")
        case "extra_forbidden" | "unexpected_keyword_argument":
            return _("This isn't a known key.")
    return f"{fault['msg']}."
