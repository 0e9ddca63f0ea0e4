from django.http import Http404, HttpRequest, QueryDict

from rules.access import Viewer
from rules.queries.moderation.subjects import Subject, find_subject


def visible_subject(viewer: Viewer, kind: str, key: object) -> Subject:
    if (subject := find_subject(viewer, kind, str(key))) is None:
        raise Http404
    return subject


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
