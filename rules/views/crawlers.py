"""What search engines are told: each public page once, and none of its endless variations."""

from collections.abc import Callable, Iterable
from http import HTTPStatus
from math import ceil
from urllib.parse import quote
from xml.sax.saxutils import escape

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.views.decorators.http import require_safe

from rules.queries.sitemap import listed_pages
from rules.views.addresses import full_url, origin_of

Handler = Callable[[HttpRequest], HttpResponse]

URLS_IN_A_SITEMAP = 5000
# Any other route is kept out of search results, and so is a packet's numbered version.
INDEXED_ROUTES = frozenset(
    {"home", "group", "game", "rule", "changes", "sheet", "entry", "picture"}
    | {"packet", "packet-rule", "packet-changes", "sitemap", "sitemap-part"}
)
# Switches, views, searches and comparisons are all in the query. Unlisted packets aren't here:
# a crawler has to fetch a page to learn that it mustn't be indexed.
DISALLOWED = (
    *("/*?", "/*.pdf$", "/*.html$", "/*.json$", "/*.ics$", "/api/"),
    *("/accounts/", "/inbox/", "/join/", "/setup/", "/site/", "/unsubscribe/", "/you/"),
    *("/moderate/", "/new/", "/packets/", "/report/", "/reports/", "/takedowns/"),
)


def guide_crawlers(get_response: Handler) -> Handler:
    """Goes after `keep_packet_pages`, which then keeps these headers with the page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        route = request.resolver_match
        if not route or response.status_code != HTTPStatus.OK or "X-Robots-Tag" in response:
            return response
        if route.url_name not in INDEXED_ROUTES or "number" in route.kwargs:
            response["X-Robots-Tag"] = "noindex, nofollow"
        elif request.META.get("QUERY_STRING"):
            plain = full_url(request, escape_uri_path(request.path))
            response["Link"] = f'<{plain}>; rel="canonical"'
            response["X-Robots-Tag"] = "nofollow"
        return response

    return middleware


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        *(f"Disallow: {path}" for path in DISALLOWED),
        f"\nSitemap: {full_url(request, reverse('sitemap'))}\n",
    ]
    return HttpResponse("\n".join(lines), content_type="text/plain; charset=utf-8")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    parts = (
        reverse("sitemap-part", args=[route, page + 1])
        for route, pages in listed_pages().items()
        for page in range(ceil(pages.count() / URLS_IN_A_SITEMAP))
    )
    return _xml(request, "sitemapindex", "sitemap", parts)


@require_safe
def sitemap_part(request: HttpRequest, route: str, page: int) -> HttpResponse:
    pages, end = listed_pages().get(route), page * URLS_IN_A_SITEMAP
    if pages is None or not (rows := list(pages[end - URLS_IN_A_SITEMAP : end])):
        raise Http404
    # Reversed once: doing it for each row would take most of the time.
    pattern = reverse(route, args=["~"] * len(rows[0])).replace("~", "{}")
    return _xml(request, "urlset", "url", (pattern.format(*map(quote, row)) for row in rows))


def _xml(request: HttpRequest, root: str, item: str, paths: Iterable[str]) -> HttpResponse:
    site = escape(origin_of(request))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<{item}><loc>{site}{path}</loc></{item}>" for path in paths),
        f"</{root}>\n",
    ]
    return HttpResponse("\n".join(lines), content_type="application/xml; charset=utf-8")
