"""Whole addresses, for links that leave the site: in e-mails, feeds, files and QR codes."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def full_url(request: HttpRequest, path: str) -> str:
    return settings.ERRATA_URL + path if settings.ERRATA_URL else request.build_absolute_uri(path)


def origin_of(request: HttpRequest) -> str:
    """What `full_url` puts before a path."""
    return full_url(request, "/").removesuffix("/")


def links_are_local(request: HttpRequest) -> bool:
    """Whether `full_url` gives links that open on this computer alone."""
    return urlsplit(full_url(request, "/")).hostname in ("localhost", "127.0.0.1", "::1")
