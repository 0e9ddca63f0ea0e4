"""Which addresses a site answers at."""

import ipaddress
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponsePermanentRedirect,
)
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.translation import gettext as _

from errata_site.health import healthz

LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")

Handler = Callable[[HttpRequest], HttpResponse]


def redirect_to_https(get_response: Handler) -> Handler:
    """Only when the proxy says that the visitor used plain HTTP.

    Django's own redirects whenever nothing says HTTPS: for ever, behind a proxy that says nothing,
    and also a health check or a script that asks `serve` directly.
    """
    if not settings.ERRATA_URL.startswith("https://"):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        scheme = request.META.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip()
        if scheme == "http" and request.path != reverse("healthz"):
            return HttpResponsePermanentRedirect(settings.ERRATA_URL + request.get_full_path())
        return get_response(request)

    return middleware


def refuse_unknown_hosts(get_response: Handler) -> Handler:
    """Without ERRATA_URL, answer phones on the local network but no public domain name.

    Anyone can point a public name at this machine, and then read the site from a page of theirs.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_known(request):
            return get_response(request)
        if _is_health_check(request):
            return healthz(request)
        return HttpResponseBadRequest(
            _("This site doesn't answer at this address. If you run it, set ERRATA_URL to it."),
            content_type="text/plain; charset=utf-8",
        )

    return middleware


def _is_known(request: HttpRequest) -> bool:
    try:
        name, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    return bool(settings.ERRATA_URL) or _is_local(name)


def _is_health_check(request: HttpRequest) -> bool:
    """A load balancer asks each app server by its own address, not by the site's."""
    name, _port = split_domain_port(request.META.get("HTTP_HOST", ""))
    return bool(name) and _is_local(name) and request.path == reverse("healthz")


def _is_local(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return "." not in name or name.endswith(LOCAL_SUFFIXES)
    return True
