"""Paths as a log may show them. A part is hidden unless it is known to be harmless.

Nothing here resolves a path: that is slow, and a mistyped link holds a secret but has no route.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from urllib.parse import quote

from django.urls import URLPattern, URLResolver, get_resolver

HIDDEN = "*"
# The name that follows one of these is public, and no address below it holds a secret.
OPEN_ROOTS = ("/games/", "/api/v1/games/", "/static/", "/sitemap-")
_MOST_PARTS = 12
_LONGEST = 300
# A row's number or a version's. Any token or code is longer.
_NUMBER = re.compile(r"v?[0-9]{1,6}")
_FIXED_PART = re.compile(r"\^?([\w.-]+)\$?")


def masked(path: str) -> str:
    """Only the routes' own words and short numbers: `/p/*/v2/rules/*/`."""
    parts = path.split("/", _MOST_PARTS)
    return "/".join([part if is_harmless(part) else HIDDEN for part in parts])


def as_served(path: str, *, is_visitor: bool) -> str:
    """The path of something that was found. A member may have been given a private slug's page."""
    for root in OPEN_ROOTS:
        if path.startswith(root):
            if not is_visitor and root != "/static/":
                game, slash, rest = path.removeprefix(root).partition("/")
                path = root + game + slash + masked(rest)
            # WSGI gives a path's bytes as Latin-1.
            return quote(path[:_LONGEST], safe="/*", encoding="latin-1", errors="replace")
    return masked(path)


def is_harmless(part: str) -> bool:
    return part in _route_words() or _NUMBER.fullmatch(part) is not None


def routes(patterns: Iterable[URLPattern | URLResolver], prefix: str = "/") -> Iterator[str]:
    for each in patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route


@cache
def _route_words() -> frozenset[str]:
    parts = {part for route in routes(get_resolver().url_patterns) for part in route.split("/")}
    words = {found[1] for part in parts if (found := _FIXED_PART.fullmatch(part))}
    return frozenset(words | {"", "static", "favicon.ico"})
