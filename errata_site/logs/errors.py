"""Warnings and errors, without the secrets of the request that caused them."""

import logging
import re
from collections.abc import Callable, Iterator
from traceback import format_exception
from urllib.parse import quote, unquote

from django.http import HttpRequest

from errata_site.logs import paths
from errata_site.logs.outlet import STDERR
from errata_site.logs.requests import timestamp

# Anything shorter is no secret, and would be found all over an innocent message.
_SHORTEST_SECRET = 3
# A stranger chooses how many there are. Beyond this, no message is shown at all.
_MOST_SECRETS = 500
_FRAMES = ('  File "', "Traceback (", "\nDuring handling", "\nThe above exception")
# After its first line, PostgreSQL's message quotes the row or the statement that failed.
_QUOTED_BY_DATABASE = re.compile(r"\n(?:DETAIL|CONTEXT|LINE \d+):.*", re.DOTALL)


class Formatter(logging.Formatter):
    """Django's messages, and any exception's, may quote the path, the query or the referrer."""

    def format(self, record: logging.LogRecord) -> str:
        clean = _cleaner(getattr(record, "request", None))
        heading = f"{timestamp(int(record.created))} {record.levelname} {record.name}"
        text = f"{heading}: {clean(record.getMessage())}\n"
        if record.exc_info and record.exc_info[1]:
            for part in format_exception(record.exc_info[1]):
                if part.startswith(_FRAMES):
                    text += part
                else:
                    text += clean(_QUOTED_BY_DATABASE.sub("", part).rstrip("\n")) + "\n"
        return text.rstrip("\n")


class Handler(logging.Handler):
    """Standard error for `serve`, whose requests mustn't wait for whoever reads it."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            STDERR.put(self.format(record))
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        STDERR.drain()


def _cleaner(request: object) -> Callable[[str], str]:
    if not isinstance(request, HttpRequest):
        return _one_line
    secrets = {
        spelling
        for secret in _secrets(request)
        if len(secret) >= _SHORTEST_SECRET
        # Django has already escaped the path that it puts in a message.
        for spelling in (secret, quote(secret), secret.encode("unicode_escape").decode())
    }
    if len(secrets) > _MOST_SECRETS:
        return lambda text: paths.HIDDEN
    if not secrets:
        return _one_line
    longest_first = sorted(secrets, key=len, reverse=True)
    found = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", re.I)
    return lambda text: _one_line(found.sub(paths.HIDDEN, text))


def _secrets(request: HttpRequest) -> Iterator[str]:
    parts = request.path.split("/")
    # A view may take a part in pieces, as with the key in a reset link.
    if request.resolver_match:
        parts += map(str, request.resolver_match.kwargs.values())
    yield from (part for part in parts if not paths.is_harmless(part))
    query = request.META.get("QUERY_STRING", "")
    yield query
    # Not `request.GET`, which raises if the query is what was refused.
    yield from (unquote(pair.partition("=")[2].replace("+", " ")) for pair in query.split("&"))
    yield from request.COOKIES.values()
    # Without its scheme, which Django may have rewritten.
    yield request.META.get("HTTP_REFERER", "").split("//", 1)[-1].rstrip("?#")


def _one_line(text: str) -> str:
    """So that nothing a visitor sends can pass for a line of the log."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
