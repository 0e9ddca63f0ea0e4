"""Which host names a site answers to."""

import ipaddress
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_unknown_hosts(get_response: Handler) -> Handler:
    """Without ERRATA_URL, answer phones on the local network but no public domain name.

    Anyone can point a public name at this machine, and then read the site from a page of theirs.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_known(request):
            return get_response(request)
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


def _is_local(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return "." not in name or name.endswith(LOCAL_SUFFIXES)
    return True
