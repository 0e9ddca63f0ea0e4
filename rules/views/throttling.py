"""Holding a person, or a visitor's address, to an allowance."""

import datetime
import ipaddress
import math
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from rules.actions.allowances import Allowance, spend, wait_left
from rules.errors import InputError
from rules.outages import Outage, skipped_during
from rules.views.writing import unsent_form

_P = ParamSpec("_P")
_View = Callable[Concatenate[HttpRequest, _P], HttpResponse]


def client_address(request: HttpRequest) -> str:
    """Each proxy appends to X-Forwarded-For. Anything before that, the visitor wrote."""
    direct = str(request.META.get("REMOTE_ADDR", ""))
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), direct]
    try:
        return str(ipaddress.ip_address(hops[-1 - settings.ERRATA_PROXIES].strip()))
    except (IndexError, ValueError):
        return direct


def spender_of(request: HttpRequest) -> str:
    """People who sign in count singly."""
    user = request.user
    return f"user {user.pk}" if user.is_authenticated else client_address(request)


def wait_for(request: HttpRequest, allowance: Allowance) -> datetime.timedelta | None:
    """Spends one use, or says how long they must wait."""
    return spend(allowance, spender_of(request))


def throttled(request: HttpRequest, allowance: Allowance) -> HttpResponse | None:
    """Spends one use, or gives the page that says to wait."""
    if (wait := wait_for(request, allowance)) is None:
        return None
    return _refusal(request, wait, "429.html", {})


def limited(allowance: Allowance) -> Callable[[_View[_P]], _View[_P]]:
    """Each POST to the view spends one use. Put it under `signed_in`.

    When none is left, the reply keeps what was typed and offers to send it again. The use is
    spent afterwards, so that a 403 or 404 writes nothing; requests already under way can overshoot.
    """

    def decorate(view: _View[_P]) -> _View[_P]:
        @wraps(view)
        def wrapper(request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
            if request.method != "POST":
                return view(request, *args, **kwargs)
            if wait := wait_left(allowance, spender_of(request)):
                context = unsent_form(request.POST) | {"has_files": bool(request.FILES)}
                return _refusal(request, wait, "forms/wait.html", context)
            response = view(request, *args, **kwargs)
            # What they sent is saved by now, and they mustn't be told to send it again.
            with skipped_during(*Outage):
                wait_for(request, allowance)
            return response

        return wrapper

    return decorate


def spend_or_refuse(request: HttpRequest, allowance: Allowance) -> None:
    """For a view whose POSTs aren't all writes. `reporting_to` shows the refusal in the form.

    Call it outside the action's transaction, which would give the use back if it failed.
    """
    if (wait := wait_for(request, allowance)) is not None:
        minutes = max(1, math.ceil(wait.total_seconds() / 60))
        message = ngettext(
            "You have sent a lot in a short time. Wait %d minute, then send this again.",
            "You have sent a lot in a short time. Wait %d minutes, then send this again.",
            minutes,
        )
        raise InputError(message % minutes)


def _refusal(
    request: HttpRequest, wait: datetime.timedelta, template: str, context: dict[str, object]
) -> HttpResponse:
    seconds = math.ceil(wait.total_seconds())
    response = render(request, template, context | {"minutes": math.ceil(seconds / 60)}, status=429)
    response["Retry-After"] = str(seconds)
    return response
