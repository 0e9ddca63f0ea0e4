"""The pages on which a moderator gives a reason: to hide, lock, block or suspend, or to undo it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import access
from rules.access import Viewer
from rules.actions.moderation import content, people
from rules.forms.base import reporting_to
from rules.forms.moderation import ReasonForm
from rules.models import Group
from rules.models.moderation import Act, Kind
from rules.queries.moderation.subjects import Subject
from rules.views.moderation.lookups import visible_subject
from rules.views.writing import posted, signed_in

_WORDS = {
    Act.HID: (
        gettext_lazy("Hide it"),
        gettext_lazy("Only its author and the moderators will see it. You can show it again."),
    ),
    Act.SHOWED: (gettext_lazy("Show it again"), gettext_lazy("Its readers will see it again.")),
    Act.LOCKED: (
        gettext_lazy("Lock the thread"),
        gettext_lazy("It can still be read, but only moderators can reply. You can unlock it."),
    ),
    Act.UNLOCKED: (gettext_lazy("Unlock the thread"), gettext_lazy("It will take replies again.")),
    Act.BLOCKED: (
        gettext_lazy("Block them"),
        gettext_lazy(
            "They can still read this group's pages, but can't comment, suggest, review, vote or "
            "report a playtest there. They are shown your reason. You can unblock them."
        ),
    ),
    Act.UNBLOCKED: (
        gettext_lazy("Unblock them"),
        gettext_lazy("They will be able to write on this group's pages again."),
    ),
    Act.SUSPENDED: (
        gettext_lazy("Suspend the account"),
        gettext_lazy(
            "They are signed out everywhere and get no e-mail. If they try to sign in, they are "
            "shown your reason. What they wrote stays. You can reinstate them."
        ),
    ),
    Act.REINSTATED: (
        gettext_lazy("Reinstate the account"),
        gettext_lazy("They will be able to sign in again."),
    ),
}


@signed_in
def hide(request: HttpRequest, viewer: Viewer, kind: str, key: str, on: bool) -> HttpResponse:
    if kind not in (Kind.COMMENT, Kind.PLAYTEST):
        raise Http404
    subject = _moderated(viewer, kind, key)
    do = partial(content.set_hidden, viewer, subject.thing, on=on)
    return _ask(request, subject, Act.HID if on else Act.SHOWED, do, subject.url, has_tools=on)


@signed_in
def lock(request: HttpRequest, viewer: Viewer, key: str, on: bool) -> HttpResponse:
    subject = _moderated(viewer, Kind.THREAD, key)
    do = partial(content.set_locked, viewer, subject.thing, on=on)
    return _ask(request, subject, Act.LOCKED if on else Act.UNLOCKED, do, subject.url)


@signed_in
def block(request: HttpRequest, viewer: Viewer, slug: str, number: int, on: bool) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    access.require_moderator(viewer, group.pk)
    subject = visible_subject(viewer, Kind.PERSON, number)
    do = partial(people.block if on else people.unblock, viewer, group, subject.thing)
    back = reverse("group-moderation", args=[slug])
    return _ask(request, subject, Act.BLOCKED if on else Act.UNBLOCKED, do, back, group=group)


@signed_in
def suspend(request: HttpRequest, viewer: Viewer, number: int, on: bool) -> HttpResponse:
    access.require_administrator(viewer)
    subject = visible_subject(viewer, Kind.PERSON, number)
    do = partial(people.suspend if on else people.reinstate, viewer, subject.thing)
    act = Act.SUSPENDED if on else Act.REINSTATED
    return _ask(request, subject, act, do, reverse("site-moderation"))


def _moderated(viewer: Viewer, kind: str, key: str) -> Subject:
    subject = visible_subject(viewer, kind, key)
    access.require_moderator(viewer, subject.group_id)
    return subject


def _ask(
    request: HttpRequest,
    subject: Subject,
    act: Act,
    do: Callable[[str], None],
    back: str,
    **context: Any,
) -> HttpResponse:
    form = ReasonForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            do(form.cleaned_data["reason"])
            messages.success(request, _("%s. It is in the moderation log.") % act.label)
            return redirect(back)
    heading, intro = _WORDS[act]
    context |= {"form": form, "subject": subject, "heading": heading, "intro": intro, "back": back}
    return render(request, "moderation/act.html", context)
