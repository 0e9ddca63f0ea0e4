"""PDFs of a packet's version, and of any live ruleset."""

import datetime
import hashlib
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header, quote_etag
from django.utils.text import slugify

from rules.actions.allowances import Allowance
from rules.publishing.frozen import FrozenReading
from rules.publishing.printing import press
from rules.publishing.printing.covers import Site
from rules.publishing.printing.documents import Cut, Paper
from rules.queries.in_force import LiveReading
from rules.views.addresses import links_are_local, origin_of
from rules.views.desk import Desk
from rules.views.packets.reading import packet_view
from rules.views.requests import viewer_of
from rules.views.rulesets import game_view
from rules.views.throttling import throttled

# Only setting a PDF counts. A whole hall can fetch a stored one from one address.
TYPESETTING = Allowance("typesetting", 20, datetime.timedelta(minutes=10))
_RETRY_AFTER_S = 15


class _ThrottledError(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


@packet_view
def version_pdf(desk: Desk, cut: Cut) -> HttpResponse:
    request, reading = desk.request, desk.reading
    assert isinstance(reading, FrozenReading)

    def make(paper: Paper) -> bytes:
        return press.version_pdf(reading, cut, paper, site_of(request), lambda: _spend(request))

    kind = "packet" if cut is Cut.CHANGES else cut
    return _pdf_reply(desk, f"v{reading.version.number}-{kind}", make)


@game_view
def ruleset_pdf(desk: Desk, reading: LiveReading, cut: Cut) -> HttpResponse:
    def make(paper: Paper) -> bytes:
        _spend(desk.request)
        viewer, site = viewer_of(desk.request), site_of(desk.request)
        return press.ruleset_pdf(viewer, reading, cut, paper, site)

    response = _pdf_reply(desk, cut, make)
    response["X-Robots-Tag"] = "noindex"
    return response


def _pdf_reply(desk: Desk, kind: str, make: Callable[[Paper], bytes]) -> HttpResponse:
    request = desk.request
    paper = request.GET.get("paper", "").lower() or Paper.A4
    if paper not in list(Paper):
        return _problem(desk, "paper", 400)
    try:
        pdf = make(Paper(paper))
    except _ThrottledError as refusal:
        return refusal.response
    except press.BusyError:
        busy = _problem(desk, "busy", 503)
        busy["Retry-After"] = str(_RETRY_AFTER_S)
        return busy
    except press.TypesettingError:
        return _problem(desk, "failed", 500)
    name = slugify(f"{desk.title[:80]} {kind}", allow_unicode=True)
    response = HttpResponse(pdf, content_type="application/pdf")
    response["Content-Disposition"] = content_disposition_header(False, f"{name}.pdf") or "inline"
    response["ETag"] = etag = quote_etag(hashlib.sha256(pdf).hexdigest())
    return get_conditional_response(request, etag=etag, response=response) or response


def site_of(request: HttpRequest) -> Site:
    origin = origin_of(request)
    return Site(origin, is_guess=not settings.ERRATA_URL, is_local=links_are_local(request))


def _spend(request: HttpRequest) -> None:
    if refusal := throttled(request, TYPESETTING):
        raise _ThrottledError(refusal)


def _problem(desk: Desk, problem: str, status: int) -> HttpResponse:
    context = {"problem": problem, "links": desk.links, "title": desk.title}
    return render(desk.request, "packets/no_pdf.html", context, status=status)
