"""Holding a person, or a visitor's address, to an allowance."""

import datetime
import ipaddress
import math

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.actions.allowances import Allowance, spend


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
    seconds = math.ceil(wait.total_seconds())
    response = render(request, "429.html", {"minutes": math.ceil(seconds / 60)}, status=429)
    response["Retry-After"] = str(seconds)
    return response
