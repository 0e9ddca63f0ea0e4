"""A packet's versions, and what is new in each. Both leave out what the reader may not see."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.access import Viewer
from rules.publishing.frozen import FrozenReading
from rules.publishing.news import news_between
from rules.publishing.versions import find_version, versions_of
from rules.views.desk import Desk
from rules.views.links import Links
from rules.views.requests import viewer_of

_RULES_ON_A_PAGE = 100


@require_safe
def news(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    reading = _reading(viewer_of(request), code, number)
    return _render(request, reading, number, "packets/news.html", news_context(request, reading))


def news_context(request: HttpRequest, reading: FrozenReading) -> dict[str, object]:
    version = reading.version
    earlier = versions_of(viewer_of(request), version.packet).filter(number__lt=version.number)
    if (before := earlier.first()) is None:
        return {}
    found = news_between(FrozenReading(before), reading)
    page = Paginator(found.rules, _RULES_ON_A_PAGE).get_page(request.GET.get("page"))
    return {"news": found, "page": page}


@require_safe
def versions(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_of(request)
    reading = _reading(viewer, code)
    listed = list(versions_of(viewer, reading.version.packet))
    return _render(request, reading, None, "packets/versions.html", {"versions": listed})


def _reading(viewer: Viewer, code: str, number: int | None = None) -> FrozenReading:
    if (version := find_version(viewer, code, number)) is None:
        raise Http404
    return FrozenReading(version)


def _render(
    request: HttpRequest,
    reading: FrozenReading,
    number: int | None,
    template: str,
    context: dict[str, object],
) -> HttpResponse:
    version = reading.version
    root = reverse("packet", args=[version.packet.code, *([number] if number else [])])
    frame = {"version": version, "packet": reading.snapshot}
    response = Desk(request, version.title, reading, Links(root), frame=frame).render(
        template, context
    )
    response["X-Robots-Tag"] = "noindex"
    return response
