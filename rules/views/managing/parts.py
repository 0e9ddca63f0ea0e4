"""The page that manages a sheet, and those of its sections, mods and entries."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.sheets.arranging import move, nudge
from rules.actions.sheets.part_editing import save_mod, save_section, set_entry
from rules.errors import InputError
from rules.forms.base import reporting_to
from rules.forms.sheet_parts import EntrySettingsForm, ModForm, MoveForm, SectionForm
from rules.models import Sheet
from rules.models.sheets import Relation
from rules.queries.authoring.deleted import deleted_things
from rules.queries.authoring.relatives import relatives
from rules.queries.authoring.sheet_outline import Outline, title_of
from rules.views.lookups import editable_entry, editable_sheet
from rules.views.managing.pages import form_page, manage_url, row_or_404
from rules.views.writing import posted, signed_in


@signed_in
def manage(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    if request.method == "POST":
        return _nudge(request, viewer, sheet)
    deleted = deleted_things(viewer, sheet.game)
    undo = next((thing for thing in deleted if thing.slug == request.GET.get("undo")), None)
    needs = sheet.dependencies.filter(relation=Relation.REQUIRES)
    unmet = needs.exclude(target__slug__in=relatives(sheet))
    context = {
        "sheet": sheet,
        "outline": Outline(sheet),
        "moved": {way: request.GET.get(way) for way in ("up", "down")},
        "stranded": set(unmet.values_list("source__slug", flat=True)),
        "has_deleted": bool(deleted),
        "undo": undo,
        "undo_title": undo and title_of(undo),
    }
    return render(request, "sheets/manage.html", context)


def _nudge(request: HttpRequest, viewer: Viewer, sheet: Sheet) -> HttpResponse:
    way = "up" if "up" in request.POST else "down"
    slug = request.POST.get(way, "")
    try:
        nudge(viewer, sheet, slug, up=way == "up")
    except InputError as error:
        messages.error(request, str(error))
        return redirect(manage_url(sheet))
    return redirect(manage_url(sheet, **{way: slug}))


@signed_in
def move_to(request: HttpRequest, viewer: Viewer, game: str, slug: str, part: str) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    outline = Outline(sheet)
    row = row_or_404(outline, part)
    form = MoveForm(posted(request), outline, row)
    if form.is_valid():
        with reporting_to(form):
            move(viewer, sheet, part, form.spot())
            messages.success(request, _("Moved."))
            return redirect(manage_url(sheet, up=part))
    context = {"heading": _("Move “%s”") % row.title, "submit": _("Move it")}
    shared = {"sheet": sheet, "form": form, "back_url": manage_url(sheet)}
    return render(request, "sheets/form.html", shared | context)


@signed_in
def section(
    request: HttpRequest, viewer: Viewer, game: str, slug: str, part: str = ""
) -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    found = get_object_or_404(sheet.sections, slug=part, deleted_at=None) if part else None
    form = SectionForm(posted(request), found)
    return form_page(
        request,
        sheet,
        form,
        lambda: save_section(viewer, sheet, form.draft(), found),
        heading=found.title if found else _("Add a section"),
        intro=_("A section is a heading over some of the entries."),
    )


@signed_in
def mod(request: HttpRequest, viewer: Viewer, game: str, slug: str, part: str = "") -> HttpResponse:
    sheet = editable_sheet(viewer, game, slug)
    found = get_object_or_404(sheet.mods, slug=part, deleted_at=None) if part else None
    form = ModForm(posted(request), Outline(sheet), found)
    return form_page(
        request,
        sheet,
        form,
        lambda: save_mod(viewer, sheet, form.settings(), found),
        heading=found.title if found else _("Add a mod"),
        intro=_("A mod is an optional bundle of entries, such as a variant."),
    )


@signed_in
def entry_settings(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    form = EntrySettingsForm(posted(request), entry)
    return form_page(
        request,
        entry.sheet,
        form,
        lambda: set_entry(viewer, entry, form.settings()),
        "sheets/entry_settings.html",
        heading=title_of(entry),
        entry=entry,
    )
