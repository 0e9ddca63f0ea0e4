"""A sheet's report. Whoever may read the sheet may read it; only its editors get the buttons."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.models import Edition, Game
from rules.queries.triage.reports import named_edition, sheet_report
from rules.views.lookups import visible_sheet
from rules.views.requests import viewer_of
from rules.views.triage.cases import Layout


@require_safe
def report(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    viewer = viewer_of(request)
    sheet = visible_sheet(viewer, game, slug)
    edition = asked_edition(request, viewer, sheet.game)
    found = sheet_report(viewer, sheet, edition)
    context = Layout(request, viewer, sheet.game, edition).context(found)
    context |= {"sheet": sheet, "may_decide": access.may_edit(viewer, sheet.group_id)}
    return render(request, "triage/sheet.html", context)


def asked_edition(request: HttpRequest, viewer: Viewer, game: Game) -> Edition | None:
    if not (named := request.GET.get("edition")):
        return None
    if (edition := named_edition(viewer, game, named)) is None:
        raise Http404
    return edition
