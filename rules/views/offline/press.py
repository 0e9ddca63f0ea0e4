"""Running the site's own pages for a copy: as nobody, and with slots for the browser to fill."""

import inspect
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve
from django.utils.http import urlencode
from django_htmx.middleware import HtmxDetails

from rules.access import PUBLIC, Viewer
from rules.models import PacketVersion
from rules.models.packets import Audience
from rules.publishing.frozen import FrozenReading
from rules.queries.reading import Reading
from rules.views.desk import Desk
from rules.views.links import Links

View = Callable[[Desk], HttpResponse]

# What a copy holds besides rules and search. Each must be a `packet_view`.
_PACKET_PAGES = ("", "whats-new/", "changes/", "score/")
# Text has its < and > escaped, so nothing that anyone typed can pass for a tag.
_FILE = re.compile(r'<(?:img|script|link)\b[^<>]*? (?:src|href)="(/(?:static|pictures)/[^"]+)"')


class Press:
    """Renders pages for everyone who may read these rules. `request` gives the site's address."""

    def __init__(self, request: HttpRequest, title: str, reading: Reading, **frame: Any) -> None:
        # Random, so that no text in the rules can be taken for a slot.
        self.token = f"x{secrets.token_hex(4)}"
        self.reading = reading
        self.version: PacketVersion | None = frame.get("version")
        frame |= {"is_copy": True}
        self._desk = Desk(request, title, reading, Links(f"/{self.slot('root')}/"), frame=frame)

    @classmethod
    def of_version(cls, request: HttpRequest, version: PacketVersion, **frame: Any) -> "Press":
        # A copy outlasts being the newest, so the browser is what tells of a newer version.
        version.newest = version.number  # type: ignore[attr-defined]
        reading = FrozenReading(version)
        return cls(
            request, version.title, reading, version=version, packet=reading.snapshot, **frame
        )

    def slot(self, name: str) -> str:
        """Stands for a value that static/js/offline/results.js fills in."""
        return f"{self.token}-{name}-"

    def desk(self, *, is_fragment: bool = True, **query: str) -> Desk:
        request = _NobodysRequest(self._desk.request, self._audience(), is_fragment, query)
        return replace(self._desk, request=request)

    def packet_pages(self) -> Iterator[tuple[str, View]]:
        """Each page's path under the packet, and its view without the look-up of the version."""
        assert self.version
        root = self.version.get_absolute_url()
        for path in _PACKET_PAGES:
            # A packet with no scoring, for one, has no page for it.
            with suppress(Http404):
                view = inspect.unwrap(resolve(root + path).func)
                view(self.desk())
                yield path, view

    def _audience(self) -> Viewer:
        if self.version and self.version.readers == Audience.MEMBERS:
            return Viewer.member_of(self.version.packet.group_id)
        return PUBLIC


class _NobodysRequest(HttpRequest):
    """It has no cookies, session or messages, so a page can hold nothing personal."""

    def __init__(
        self, real: HttpRequest, viewer: Viewer, is_fragment: bool, query: dict[str, str]
    ) -> None:
        super().__init__()
        self._real = real
        self.method, self.path = "GET", "/"
        self.META = {"HTTP_HOST": real.get_host()}
        if is_fragment:
            self.META["HTTP_HX_REQUEST"] = "true"
        self.GET = QueryDict(urlencode(query))
        self.user, self.viewer, self.htmx = AnonymousUser(), viewer, HtmxDetails(self)

    @property
    def scheme(self) -> str | None:
        return self._real.scheme


def html_of(response: HttpResponse) -> str:
    return response.content.decode()


def files_in(html: str) -> list[str]:
    """The URLs of the pictures, scripts and styles that this HTML loads, each once."""
    return list(dict.fromkeys(_FILE.findall(html)))
