"""Threads and their comments, as one viewer may read them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, ExpressionWrapper, Min, OuterRef, Q, QuerySet
from django.db.models.fields import BooleanField

from rules import access
from rules.access import Viewer
from rules.models import Comment, ErrataEntry, Thread
from rules.models.discussion import IS_OPEN
from rules.queries.discussion.subjects import ANCHOR, Subject
from rules.text.comments.anchors import Anchor, locate

KEPT = Q(comments__deleted_at=None)


@dataclass(frozen=True, slots=True)
class Quote:
    """The words that a thread began on, and where they are `now`, if anywhere."""

    words: str
    now: Anchor | None
    is_gone: bool = False

    @property
    def is_edited(self) -> bool:
        return self.now is not None and self.now.quote != self.words


@dataclass(frozen=True, slots=True)
class Summary:
    """A thread in a list. `is_elsewhere` if it is about some part of the list's subject."""

    thread: Thread
    opening: Comment
    size: int
    quote: Quote | None
    is_elsewhere: bool


def visible_threads(viewer: Viewer) -> QuerySet[Thread]:
    return access.threads_readable_by(viewer)


def threads_about(viewer: Viewer, subject: Subject) -> QuerySet[Thread]:
    """Open ones first, then the liveliest. One whose every comment is deleted is left out."""
    kept = Comment.objects.filter(thread=OuterRef("pk"), deleted_at=None)
    threads = visible_threads(viewer).filter(subject.threads, Exists(kept))
    return threads.select_related("private_to").order_by(IS_OPEN.desc(), "-active_at", "-pk")


def summaries(viewer: Viewer, subject: Subject, threads: Iterable[Thread]) -> list[Summary]:
    """Takes some of `threads_about`."""
    threads = list(threads)
    said = Comment.objects.filter(thread__in=threads).values_list("thread")
    rows = said.annotate(Min("pk"), size=Count("pk", filter=Q(deleted_at=None)))
    sizes = {opening: size for _thread, opening, size in rows}
    openings = {each.thread_id: each for each in comments_for(viewer).filter(pk__in=sizes)}
    return [
        Summary(
            thread,
            openings[thread.pk],
            sizes[openings[thread.pk].pk],
            quote_of(thread, None if is_elsewhere else subject),
            is_elsewhere,
        )
        for thread in threads
        for is_elsewhere in [_is_elsewhere(thread, subject)]
    ]


def _is_elsewhere(thread: Thread, subject: Subject) -> bool:
    if "sheet" in subject.columns:
        return thread.sheet_id is None
    return not subject.columns and bool(thread.rule_id or thread.entry_id or thread.sheet_id)


def quote_of(thread: Thread, subject: Subject | None) -> Quote | None:
    """With no `subject`, it doesn't look for the words."""
    if thread.anchor is None:
        return None
    anchor = ANCHOR.load(thread.anchor)
    if subject is None:
        return Quote(anchor.quote, None)
    now = locate(anchor, subject.text)
    return Quote(anchor.quote, now, is_gone=now is None)


def comments_for(viewer: Viewer) -> QuerySet[Comment]:
    """Narrow it to threads that they may read. Show a comment's words only if `is_legible`."""
    is_legible = ExpressionWrapper(access.legible_comments(viewer), BooleanField())
    return Comment.objects.annotate(is_legible=is_legible).select_related("author").order_by("pk")


def answers_to(viewer: Viewer, thread: Thread) -> QuerySet[ErrataEntry]:
    """The Q&A entries made from a thread, official ones first."""
    entries = thread.answers.filter(access.readable_entries(viewer))
    entries = entries.select_related("sheet__game", "sheet__group", "live_revision")
    return entries.order_by("-sheet__is_official", "pk")


def comments_written_by(viewer: Viewer) -> list[dict[str, Any]]:
    """For their own data. A thread now hidden from them gives up only their own words."""
    own = Comment.objects.filter(author=viewer.user, deleted_at=None).order_by("pk")
    readable = set(own.filter(access.readable_comments(viewer)).values_list("pk", flat=True))
    return [
        {
            "about": comment.thread.title if comment.pk in readable else None,
            "link": comment.get_absolute_url() if comment.pk in readable else None,
            "written_at": comment.created_at,
            "text": comment.text,
            "earlier_texts": [each.text for each in comment.earlier.all()],
            "is_hidden": comment.hidden_at is not None,
        }
        for comment in own.select_related("thread").prefetch_related("earlier")
    ]
