"""The ways into the editor for a suggester: from a sheet, an entry, or their own suggestion."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules import access
from rules.access import Viewer
from rules.actions.suggestions.sending import revise, suggest
from rules.forms.editor.seeds import fresh_seeds
from rules.models import EntryRevision, ErrataEntry, Sheet
from rules.queries.authoring.bench import Bench
from rules.queries.history import visible_revisions
from rules.queries.suggestions import (
    compare,
    suggester_for,
    suggesters_bench,
    visible_suggestions,
)
from rules.text.rulesets import query_string
from rules.views.editor.pages import GAME_TASKS, RULE_TASKS, found_rules
from rules.views.lookups import visible_entry, visible_sheet
from rules.views.pages import Tab
from rules.views.suggestions.workflow import Draft
from rules.views.writing import posted, signed_in


@signed_in
def new_entry(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    sheet = visible_sheet(viewer, game, slug)
    _require_welcome(viewer, sheet)
    bench, name, asked = _bench(viewer, sheet), request.GET.get("rule"), request.GET.get("do", "")
    node = bench.contents.find(name) if name else None
    tasks = RULE_TASKS if node else GAME_TASKS
    task, to = asked if asked in tasks else "text", partial(_here, request)
    context: dict[str, Any] = {
        "heading": _("Suggest a change to %s") % node.name if node else _("Suggest a rule"),
        "back": sheet.get_absolute_url(),
        "tabs": [
            Tab(
                str(label),
                to(rule=node.slug if node else "", do="" if each == "text" else each),
                each == task,
            )
            for each, label in tasks.items()
        ],
        "is_asking": task == "question",
    }
    if bench.has_text and not (node or asked in tasks or request.method == "POST"):
        found = [
            (each, bench.contents.get(each.parent), to(rule=each.slug))
            for each in found_rules(request, bench)
        ]
        context |= {"game": sheet.game, "found": found, "short_url": to(do="text")}
        return render(request, "editor/find.html", context)
    seeds = {f"n{index}": seed for index, seed in enumerate(fresh_seeds(bench, task, node))}
    draft = Draft(bench, sheet)
    editor = draft.editor(posted(request), seeds)
    return draft.respond(request, editor, partial(suggest, viewer, sheet), context)


@signed_in
def new_wording(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = visible_entry(viewer, game, slug)
    _require_welcome(viewer, entry.sheet)
    base = _base(viewer, entry, request.POST.get("opened"))
    draft = Draft(_bench(viewer, entry.sheet, entry), entry.sheet, base)
    context = {
        "heading": _("Suggest new wording for “%s”") % base.title,
        "back": entry.get_absolute_url(),
    }
    send = partial(suggest, viewer, entry.sheet)
    return draft.respond(request, draft.editor(posted(request)), send, context)


@signed_in
def revision(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """An outdated one starts again from the entry as it reads now."""
    suggestion = get_object_or_404(visible_suggestions(viewer), pk=pk)
    access.require_suggester(viewer, suggestion)
    if not suggestion.is_undecided and request.method != "POST":
        return redirect(suggestion)
    sheet, base = suggestion.sheet, suggestion.base
    entry, comparison = base.entry if base else None, compare(viewer, suggestion)
    if entry and (request.method == "POST" or comparison.since):
        base = _base(viewer, entry, request.POST.get("opened"))
    draft = Draft(_bench(viewer, sheet, entry), sheet, base)
    if request.method == "POST" or comparison.since:
        editor = draft.editor(posted(request))
    else:
        editor = draft.editor(QueryDict(suggestion.typed))
        editor.unbind()
    context = {
        "heading": _("Revise “%s”") % suggestion.title,
        "back": suggestion.get_absolute_url(),
        "asked": suggestion.steps.filter(state=suggestion.state).order_by("pk").last(),
        "earlier_wording": comparison.suggested if comparison.since else [],
    }
    return draft.respond(request, editor, partial(revise, viewer, suggestion), context)


@require_safe
@signed_in
def rule_names(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    """As the editor's own, but never from a book that only the suggester has."""
    bench = _bench(viewer, visible_sheet(viewer, game, slug))
    names = map(bench.full_name, found_rules(request, bench))
    return render(request, "editor/_names.html", {"names": names})


def _require_welcome(viewer: Viewer, sheet: Sheet) -> None:
    access.require_open_sheet(sheet)
    access.require_voice(viewer, sheet.group_id)


def _bench(viewer: Viewer, sheet: Sheet, entry: ErrataEntry | None = None) -> Bench:
    return suggesters_bench(suggester_for(viewer, sheet), sheet, entry)


def _base(viewer: Viewer, entry: ErrataEntry, number: str | None) -> EntryRevision:
    """The wording that their page was opened on, which may since have been superseded."""
    live = entry.live_revision
    assert live
    earlier = visible_revisions(viewer, entry).filter(number__lt=live.number) if number else ()
    return next((each for each in earlier if str(each.number) == number), live)


def _here(request: HttpRequest, **parameters: str) -> str:
    query = query_string({name: value for name, value in parameters.items() if value})
    return f"{escape_uri_path(request.path)}?{query}".removesuffix("?")
