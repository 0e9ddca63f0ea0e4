"""What is down is hidden, and so a 404 everywhere. Here that becomes a 451 that says why."""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from rules.access import Viewer
from rules.models import Takedown
from rules.publishing.codes import stored_code
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import find_version
from rules.queries.takedowns import finding
from rules.queries.takedowns.notices import refusal
from rules.views.requests import viewer_of

Handler = Callable[[HttpRequest], HttpResponse]

_STATUS = HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS
_IN_A_GAME = {
    "rules": finding.against_rule,
    "sheets": finding.against_sheet,
    "entries": finding.against_entry,
}


def explain_takedowns(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        match = request.resolver_match
        if response.status_code != HTTPStatus.NOT_FOUND or not match or "\0" in request.path:
            return response
        takedown = _behind(request, match.kwargs)
        return _notice(request, takedown, response) if takedown else response

    return middleware


def _behind(request: HttpRequest, named: Mapping[str, Any]) -> Takedown | None:
    """By the shape of the path, so that every page below a thing is covered, whoever adds it."""
    viewer = viewer_of(request)
    match request.path_info.removeprefix("/api/v1").strip("/").split("/"):
        case ["pictures", digest, *_]:
            return finding.against_picture(viewer, digest)
        case ["p" | "packets", code, *_]:
            whole = finding.against_packet(viewer, stored_code(code))
            return whole or _in_packet(viewer, code, named)
        case ["games", game, "books", code, "editions", name, *_]:
            return finding.against_edition(viewer, game, code, name)
        case ["games", game, kind, slug, *_] if kind in _IN_A_GAME:
            return _IN_A_GAME[kind](viewer, game, slug)
        case ["games", game, "write"]:
            return finding.against_sheet(
                viewer, game, request.GET.get("sheet", "").replace("\0", "")
            )
    return None


def _in_packet(viewer: Viewer, code: str, named: Mapping[str, Any]) -> Takedown | None:
    """For a rule that a version had, and has lost."""
    slug = named.get("slug") or named.get("rule")
    if not slug or not (version := find_version(viewer, code, named.get("number"))):
        return None
    reading = FrozenReading(version)
    if not reading.takedown_marks or reading.contents.find(slug):
        return None
    node = next((node for node in reading.published.outline if node.slug == slug), None)
    if node is None:
        return None
    found = Takedown.objects.filter(mark__in=reading.takedown_marks, picture=None)
    is_printed = node.source == "printed"
    return found.filter(sheet__isnull=is_printed).first() or found.first()


def _notice(request: HttpRequest, takedown: Takedown, missing: HttpResponse) -> HttpResponse:
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        response = JsonResponse({"detail": refusal(takedown.reason)}, status=_STATUS)
        for name in ("Allow", "Access-Control-Allow-Origin"):
            if name in missing:
                response[name] = missing[name]
    elif takedown.picture and request.headers.get("Accept", "").startswith("image/"):
        # Browsers draw a picture whatever its status, so this stands in for it on the page.
        response = render(request, "takedowns/picture.svg", None, "image/svg+xml", _STATUS)
    else:
        is_told = finding.takedowns_for(viewer_of(request)).filter(pk=takedown.pk).exists()
        context = {"takedown": takedown, "is_told": is_told}
        response = render(request, "takedowns/451.html", context, status=_STATUS)
    patch_vary_headers(response, ["Accept"])
    return response
