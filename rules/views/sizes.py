"""Refusing a request that is too large for its route, before any of its body is read."""

from collections.abc import Callable

from django.core.exceptions import BadRequest, RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from rules.importing.books.uploads import MAX_FILES, MAX_UPLOAD_BYTES
from rules.importing.decoding import MAX_TEXT_BYTES, MEGABYTE
from rules.importing.formats.limits import MAX_DOCUMENT_BYTES
from rules.importing.pictures import MAX_PICTURE_BYTES

FORM_BYTES = 5 * MEGABYTE
# A route that takes files is named here. Any other gets `FORM_BYTES`.
ROUTE_BYTES = {
    "book-upload": MAX_UPLOAD_BYTES,
    "import-new": MAX_DOCUMENT_BYTES,
    "import-next": MAX_DOCUMENT_BYTES,
    "import-correct": MAX_PICTURE_BYTES,
    "packet-details": MAX_PICTURE_BYTES,
    "picture-new": MAX_PICTURE_BYTES,
    "icons": MAX_PICTURE_BYTES,
    "icon-edit": MAX_PICTURE_BYTES,
}
# A file of just the limit comes with its form's other fields and the marks between them.
_WRAPPING_BYTES = MEGABYTE


class SizeLimitMiddleware(MiddlewareMixin):
    """Must come before the CSRF check, which reads the whole body to find its token."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *arguments: object
    ) -> HttpResponse | None:
        length = _length(request)
        if not length or not request.resolver_match:
            return None
        limit = ROUTE_BYTES.get(request.resolver_match.url_name or "")
        if length > (limit + _WRAPPING_BYTES if limit else FORM_BYTES):
            return _refusal(
                request, _("This page takes up to %d MB at a time."), limit or FORM_BYTES
            )
        return _refuse_parts(request) if limit else None


def _length(request: HttpRequest) -> int:
    """Django reads no further than this, and reads nothing if it is missing or damaged."""
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


def _refuse_parts(request: HttpRequest) -> HttpResponse | None:
    """Django's own limits show only as the body is read, and its page wouldn't name them."""
    try:
        request.POST  # noqa: B018 - Parses the body.
    except RequestDataTooBig:
        return _refusal(request, _("Up to %d MB of text can be pasted."), MAX_TEXT_BYTES)
    except TooManyFilesSent:
        return _reply(request, _("Up to %d files can be sent at a time.") % MAX_FILES)
    except UnreadablePostError:
        raise BadRequest from None
    return None


def _refusal(request: HttpRequest, message: str, limit: int) -> HttpResponse:
    return _reply(request, message % (limit // MEGABYTE))


def _reply(request: HttpRequest, limit: str) -> HttpResponse:
    return render(request, "413.html", {"limit": limit}, status=413)
