"""Correcting a draft. Each form leads back to the entry that it was about."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules.access import Viewer
from rules.actions.imports import drafts
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.imports import corrections as forms
from rules.forms.imports.retargeting import RetargetForm
from rules.forms.imports.settling import SettleForm
from rules.importing.corrections.values import Settle, line_of
from rules.models import SheetImport
from rules.views.imports.drafts import draft_view, page, reviewing
from rules.views.imports.rows import Row, made_so_far, roles_of, row_at, rows_of
from rules.views.writing import posted

_KINDS: tuple[type[forms.CorrectionForm | RetargetForm], ...] = (
    forms.AcceptForm,
    forms.BookForm,
    forms.DescribeForm,
    forms.LeaveOutForm,
    forms.MarkForm,
    forms.MergeForm,
    forms.PictureForm,
    forms.SplitForm,
    forms.StanceForm,
    RetargetForm,
    SettleForm,
)
_FORMS = {kind.verb: kind for kind in _KINDS}


@require_safe
@draft_view
def entry(request: HttpRequest, viewer: Viewer, draft: SheetImport, key: str) -> HttpResponse:
    at = reviewing(viewer, draft)
    row = next((row for row in rows_of(at) if row.entry and row.key == key), None)
    if row is None or row.entry is None:
        return _moved_on(request, draft)
    entries, changes = at.review.entries, row.entry.said.changes
    index, roles = entries.index(row.entry), roles_of(at)
    marking = forms.MarkForm(None, None, at, key)
    lines = [
        (n, at.source.line(n), "" if n in row.numbers else Row(at, (), role=roles.get(n, "")).label)
        for n in marking.numbers
    ]
    abouts = [f"{key}.{number}" for number in range(len(changes))]
    return page(
        request,
        at,
        "entry",
        row=row,
        previous=entries[index - 1] if index else None,
        marking=marking,
        lines=lines,
        form=RetargetForm(None, None, at, abouts[0]),
        other_changes=list(zip(abouts, changes, strict=True))[1:],
        describing=forms.DescribeForm(None, None, at, key),
        splitting=forms.SplitForm(None, None, at, key),
    )


@draft_view
def correct(
    request: HttpRequest, viewer: Viewer, draft: SheetImport, verb: str, about: str
) -> HttpResponse:
    if verb not in _FORMS:
        raise Http404
    at = reviewing(viewer, draft)
    try:
        form = _FORMS[verb](posted(request), request.FILES or None, at, about)
    except LookupError:
        return _moved_on(request, draft)
    if form.is_valid():
        with reporting_to(form):
            correction = form.correction()
            drafts.correct(viewer, draft, correction)
            messages.success(request, _("Saved to your draft."))
            if isinstance(correction, Settle):
                return redirect(f"{draft.get_absolute_url()}#gone")
            doubt = at.review.doubt(about)
            line = line_of(correction) or at.source.first_anchor(doubt.lines if doubt else ())
            return _back_to(viewer, draft, at.source.number(line), about.partition(".")[0])
    return page(request, at, "correct", form=form)


@draft_view
def undo(request: HttpRequest, viewer: Viewer, draft: SheetImport) -> HttpResponse:
    key = request.POST.get("correction")
    made = next((each for each in made_so_far(reviewing(viewer, draft)) if each.key == key), None)
    if made is None:
        return redirect(draft)
    try:
        drafts.undo(viewer, draft, made.key)
    except InputError:
        return _moved_on(request, draft)
    messages.success(request, _("Undone: %s.") % made.label.lower())
    return _back_to(viewer, draft, made.line, told="undone")


def _back_to(
    viewer: Viewer, draft: SheetImport, line: int, key: str = "", told: str = "saved"
) -> HttpResponse:
    row, url = row_at(rows_of(reviewing(viewer, draft)), line, key), draft.get_absolute_url()
    return redirect(f"{url}?at={row.key}&{told}=1#line-{row.key}" if row else url)


def _moved_on(request: HttpRequest, draft: SheetImport) -> HttpResponse:
    messages.info(request, _("That part of the draft has changed since. Here it is as it stands."))
    return redirect(draft)
