"""What every view asks of a request, and what every reply says about caching."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme

from rules.access import Viewer


def viewer_of(request: HttpRequest) -> Viewer:
    if not hasattr(request, "viewer"):
        request.viewer = Viewer.of(request.user)  # type: ignore[attr-defined]
    return request.viewer  # type: ignore[attr-defined,no-any-return]


def wants_fragment(request: HttpRequest) -> bool:
    # The Back button can send an htmx request too, and that one needs the whole page.
    htmx = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request


def cache_headers(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Unless a view knows better, a signed-in reader's reply may hold private text."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request", "HX-History-Restore-Request"])
        if "Cache-Control" not in response:
            if request.user.is_authenticated:
                patch_cache_control(response, private=True, no_store=True)
            else:
                patch_cache_control(response, no_cache=True)
        return response

    return middleware


def way_back(sent: QueryDict) -> str | None:
    """The page named by `next`, if it is one of ours."""
    back = sent.get("next", "")
    is_ours = back.startswith("/") and back.isprintable()
    return back if is_ours and url_has_allowed_host_and_scheme(back, None) else None
