"""A suggestion's page, and the list of a sheet's suggestions."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.entries.entry_editing import rehearsal
from rules.actions.suggestions import answering, sending
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.suggestions import AnswerForm
from rules.models import ErrataEntry, Suggestion
from rules.queries.approvals import newest_pending
from rules.queries.suggestions import compare, visible_suggestions
from rules.text.entries import Status
from rules.text.rulesets import Ruleset
from rules.views.editor.previews import Preview, preview_of
from rules.views.lookups import visible_sheet
from rules.views.requests import wants_fragment
from rules.views.writing import signed_in

_PER_PAGE = 50
_REFUSALS = {"changes": answering.ask_for_changes, "decline": answering.decline}


@require_safe
@signed_in
def of_sheet(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = visible_sheet(viewer, game, slug)
    found = visible_suggestions(viewer).filter(sheet=sheet).order_by("-updated_at", "-pk")
    page = Paginator(found, _PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "suggestions/list.html", {"sheet": sheet, "page": page})


@signed_in
def page(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    suggestion = get_object_or_404(visible_suggestions(viewer), pk=pk)
    do, preview = request.POST.get("do", ""), None
    if do == "withdraw":
        return _withdraw(request, viewer, suggestion)
    if do:
        access.require_editor(viewer, suggestion.sheet.group)
    if do == "preview":
        preview = _preview(request, viewer, suggestion)
        if wants_fragment(request):
            return render(request, "editor/_preview.html", {"preview": preview})
    form = AnswerForm(request.POST if do else None)
    if do in _REFUSALS and form.is_valid():
        with reporting_to(form):
            _REFUSALS[do](viewer, suggestion, form.answer())
            messages.success(request, _("Your answer is sent."))
            return redirect(suggestion)
    if do == "accept" and form.is_valid():
        preview = _preview(request, viewer, suggestion)
        if not preview.warnings or request.POST.get("anyway") == preview.heeded:
            with reporting_to(form):
                entry = answering.accept(viewer, suggestion, form.answer())
                messages.success(request, _outcome(viewer, entry))
                return redirect(entry)
    # A refused action may have left its mark on the object.
    suggestion = get_object_or_404(visible_suggestions(viewer), pk=pk)
    entries = ErrataEntry.objects.filter(
        access.readable_entries(viewer), pk=suggestion.entry_id or 0
    )
    context = {
        "suggestion": suggestion,
        "sheet": suggestion.sheet,
        "entry": entries.first(),
        "comparison": compare(viewer, suggestion),
        "steps": suggestion.steps.select_related("actor").order_by("-pk"),
        "form": form,
        "preview": preview,
        "anyway": preview.heeded if preview and preview.warnings and do == "accept" else "",
        "may_answer": access.may_edit(viewer, suggestion.sheet.group_id),
        "is_theirs": suggestion.author == viewer.user,
        "is_reviewed": access.needs_approvals(viewer, suggestion.sheet.group),
    }
    return render(request, "suggestions/suggestion.html", context)


def _withdraw(request: HttpRequest, viewer: Viewer, suggestion: Suggestion) -> HttpResponse:
    try:
        sending.withdraw(viewer, suggestion)
    except InputError as error:
        messages.error(request, str(error))
    return redirect(suggestion)


def _preview(request: HttpRequest, viewer: Viewer, suggestion: Suggestion) -> Preview:
    """The rules as they stand today, with the suggestion taken."""
    if not suggestion.is_undecided:
        return Preview(hint=suggestion.get_state_display())
    proposal = sending.Proposal(answering.writing_of(suggestion), suggestion.base)
    try:
        with rehearsal():
            saved = sending.try_out(viewer, suggestion.sheet, proposal)
            return preview_of(request, saved, Ruleset())
    except InputError as error:
        return Preview(hint=str(error))


def _outcome(viewer: Viewer, entry: ErrataEntry) -> str:
    is_waiting = (
        entry.status == Status.PROPOSED or newest_pending(viewer).filter(entry=entry).exists()
    )
    if is_waiting and access.needs_approvals(viewer, entry.sheet.group):
        return _("Accepted, with credit. The entry now waits for your group to decide.")
    return _("Accepted, with credit to whoever suggested it.")
