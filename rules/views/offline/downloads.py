"""The check for a newer copy, the bundle, and the one-file copies."""

import datetime
import re
from collections.abc import Callable
from http import HTTPStatus

import brotli
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from rules.access import Viewer
from rules.actions.allowances import Allowance
from rules.models import Game, PacketVersion
from rules.models.locks import trying_lock
from rules.publishing.files import drop_old_files, is_stored, stored_file
from rules.publishing.frozen import FrozenReading
from rules.queries.in_force import LiveReading, rules_in_force
from rules.text.rulesets import Ruleset
from rules.views.addresses import full_url
from rules.views.desk import Desk
from rules.views.offline.apart import made_apart
from rules.views.offline.bundle import make_bundle
from rules.views.offline.earlier import find_earlier
from rules.views.offline.one_file import packet_file, ruleset_file
from rules.views.offline.press import Press
from rules.views.offline.stamps import file_name, stamp_of
from rules.views.packets.lookups import version_or_404
from rules.views.requests import viewer_of
from rules.views.rulesets import game_view
from rules.views.throttling import throttled

RULESET_FILES = Allowance("ruleset file", 10, datetime.timedelta(minutes=10))
_TAKES_BROTLI = re.compile(r"\bbr\b")


@require_safe
def check(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    version = version_or_404(viewer_of(request), code, number)
    stamp = stamp_of(request, version)
    url = reverse("packet-bundle", args=[version.packet.code, version.number])
    state = {
        "code": version.packet.code,
        "number": version.number,
        "newest": version.newest,
        "audience": version.readers,
        "takes_feedback": version.packet.takes_feedback,
        "stamp": stamp,
        "bundle": f"{url}?stamp={stamp}",
    }
    return _unindexed(JsonResponse(state))


@require_safe
def bundle(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    version = version_or_404(viewer_of(request), code, number)
    if is_stored(version, file_name(request, version, "bundle")):
        return _stored(request, version, "bundle", _bundle, "application/json")
    # A hall that waited here for a large book would hold every thread, and nobody could read.
    with trying_lock(f"bundle-{version.pk}") as is_ours:
        if is_ours:
            return _stored(request, version, "bundle", _bundle, "application/json")
    return HttpResponse(status=HTTPStatus.ACCEPTED)


@require_safe
def packet_download(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    version = version_or_404(viewer_of(request), code, number)
    response = _stored(request, version, "one-file", _packet_file, "text/html; charset=utf-8")
    return _as_download(response, f"{version.title} v{version.number}")


@game_view
def ruleset_download(desk: Desk, reading: LiveReading) -> HttpResponse:
    if refusal := throttled(desk.request, RULESET_FILES):
        return refusal
    asked = reading.choices.viewer, reading.game, reading.choices.asked, desk.links.contents
    file = made_apart(reading.contents, _ruleset_file, desk.request, *asked)
    return _as_download(_unindexed(HttpResponse(file)), desk.title)


def _bundle(request: HttpRequest, version: PacketVersion) -> bytes:
    press = Press.of_version(request, version)
    return _compressed(make_bundle(press, find_earlier(request, version)))


def _packet_file(request: HttpRequest, version: PacketVersion) -> bytes:
    return _compressed(packet_file(Press.of_version(request, version, is_one_file=True)))


def _compressed(data: bytes) -> bytes:
    return bytes(brotli.compress(data, quality=6, lgwin=24))


def _ruleset_file(
    request: HttpRequest, viewer: Viewer, game: Game, ruleset: Ruleset, path: str
) -> bytes:
    reading = rules_in_force(viewer, game, ruleset)
    press = Press(
        request,
        game.title,
        reading,
        is_one_file=True,
        sheets=[sheet.info for sheet in reading.choices.sheets],
        live_url=full_url(request, path),
        today=timezone.localdate(),
    )
    return ruleset_file(press, viewer)


def _stored(
    request: HttpRequest,
    version: PacketVersion,
    kind: str,
    make: Callable[[HttpRequest, PacketVersion], bytes],
    content_type: str,
) -> HttpResponse:
    """Stored compressed, so that a hall of phones costs the server no compressing."""

    def made() -> bytes:
        data = made_apart(FrozenReading(version).contents, make, request, version)
        drop_old_files(version, prefix=f"{kind}-")
        return data

    data = stored_file(version, file_name(request, version, kind), made)
    if request.method == "HEAD":
        # static/js/offline/prepare.js wants the file made, not sent.
        return _unindexed(HttpResponse(content_type=content_type))
    if _TAKES_BROTLI.search(request.headers.get("Accept-Encoding", "")):
        response = HttpResponse(data, content_type, headers={"Content-Encoding": "br"})
    else:
        response = HttpResponse(brotli.decompress(data), content_type)
    patch_vary_headers(response, ["Accept-Encoding"])
    return _unindexed(response)


def _unindexed(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex"
    return response


def _as_download(response: HttpResponse, title: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True) or 'rules'}.html"
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
