"""What holds for every reply: errors are JSON, and only public text may be shared."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import ValidationError

_METHODS = ("GET", "HEAD", "OPTIONS")
_View = Callable[..., HttpResponseBase]


def problem(status: int, detail: str) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status)


def bad_parameters(request: HttpRequest, error: ValidationError | type[Exception]) -> JsonResponse:
    faults = error.errors if isinstance(error, ValidationError) else []
    return problem(400, " ".join(map(_explain, faults)))


def _explain(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])
    return f"“{fault['loc'][-1]}”: {fault['msg']}."


def guarded(view: _View) -> _View:
    """Nothing here writes, so a POST is told that rather than asked for a CSRF token."""

    @csrf_exempt
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = _answer_early(request) or view(request, **kwargs)
        response["Allow"] = ", ".join(_METHODS)
        if request.user.is_authenticated:
            patch_cache_control(response, private=True, no_store=True)
        else:
            response["Access-Control-Allow-Origin"] = "*"
        return response

    return wrapper


def _answer_early(request: HttpRequest) -> HttpResponse | None:
    if request.method not in _METHODS:
        return problem(405, _("This API only reads. Use GET."))
    if request.method == "OPTIONS":
        return HttpResponse(status=204, headers={"Access-Control-Allow-Headers": "*"})
    if "\x00" in request.path:
        return problem(404, _("Nothing has a NUL character in its name. Check the address."))
    try:
        request.GET.keys()
    except TooManyFieldsSent:
        return problem(400, _("There are too many parameters. Join names with commas, as on=x,y."))
    return None
