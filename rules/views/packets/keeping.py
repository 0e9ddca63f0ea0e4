"""Serving a hall: each worker keeps the finished pages that it has given to visitors."""

import gzip
import hashlib
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from http import HTTPStatus

import brotli
from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers

from rules.publishing.standing import standing_of
from rules.text.cache import MEGABYTE, BoundedCache
from rules.views.offline.stamps import release

Handler = Callable[[HttpRequest], HttpResponse]

# Pages end in a slash. Files, such as PDFs, are kept in the database.
_PAGE = re.compile(r"/p/([^/]+)/(?:.+/)?")
_CHOOSING_HEADERS = (
    "HTTP_HOST",
    "QUERY_STRING",
    "HTTP_HX_REQUEST",
    "HTTP_HX_HISTORY_RESTORE_REQUEST",
    "HTTP_HX_TARGET",
)
_LONGEST_URL = 1000
_ENCODING = re.compile(r"\b(br|gzip)\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")


@dataclass(frozen=True, slots=True)
class _Page:
    headers: dict[str, str]
    bodies: dict[str, bytes]

    @classmethod
    def of(cls, response: HttpResponse) -> "_Page":
        html = response.content
        patch_vary_headers(response, ["Accept-Encoding", "Cookie"])
        del response["Content-Length"]
        # Weak, since it stands for every encoding. Every worker arrives at the same one.
        response["ETag"] = f'W/"{hashlib.sha256(release().encode() + html).hexdigest()[:24]}"'
        bodies = {"br": brotli.compress(html, quality=6), "gzip": gzip.compress(html, 6)}
        return cls(dict(response.headers), bodies)

    @property
    def weight(self) -> int:
        return 2000 + sum(map(len, self.bodies.values()))

    def reply_to(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponse(headers=self.headers)
        accepted = _ENCODING.findall(request.META.get("HTTP_ACCEPT_ENCODING", ""))
        if encoding := next((name for name in self.bodies if name in accepted), None):
            response.content, response["Content-Encoding"] = self.bodies[encoding], encoding
        else:
            response.content = brotli.decompress(self.bodies["br"])
        response["Content-Length"] = len(response.content)
        if "HTTP_IF_NONE_MATCH" not in request.META:
            return response
        return get_conditional_response(request, response["ETag"], response=response) or response


_PAGES = BoundedCache[_Page](16 * MEGABYTE, lambda page: page.weight)


def keep_packet_pages(get_response: Handler) -> Handler:
    """Goes straight after compression, so that a kept page has its headers and skips the rest.

    It decides nothing about access: it repeats what the site last told a visitor, for as long as
    the packet's standing is the same.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        found = _PAGE.fullmatch(request.path_info)
        if not found or not _is_plain_visit(request) or not (standing := standing_of(found[1])):
            return get_response(request)
        key = _key(request, standing)
        if page := _PAGES.held(key):
            return page.reply_to(request)
        response = get_response(request)
        # Asked again, or a page made just after a change would be kept as if from before it.
        if not _is_for_anyone(response) or standing_of(found[1]) != standing:
            return response
        return _PAGES.get(key, lambda: _Page.of(response)).reply_to(request)

    return middleware


def _is_plain_visit(request: HttpRequest) -> bool:
    """A session may be a member's, and a waiting message shows on the next page."""
    personal = (settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name)
    return (
        request.method in ("GET", "HEAD")
        and not any(name in request.COOKIES for name in personal)
        and len(request.path) + len(request.META.get("QUERY_STRING", "")) <= _LONGEST_URL
    )


def _key(request: HttpRequest, standing: Hashable) -> Hashable:
    asked = [request.scheme, request.path, *map(request.META.get, _CHOOSING_HEADERS)]
    return standing, hashlib.sha256(ascii(asked).encode()).digest()


def _is_for_anyone(response: HttpResponse) -> bool:
    return (
        response.status_code == HTTPStatus.OK
        and not response.streaming
        and not response.cookies
        and response.get("Cache-Control") == "no-cache"
    )
