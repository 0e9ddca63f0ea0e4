"""Finding what a report or a moderator's link is about."""

from django.http import Http404

from rules.access import Viewer
from rules.queries.moderation.subjects import Subject, find_subject


def visible_subject(viewer: Viewer, kind: str, key: object) -> Subject:
    if (subject := find_subject(viewer, kind, str(key))) is None:
        raise Http404
    return subject
