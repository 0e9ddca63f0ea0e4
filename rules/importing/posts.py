"""Reading a sheet while a request waits for it, so within limits that a command doesn't have."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rules.errors import InputError
from rules.importing.decoding import PASTED_NAME
from rules.importing.drafts import DraftSheet
from rules.importing.formats import Converted
from rules.importing.formats.sandbox import Limits, TooSlowError, run_limited
from rules.importing.sheets import read_sheet, rich_paste, source_of

MOST_CHARACTERS = 2_000_000
LIMITS = Limits(seconds=30)
# Whatever so short a text holds, it can't take long. Most are read before a subprocess starts.
_SHORT = 10_000

_Result = TypeVar("_Result")
Post = tuple[Converted, DraftSheet]


def read_file(data: bytes, name: str) -> Post:
    """Converting and reading share one limit. A small file can unpack to a long text."""
    return _in_time(_read_file, data, name)


def read_paste(plain: str, rich: str = "") -> Post:
    """`rich` is the clipboard's HTML for the same text."""
    if max(len(plain), len(rich)) <= _SHORT:
        return _read_paste(plain, rich)
    return _in_time(_read_paste, plain, rich)


def read_markdown(markdown: str) -> DraftSheet:
    return read_sheet(markdown) if len(markdown) <= _SHORT else _in_time(read_sheet, markdown)


def _in_time(function: Callable[..., _Result], *args: object) -> _Result:
    try:
        return run_limited(function, *args, limits=LIMITS)
    except TooSlowError:
        raise TooSlowError(
            f"Reading this took more than {LIMITS.seconds:g} seconds, and was stopped. It has too "
            "many pages, or lines packed with citations. Give each change a line of its own, or "
            "send it in parts."
        ) from None


def _read_file(data: bytes, name: str) -> Post:
    return _read(source_of(data, name))


def _read_paste(plain: str, rich: str) -> Post:
    """The plain text is what its author saw, so it stands in for HTML that can't be read."""
    with suppress(InputError):
        if rich:
            return _read(rich_paste(rich))
    return _read_file(plain.encode(), PASTED_NAME)


def _read(post: Converted) -> Post:
    if len(post.markdown) > MOST_CHARACTERS:
        raise InputError(
            f"This has {len(post.markdown):,} characters, and a review has room for "
            f"{MOST_CHARACTERS:,}. Send it in parts, or ask whoever runs the site to import it."
        )
    return post, read_sheet(post.markdown)
