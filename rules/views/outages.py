"""What people are told while the database or the disk has failed.

These are Django's error handlers and not a middleware: they see what is raised in any middleware
too, and cost nothing while all is well. Nothing here may need the database.
"""

import sys
from contextlib import suppress
from http import HTTPStatus

from django.contrib.messages.storage import default_storage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.log import log_response
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views import defaults

from rules.outages import Outage, outage_behind
from rules.views.writing import typed_texts

RETRY_AFTER_S = 30


def server_error(request: HttpRequest) -> HttpResponse:
    return _explained(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when it can't save a session, whatever the reason."""
    return _explained(request, exception) or defaults.bad_request(request, exception)


def _explained(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (found := outage_behind(error)):
        return None
    outage, cause = found
    if hasattr(request, "_messages"):
        # A waiting "Saved" would be untrue, and would have the browser drop its copy of the form.
        request._messages = default_storage(request)
    response = _reply(request, outage)
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = str(RETRY_AFTER_S)
    add_never_cache_headers(response)
    # Django logs each response once, so this takes the place of its traceback.
    log_response("Unavailable (%s): %s", outage.value, cause, response=response, request=request)
    return response


def _reply(request: HttpRequest, outage: Outage) -> HttpResponse:
    heading, explanation = _words(outage)
    detail = f"{heading}. {explanation}"
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": detail}, headers={"Access-Control-Allow-Origin": "*"})
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"detail": detail})
    if "HX-Request" in request.headers:
        # reader.js shows this over the page, which stays as it is.
        return HttpResponse(detail, content_type="text/plain; charset=utf-8")
    context = {
        "heading": heading,
        "explanation": explanation,
        "was_sent": request.method == "POST",
        "is_uncertain": outage in (Outage.LOST, Outage.DAMAGED),
        "texts": _texts(request),
        "LANGUAGE_CODE": get_language(),
    }
    # Without the request, or its context processors would look for the session.
    return HttpResponse(render_to_string("503.html", context))


def _words(outage: Outage) -> tuple[str, str]:
    match outage:
        case Outage.BUSY:
            return _("The site is busy"), _(
                "It is storing something long, such as a whole book. Try again in a minute."
            )
        case Outage.FULL:
            return _("The site's disk is full"), _(
                "You can still read, but nothing can be saved until whoever runs it makes room."
            )
        case Outage.READ_ONLY:
            return _("The site is read-only for now"), _(
                "You can still read, but nothing can be saved until whoever runs it allows that."
            )
        case Outage.LOST:
            return _("The site can't reach its database"), _(
                "Try again in a minute. If this goes on, tell whoever runs the site."
            )
        case Outage.DAMAGED:
            return _("The site's database is damaged"), _(
                "Whoever runs the site needs to check its disk, or restore a backup."
            )


def _texts(request: HttpRequest) -> list[str]:
    # Reading the form may be the very thing that failed, and half of it has then gone by.
    with suppress(Exception):
        return typed_texts(request.POST)
    return []
