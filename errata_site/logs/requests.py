"""One line for each request: time, method, path, status, duration and size."""

import time
from collections.abc import Callable
from functools import lru_cache
from http import HTTPMethod, HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from errata_site.logs import paths

_METHODS = frozenset(HTTPMethod)
# A failure has found its page too, and whoever mends it needs to know which.
_FOUND = (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED, HTTPStatus.INTERNAL_SERVER_ERROR)


def logging_requests(application: WSGIApplication, write: Callable[[str], None]) -> WSGIApplication:
    """Outside all middleware, so that static files and kept pages have their lines too."""
    session = f"{settings.SESSION_COOKIE_NAME}="

    def logged(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        began = time.perf_counter()
        # Read first: Django rewrites the path in place.
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            code = int(status[:3])
            if code in _FOUND:
                is_visitor = session not in environ.get("HTTP_COOKIE", "")
                shown = paths.as_served(path, is_visitor=is_visitor)
            else:
                shown = paths.masked(path)
            size = next((value for name, value in headers if name == "Content-Length"), "-")
            write(
                f"{timestamp(int(time.time()))} {method if method in _METHODS else paths.HIDDEN} "
                f"{shown} {code} {(time.perf_counter() - began) * 1000:.1f}ms {size}"
            )
            return start_response(status, headers, *failure)

        return application(environ, start)

    return logged


@lru_cache(maxsize=1)
def timestamp(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(second))
