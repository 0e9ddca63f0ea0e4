"""One thread: reading it, replying, resolving, and making a Q&A entry of it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.discussion.answers import answer_question
from rules.actions.discussion.comments import reply
from rules.actions.discussion.threads import resolve_thread
from rules.forms.base import reporting_to
from rules.forms.discussion import AnswerForm, ReplyForm
from rules.models import Comment, Thread
from rules.models.values import QUESTIONS
from rules.queries.authoring.bench import Bench
from rules.queries.discussion.threads import answers_to, comments_for, quote_of
from rules.queries.excerpts import excerpt
from rules.views.discussion.finding import forum_of, visible_thread
from rules.views.discussion.forums import COMMENTING
from rules.views.limits import ENTRIES
from rules.views.links import Links
from rules.views.requests import viewer_of
from rules.views.rulesets import ruleset_in
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in

COMMENTS_ON_A_PAGE = 50
_TITLE_LENGTH = 80


def thread(request: HttpRequest, token: str) -> HttpResponse:
    """A reply is sent to the page that it was typed on, which is where a browser keeps it."""
    if request.method == "POST" or request.user.is_authenticated:
        return _taking_part(request, token)
    viewer = viewer_of(request)
    return _page(request, viewer, visible_thread(viewer, token), None)


@signed_in
@limited(COMMENTING)
def _taking_part(request: HttpRequest, viewer: Viewer, token: str) -> HttpResponse:
    thread = visible_thread(viewer, token)
    form = ReplyForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            comment = reply(viewer, thread, form.cleaned_data["text"])
            messages.success(request, _("Posted."))
            return redirect(place_of(request, comment))
    may_reply = access.may_add_to(viewer, thread) and access.may_speak(viewer, thread.group_id)
    return _page(request, viewer, thread, form if may_reply or form.is_bound else None)


def _page(
    request: HttpRequest, viewer: Viewer, thread: Thread, form: ReplyForm | None
) -> HttpResponse:
    forum = forum_of(request, viewer, thread)
    comments = comments_for(viewer).filter(thread=thread)
    page = Paginator(comments, COMMENTS_ON_A_PAGE).get_page(request.GET.get("page"))
    for comment in page:
        comment.thread = thread
    answers = [
        (entry, QUESTIONS.load(entry.live_revision.questions))
        for entry in (answers_to(viewer, thread) if thread.is_question else ())
        if entry.live_revision
    ]
    context = {
        "forum": forum,
        "thread": thread,
        "quote": quote_of(thread, forum.subject),
        "revision": thread.revisions.first() if thread.entry_id else None,
        "answers": answers,
        "page": page,
        "form": form,
        "may_resolve": access.may_resolve(viewer, thread),
        "may_answer": form is not None and thread.is_question and access.may_write(viewer),
    }
    return render(request, "discussion/thread.html", context)


def place_of(request: HttpRequest, comment: Comment) -> str:
    page = comment.thread.comments.filter(pk__lt=comment.pk).count() // COMMENTS_ON_A_PAGE + 1
    url = _links(request, comment.thread).to(page=str(page) if page > 1 else "")
    return f"{url}#comment-{comment.pk}"


def _links(request: HttpRequest, thread: Thread) -> Links:
    return Links(thread.get_absolute_url(), ruleset_in(request.GET).query)


@signed_in
def resolve(request: HttpRequest, viewer: Viewer, token: str) -> HttpResponse:
    thread = visible_thread(viewer, token)
    if request.method == "POST":
        resolve_thread(viewer, thread, is_resolved=request.POST.get("do") != "reopen")
    return redirect(_links(request, thread).to())


@signed_in
@limited(ENTRIES)
def answer(request: HttpRequest, viewer: Viewer, token: str) -> HttpResponse:
    thread = visible_thread(viewer, token)
    if not thread.is_question:
        raise PermissionDenied(_("Only a rules question can become a Q&A entry."))
    if not access.may_write(viewer):
        raise PermissionDenied(_("Only a group's owners and editors can write a Q&A entry."))
    forum = forum_of(request, viewer, thread)
    form = AnswerForm(
        posted(request),
        initial=_drafted(thread, request.GET.get("from", "")),
        bench=Bench(forum.choices),
        node=forum.node,
        is_private=bool(thread.private_to_id or forum.subject.private_to),
    )
    if form.is_valid():
        with reporting_to(form):
            reveal = form.cleaned_data.get("reveal", False)
            entry = answer_question(viewer, thread, form.written(), form.home, reveal=reveal)
            messages.success(request, _("The Q&A entry is on %s.") % entry.sheet.title)
            return redirect(_links(request, thread).to())
    context = {"form": form, "back": thread, "heading": _("Make a Q&A entry")}
    return render(request, "forms/page.html", context | {"submit": _("Add the entry")})


def _drafted(thread: Thread, chosen: str) -> dict[str, str]:
    """The opening comment asks, and the chosen one, or else the last, answers."""
    comments = thread.comments.order_by("pk").values_list("pk", "text", "hidden_at")
    opening, *replies = ((str(pk), "" if hidden else text) for pk, text, hidden in comments)
    texts = {pk: text for pk, text in replies if text}
    return {
        "question": opening[1],
        "answer": texts.get(chosen) or next(reversed(texts.values()), ""),
        "title": excerpt(opening[1], _TITLE_LENGTH),
        "rule": thread.title if thread.rule_id or thread.entry_id else "",
    }
