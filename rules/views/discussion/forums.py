"""A subject's threads, and beginning one."""

import datetime
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.allowances import Allowance
from rules.actions.discussion.threads import Pointer, anchor_for, start_thread
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.discussion import ThreadForm, paragraph_key
from rules.models import Group
from rules.queries.discussion.subjects import Subject
from rules.queries.discussion.threads import summaries, threads_about
from rules.text.comments.anchors import Anchor
from rules.views.discussion.finding import named_forum
from rules.views.links import Links
from rules.views.paging import open_ended_page
from rules.views.requests import viewer_of
from rules.views.throttling import limited
from rules.views.writing import signed_in

COMMENTING = Allowance("commenting", 30, datetime.timedelta(minutes=10))
THREADS_ON_A_PAGE = 20


@require_safe
def threads(request: HttpRequest, **names: str) -> HttpResponse:
    viewer = viewer_of(request)
    forum = named_forum(request, viewer, **names)
    found = threads_about(viewer, forum.subject)
    if only_questions := "questions" in request.GET:
        found = found.filter(is_question=True)
    page = open_ended_page(found, THREADS_ON_A_PAGE, request.GET.get("page"))
    listed = summaries(viewer, forum.subject, page)
    context = {
        "forum": forum,
        "kind": names["kind"],
        "only_questions": only_questions,
        "page": page,
        "current": [each for each in listed if not (each.quote and each.quote.is_gone)],
        "earlier": [each for each in listed if each.quote and each.quote.is_gone],
    }
    return render(request, "discussion/threads.html", context)


@signed_in
@limited(COMMENTING)
def new_thread(request: HttpRequest, viewer: Viewer, /, **names: str) -> HttpResponse:
    forum = named_forum(request, viewer, **names)
    subject, selected = forum.subject, None
    if request.method == "POST":
        form = ThreadForm(request.POST, subject=subject)
    else:
        access.require_voice(viewer, subject.group_id)
        selected = _selected(subject, request.GET)
        initial = _pointing_at(subject, selected) | {"is_question": names["kind"] == "game"}
        form = ThreadForm(
            initial={"words": request.GET.get("words", "")} | initial, subject=subject
        )
    if form.is_valid():
        typed = form.cleaned_data
        with reporting_to(form):
            thread = start_thread(
                viewer, subject, typed["text"], form.pointer, is_question=typed["is_question"]
            )
            messages.success(request, _("Posted."))
            return redirect(Links(thread.get_absolute_url(), forum.links.query).to())
    context = {
        "forum": forum,
        "kind": names["kind"],
        "form": form,
        "selected": selected,
        "private_to": subject.private_to and Group.objects.get(pk=subject.private_to),
    }
    return render(request, "discussion/new.html", context)


def _selected(subject: Subject, asked: QueryDict) -> Anchor | None:
    """What a reader selected on the page, if that is plain. If not, the form asks."""
    blocks = {str(each.block): i for i, each in enumerate(subject.paragraphs) if each.block}
    paragraph = blocks.get(asked.get("block", ""))
    with suppress(InputError):
        pointer = Pointer(paragraph, asked.get("words", ""), asked.get("before", ""))
        return anchor_for(subject, pointer)
    return None


def _pointing_at(subject: Subject, anchor: Anchor | None) -> dict[str, Any]:
    if anchor is None:
        return {}
    key = paragraph_key(anchor.paragraph, subject.paragraphs[anchor.paragraph])
    return {"paragraph": key, "words": anchor.quote, "before": anchor.around[0]}
