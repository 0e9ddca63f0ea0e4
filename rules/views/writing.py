"""What every view that writes shares: signing in, without losing what was typed."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from rules.access import Viewer
from rules.views.requests import viewer_of

_P = ParamSpec("_P")

_UNSENT = "unsent-form"
_LONGEST_UNSENT = 200_000
_SHORTEST_SHOWN = 20


def signed_in(
    view: Callable[Concatenate[HttpRequest, Viewer, _P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Passes the viewer. A form sent after a sign-in expired is offered again after the next."""

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: _P.args, **kwargs: _P.kwargs) -> HttpResponse:
        if not request.user.is_authenticated:
            return _to_sign_in(request)
        if request.method == "GET" and (unsent := _take_unsent(request)):
            return render(request, "forms/resend.html", unsent_form(unsent))
        return view(request, viewer_of(request), *args, **kwargs)

    return wrapper


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, which leaves it unbound unless this is a POST."""
    return request.POST if request.method == "POST" else None


def unsent_form(data: QueryDict) -> dict[str, object]:
    """What a page needs to show a form that wasn't saved, and to send it again."""
    return {"fields": _typed(data), "texts": typed_texts(data)}


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Shows what was typed, but never offers to send it: another site may have written it."""
    return render(request, "403_csrf.html", {"texts": typed_texts(request.POST)}, status=403)


def typed_texts(data: QueryDict) -> list[str]:
    """The values that took some typing."""
    return [value for _name, value in _typed(data) if len(value) > _SHORTEST_SHOWN and " " in value]


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers and request.method == "POST":
        # A preview mustn't carry its author off in mid-sentence. Saving will ask them to sign in.
        return HttpResponse(status=401)
    typed = urlencode(_typed(request.POST))
    if request.method == "POST" and len(typed) < _LONGEST_UNSENT:
        request.session[_UNSENT] = [request.get_full_path(), typed]
    response = redirect_to_login(request.get_full_path())
    return HttpResponseClientRedirect(response.url) if "HX-Request" in request.headers else response


def _take_unsent(request: HttpRequest) -> QueryDict | None:
    path, typed = request.session.get(_UNSENT, ("", ""))
    if path != request.get_full_path():
        return None
    del request.session[_UNSENT]
    return QueryDict(typed)


def _typed(data: QueryDict) -> list[tuple[str, str]]:
    """Without the secrets, which are never kept or shown again."""
    names = (name for name in data if name != "csrfmiddlewaretoken" and "password" not in name)
    return [(name, value) for name in names for value in data.getlist(name)]
