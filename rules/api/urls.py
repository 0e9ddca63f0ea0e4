"""The read API, to be included under `api/v1/`."""

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.shortcuts import render
from django.urls import URLPattern, path, re_path, resolve, reverse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import ValidationError

from rules.api import games, packets
from rules.api.manual import manual_of
from rules.api.replies import bad_parameters, guarded, problem

api = NinjaAPI(
    title="Errata API",
    version="1",
    description="The rules in force, their changes, and published packets. Texts are Markdown.",
    docs_url=None,
    openapi_url=None,
)
api.add_router("games/", games.router)
api.add_router("packets/", packets.router)
api.add_exception_handler(ValidationError, bad_parameters)


def openapi(request: HttpRequest) -> JsonResponse:
    return JsonResponse(api.get_openapi_schema(path_prefix=reverse("api")))


def docs(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema(path_prefix=reverse("api"))
    return render(request, "rules/api.html", manual_of(schema))


def unknown(request: HttpRequest) -> HttpResponse:
    # This route matches everything, so Django never gets to add a missing slash.
    if not request.path.endswith("/") and resolve(f"{request.path_info}/").url_name != "api-404":
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
    return problem(404, _("The API has no such route. They are listed at %s") % reverse("api"))


_routes = [
    path("", docs, name="api"),
    path("docs/", docs),
    path("openapi.json", openapi, name="api-schema"),
    *(route for route in api.urls[0] if isinstance(route, URLPattern) and str(route.pattern)),
    re_path("", unknown, name="api-404"),
]
urlpatterns = [URLPattern(each.pattern, guarded(each.callback), name=each.name) for each in _routes]
