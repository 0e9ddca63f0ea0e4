"""A packet's versions, and what is new in each.

Unlike its other pages, these differ by viewer: only members are told of members' versions.
"""

import re

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from rules.publishing.frozen import FrozenReading
from rules.publishing.news import news_between
from rules.publishing.versions import versions_of
from rules.views.desk import Desk
from rules.views.packets.reading import packet_view
from rules.views.requests import viewer_of

_RULES_ON_A_PAGE = 100
_NUMBER = re.compile(r"[0-9]{1,9}")


@packet_view
def news(desk: Desk) -> HttpResponse:
    assert isinstance(desk.reading, FrozenReading)
    return desk.render("packets/news.html", news_context(desk.request, desk.reading))


def news_context(request: HttpRequest, reading: FrozenReading) -> dict[str, object]:
    version = reading.version
    earlier = versions_of(viewer_of(request), version.packet).filter(number__lt=version.number)
    # A reader who has missed several versions is told of them all.
    since = request.GET.get("since", "")
    seen = earlier.filter(number__lte=since).first() if _NUMBER.fullmatch(since) else None
    if (before := seen or earlier.first()) is None:
        return {}
    found = news_between(FrozenReading(before), reading)
    page = Paginator(found.rules, _RULES_ON_A_PAGE).get_page(request.GET.get("page"))
    return {"news": found, "page": page}


@packet_view
def versions(desk: Desk) -> HttpResponse:
    assert isinstance(desk.reading, FrozenReading)
    visible = versions_of(viewer_of(desk.request), desk.reading.version.packet)
    return desk.render("packets/versions.html", {"versions": visible})
