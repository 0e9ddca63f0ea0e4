"""One comment: finding it, its history, and its author's edits."""

from itertools import pairwise

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.discussion.comments import delete_comment, edit_comment
from rules.forms.base import reporting_to
from rules.forms.discussion import EditForm
from rules.models import Comment
from rules.text.diff import diff_texts
from rules.text.markup import render_diff
from rules.views.discussion.finding import visible_thread
from rules.views.discussion.forums import COMMENTING
from rules.views.discussion.threads import place_of
from rules.views.requests import viewer_of
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in

_EDITS_SHOWN = 50


def _comment(viewer: Viewer, token: str, number: int) -> Comment:
    return get_object_or_404(visible_thread(viewer, token).comments, pk=number)


@require_safe
def comment(request: HttpRequest, token: str, number: int) -> HttpResponse:
    return redirect(place_of(request, _comment(viewer_of(request), token, number)))


@require_safe
def history(request: HttpRequest, token: str, number: int) -> HttpResponse:
    viewer = viewer_of(request)
    legible = visible_thread(viewer, token).comments.filter(access.legible_comments(viewer))
    comment = get_object_or_404(legible, pk=number)
    earlier = comment.earlier.order_by("-pk").values_list("text", "written_at")[:_EDITS_SHOWN]
    wordings = [(comment.text, comment.edited_at or comment.created_at), *earlier]
    edits = [
        (when, mark_safe("".join(render_diff(diff_texts(old, new)))))
        for (new, when), (old, _before) in pairwise(wordings)
    ]
    context = {"comment": comment, "edits": edits, "oldest": wordings[-1]}
    return render(request, "discussion/history.html", context)


@signed_in
@limited(COMMENTING)
def edit(request: HttpRequest, viewer: Viewer, token: str, number: int) -> HttpResponse:
    comment = _comment(viewer, token, number)
    access.require_commenter(viewer, comment)
    form = EditForm(posted(request), initial={"text": comment.text})
    if form.is_valid():
        with reporting_to(form):
            edit_comment(viewer, comment, form.cleaned_data["text"])
            messages.success(request, _("Saved."))
            return redirect(place_of(request, comment))
    context = {
        "form": form,
        "back": comment.thread,
        "heading": _("Edit your comment"),
        "intro": _("Whoever can read it can also see what it said before."),
        "submit": _("Save"),
    }
    return render(request, "forms/page.html", context)


@signed_in
def delete(request: HttpRequest, viewer: Viewer, token: str, number: int) -> HttpResponse:
    comment = _comment(viewer, token, number)
    access.require_commenter(viewer, comment)
    if request.method == "POST":
        delete_comment(viewer, comment)
        messages.success(request, _("Deleted."))
        return redirect(place_of(request, comment))
    return render(request, "discussion/delete.html", {"comment": comment})
