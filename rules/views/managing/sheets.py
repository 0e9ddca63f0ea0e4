"""Starting a sheet, and what concerns the whole of one."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.sheets.adopting import adopt_sheet
from rules.actions.sheets.sheet_editing import edit_sheet, set_privacy, start_sheet
from rules.forms.base import reporting_to
from rules.forms.sheets import NewSheetForm, SheetForm, SourceForm
from rules.importing.sheets import write_sheet
from rules.queries.sheet_export import export_sheet
from rules.queries.wordings import draft_wording
from rules.text.entries import Status
from rules.views.limits import STARTING
from rules.views.lookups import editable_sheet, visible_sheet
from rules.views.managing.pages import form_page, manage_url
from rules.views.rulesets import game_or_404
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in


@signed_in
@limited(STARTING)
def new(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    found = game_or_404(game)
    form = NewSheetForm(posted(request), viewer, found)
    if form.is_valid():
        with reporting_to(form):
            private = form.cleaned_data["private"]
            sheet = start_sheet(viewer, found, form.owner(), form.details(), private=private)
            messages.success(request, _("Your sheet is ready for its first entry."))
            return redirect(manage_url(sheet))
    context = {
        "heading": _("Start a sheet"),
        "intro": _("A sheet holds your changes to the rules. Players switch it on to see them."),
        "submit": _("Start the sheet"),
    }
    return render(request, "forms/page.html", context | {"form": form, "back": found})


@signed_in
def details(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    form = SheetForm(posted(request), sheet)
    return form_page(
        request,
        sheet,
        form,
        lambda: edit_sheet(viewer, sheet, form.details()),
        heading=_("Title and details"),
    )


@signed_in
def privacy(
    request: HttpRequest, viewer: Viewer, game: str, slug: str, *, private: bool
) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    kept = (
        sheet.entries.filter(deleted_at=None).select_related("live_revision").order_by("position")
    )
    shown = kept.exclude(status=Status.DRAFT).prefetch_related("live_revision__changes")
    wordings = [draft_wording(entry.live_revision) for entry in shown if entry.live_revision]
    return form_page(
        request,
        sheet,
        forms.Form(posted(request)),
        lambda: set_privacy(viewer, sheet, private=private),
        "sheets/go_private.html" if private else "sheets/go_public.html",
        heading=_("Make this sheet private") if private else _("Make this sheet public"),
        submit=_("Make it private") if private else _("Make it public"),
        entry_count=len(wordings),
        draft_count=kept.count() - len(wordings),
        quoting=[each.title for each in wordings if any(c.instruction.old for c in each.changes)],
    )


@signed_in
def adopt(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = visible_sheet(viewer, game, slug)
    access.require_curator(viewer, sheet.game)
    form = SourceForm(posted(request), initial={"source": sheet.source})
    intro = _(
        "Check them against the original first. They will be official and yours to edit, and will "
        "apply for everyone who reads this game. Links stay the same, and %s keeps the credit."
    )
    return form_page(
        request,
        sheet,
        form,
        lambda: adopt_sheet(viewer, sheet, form.cleaned_data["source"]),
        heading=_("Adopt these errata"),
        intro=intro % sheet.group if sheet.is_entered else "",
        submit=_("Make them official"),
        back_url=sheet.get_absolute_url(),
    )


@require_safe
@signed_in
def download(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    draft = export_sheet(viewer, game, slug)
    if draft is None:
        raise Http404
    name = content_disposition_header(as_attachment=True, filename=f"{sheet.slug}.md")
    headers = {"Content-Type": "text/markdown; charset=utf-8", "Content-Disposition": name}
    return HttpResponse(write_sheet(draft), headers=headers)
