"""Rules questions that wait for a group."""

from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.models import Comment, Membership
from rules.queries.discussion.threads import visible_threads
from rules.queries.excerpts import excerpt
from rules.queries.queue.piles import Pile, Waiting

_LONGEST_TITLE = 100


def questions(viewer: Viewer) -> Pile:
    """One waits until an editor of the group writes in it, or it is resolved, locked or removed."""
    said = Comment.objects.filter(thread=OuterRef("pk"))
    shown = said.filter(deleted_at=None, hidden_at=None)
    editors = Membership.objects.filter(access.REVIEWERS, group=OuterRef(OuterRef("group")))
    rows = (
        visible_threads(viewer)
        .filter(is_question=True, resolved_at=None, locked_at=None)
        .filter(~Exists(shown.filter(author__in=editors.values("user"))))
        .alias(opening=Subquery(said.order_by("pk").values("pk")[:1]))
        .annotate(asked=Subquery(shown.filter(pk=OuterRef("opening")).values("text")))
        .filter(asked__isnull=False)
        .select_related("author")
        .order_by("pk")
    )
    return Pile("questions", _("Unanswered questions"), rows, "group", _question)


def _question(thread: Any) -> Waiting:
    asked = excerpt(thread.asked, _LONGEST_TITLE)
    detail = " · ".join(filter(None, (thread.title, str(thread.author or ""))))
    return Waiting(asked or thread.title, thread.get_absolute_url(), detail, thread.created_at)
