from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from rules.access import PUBLIC
from rules.queries.pictures import visible_picture
from rules.views.requests import viewer_of

_DAY = 24 * 60 * 60


@require_safe
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    public = visible_picture(PUBLIC, digest)
    found = public or visible_picture(viewer_of(request), digest)
    if found is None:
        raise Http404
    response = HttpResponse(bytes(found.data), content_type=found.content_type)
    if public:
        # The bytes never change, but who may see them can.
        patch_cache_control(response, max_age=_DAY)
    return response
