from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.views.decorators.http import require_safe

from rules.access import PUBLIC
from rules.importing.pictures import encode_thumbnail
from rules.queries.pictures import visible_picture
from rules.text.cache import MEGABYTE, BoundedCache
from rules.views.requests import viewer_of

_THUMBNAILS = BoundedCache[bytes](MEGABYTE, len)


@require_safe
def picture(request: HttpRequest, digest: str, *, is_small: bool = False) -> HttpResponse:
    public = visible_picture(PUBLIC, digest)
    found = public or visible_picture(viewer_of(request), digest)
    if found is None:
        raise Http404
    etag = f'"{digest}"'
    if unchanged := get_conditional_response(request, etag=etag):
        response = unchanged
    elif is_small:
        data = _THUMBNAILS.get(digest, lambda: encode_thumbnail(bytes(found.data)))
        response = HttpResponse(data, content_type="image/webp")
    else:
        response = HttpResponse(bytes(found.data), content_type=found.content_type)
    if public:
        # The bytes never change, but they can be taken down: browsers ask before each showing.
        response["ETag"] = etag
        patch_cache_control(response, max_age=0, must_revalidate=True)
    return response
