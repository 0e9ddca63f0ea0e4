"""The ways into the editor: from a rule, from a game or sheet, and from an entry."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from rules.access import Viewer
from rules.actions.entries.entry_editing import Saved, create_entry, edit_entry
from rules.actions.entries.statuses import must_wait
from rules.forms.editor.details import EditForm, NewEntryForm
from rules.forms.editor.editor import Editor
from rules.forms.editor.seeds import fresh_seeds, stored_seeds
from rules.models import EntryRevision, ErrataEntry, Game, Sheet
from rules.queries.authoring.bench import Bench
from rules.queries.authoring.sheets import writable_sheets
from rules.queries.choices import Choices
from rules.queries.games import find_rule
from rules.queries.history import pending_revisions, visible_revisions
from rules.queries.search.searching import search
from rules.queries.suggestions import open_sheets
from rules.queries.triage.reports import sheet_report
from rules.queries.values import EntryInfo
from rules.queries.verdicts import ChangeVerdict
from rules.queries.wordings import draft_wording
from rules.text.contents import Node
from rules.text.entries import Status
from rules.text.rulesets import query_string
from rules.views.editor.workflow import Workflow
from rules.views.links import Links
from rules.views.lookups import editable_entry, editable_sheet
from rules.views.pages import Tab
from rules.views.parameters import typed_in
from rules.views.requests import way_back
from rules.views.rulesets import game_or_404, ruleset_in
from rules.views.triage.sheets import asked_edition
from rules.views.writing import posted, signed_in

RULE_TASKS = {
    "text": gettext_lazy("Edit"),
    "note": gettext_lazy("Note"),
    "question": gettext_lazy("Q&A"),
    "new": gettext_lazy("New rule"),
    "delete": gettext_lazy("Delete"),
}
GAME_TASKS = {
    "text": gettext_lazy("Change a rule"),
    "new": gettext_lazy("New rule"),
    "question": gettext_lazy("Q&A"),
}
_MOST_FOUND = 12


@signed_in
def change_rule(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    bench = _bench(request, viewer, game_or_404(game))
    node = find_rule(bench.reading, slug)
    if node is None:
        raise Http404
    links, task = Links.of(bench.choices), request.GET.get("do", "")
    if not isinstance(node, Node):
        return redirect(links.rule(slug))
    task = task if task in RULE_TASKS else "text"
    tab = partial(links.to, f"rules/{node.slug}/change/", sheet=request.GET.get("sheet", ""))
    context = {
        "heading": node.name,
        "back": links.rule(node.slug),
        "tabs": [Tab(str(name), tab(do=each), each == task) for each, name in RULE_TASKS.items()],
        "open_sheets": partial(_open_sheets, bench, node),
        "earlier": _earlier_entries(viewer, bench, node),
    }
    return _write(request, viewer, bench, task, node, context)


@signed_in
def new_entry(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    bench = _bench(request, viewer, game_or_404(game))
    links, asked = Links.of(bench.choices), request.GET.get("do", "")
    sheet = _asked_sheet(request, viewer, bench)
    task, slug = asked if asked in GAME_TASKS else "text", sheet.slug if sheet else ""
    tab = partial(links.to, "write/", sheet=slug)
    context: dict[str, Any] = {
        "heading": _("Write a house rule") if not sheet else _("Add to %s") % sheet.title,
        "back": links.sheet(slug) if sheet else links.contents,
        "tabs": [
            Tab(str(name), tab(do="" if each == "text" else each), each == task)
            for each, name in GAME_TASKS.items()
        ],
    }
    if asked in GAME_TASKS or not bench.has_text or request.method == "POST":
        return _write(request, viewer, bench, task, None, context)
    context |= {
        "game": bench.reading.game,
        "fields": bench.choices.ruleset.parameters() | ({"sheet": slug} if slug else {}),
        "found": [
            (
                node,
                bench.contents.get(node.parent),
                links.to(f"rules/{node.slug}/change/", sheet=slug),
            )
            for node in found_rules(request, bench)
        ],
        "short_url": tab(do="text"),
    }
    return render(request, "editor/find.html", context)


@signed_in
def edit(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = editable_entry(viewer, game, slug)
    bench = _bench(request, viewer, entry.sheet.game, entry)
    newest = entry.revisions.latest("number")
    opened = _opened(viewer, entry, request.POST.get("opened") or request.GET.get("revision"))
    reviewed = _under_review(request, viewer, entry)
    editor = _editor_of(bench, entry, opened, newest, posted(request), reviewed)

    def store(is_rehearsal: bool) -> Saved:
        writing = editor.writing(is_errata=entry.sheet.is_errata)
        typed = editor.details.cleaned_data
        seen, pending = typed.get("seen", 0), typed.get("pending", False)
        return edit_entry(
            viewer, opened, writing, seen=seen, pending=pending, is_rehearsal=is_rehearsal
        )

    def compare() -> None:
        latest = entry.revisions.latest("number")
        theirs, ours = _editor_of(bench, entry, latest, latest, None).texts(), editor.texts()
        pairs = ((label, theirs.get(label, ""), ours.get(label, "")) for label in theirs | ours)
        editor.details.conflicts = [each for each in pairs if each[1] != each[2]]
        editor.details.data = {**request.POST.dict(), "seen": latest.number}

    context = {
        "heading": _("Edit “%s”") % opened.title,
        "back": way_back(request.GET) or entry.get_absolute_url(),
        "entry": entry,
        "opened": opened,
        "must_wait": must_wait(viewer, entry),
        "may_wait": entry.status == Status.ACCEPTED or opened != entry.live_revision,
    }
    return Workflow(request, editor, store, context, compare).respond()


@require_safe
@signed_in
def rule_names(request: HttpRequest, viewer: Viewer, game: str) -> HttpResponse:
    """Suggestions for a field that takes a rule's name."""
    bench = _bench(request, viewer, game_or_404(game))
    names = map(bench.full_name, found_rules(request, bench))
    return render(request, "editor/_names.html", {"names": names})


def _write(
    request: HttpRequest,
    viewer: Viewer,
    bench: Bench,
    task: str,
    node: Node | None,
    context: dict[str, Any],
) -> HttpResponse:
    game = bench.reading.game
    sheets = writable_sheets(viewer, game)
    reading = [s for slug in bench.choices.ruleset.sheets for s in sheets if s.slug == slug]
    obvious = _asked_sheet(request, viewer, bench) or next(reversed(reading), None)
    initial = {"sheet": obvious.slug} if obvious else {}
    make_details = partial(NewEntryForm, viewer=viewer, sheets=sheets, initial=initial)
    seeds = {f"n{index}": seed for index, seed in enumerate(fresh_seeds(bench, task, node))}
    editor = Editor(bench, make_details, seeds, posted(request))

    def store(_is_rehearsal: bool) -> Saved:
        assert isinstance(editor.details, NewEntryForm)
        editor.details.is_valid()
        home = editor.details.home()
        writing = editor.writing(is_errata=bool(home.sheet and home.sheet.is_errata))
        # Saving moves a game's counter, and the bench must go on reading by the one that it has.
        return create_entry(viewer, Game.objects.get(pk=game.pk), writing, home)

    return Workflow(request, editor, store, context | {"is_asking": task == "question"}).respond()


def _opened(viewer: Viewer, entry: ErrataEntry, number: str | None) -> EntryRevision:
    """The revision asked for, or else the newest that is pending, or else the live one."""
    asked = (each for each in visible_revisions(viewer, entry) if str(each.number) == number)
    pending = pending_revisions(viewer).filter(entry=entry).order_by("number")
    revision = (number and next(asked, None)) or pending.last() or entry.live_revision
    assert revision
    return revision


def _under_review(request: HttpRequest, viewer: Viewer, entry: ErrataEntry) -> list[ChangeVerdict]:
    """Only from a report: mending a title elsewhere mustn't settle a verdict on the way."""
    if "review" not in request.GET:
        return []
    report = sheet_report(viewer, entry.sheet, asked_edition(request, viewer, entry.sheet.game))
    return [c for each in report.open if each.entry.id == entry.pk for c in each.open_changes]


def _editor_of(
    bench: Bench,
    entry: ErrataEntry,
    opened: EntryRevision,
    newest: EntryRevision,
    data: QueryDict | None,
    under_review: Sequence[ChangeVerdict] = (),
) -> Editor:
    initial = {
        "title": opened.title,
        "kind": opened.kind,
        "rationale": opened.rationale,
        "opened": opened.number,
        "seen": newest.number,
        "pending": opened != entry.live_revision,
    }
    seeds = stored_seeds(bench, opened, under_review)
    return Editor(bench, partial(EditForm, initial=initial), seeds, data, draft_wording(opened))


def _bench(
    request: HttpRequest, viewer: Viewer, game: Game, entry: ErrataEntry | None = None
) -> Bench:
    return Bench(Choices(viewer, game, ruleset_in(request.GET)), entry)


def _asked_sheet(request: HttpRequest, viewer: Viewer, bench: Bench) -> Sheet | None:
    slug = "".join(filter(str.isprintable, request.GET.get("sheet", "")))
    return editable_sheet(viewer, bench.reading.game.slug, slug) if slug else None


def found_rules(request: HttpRequest, bench: Bench) -> list[Node]:
    query = typed_in(request, "q")
    return [hit.node for hit in search(bench.reading, query, limit=_MOST_FOUND).hits]


def _open_sheets(bench: Bench, node: Node) -> list[tuple[Sheet, str]]:
    """Each with the link that suggests a change to this rule, if its editors have the rule too."""
    book = bench.reading.book(node.book)
    query = query_string({} if book and book.is_private else {"rule": node.slug})
    return [
        (sheet, f"{reverse('sheet-suggest', args=[bench.reading.game.slug, sheet.slug])}?{query}")
        for sheet in open_sheets(bench.choices)
    ]


def _earlier_entries(viewer: Viewer, bench: Bench, node: Node) -> list[EntryInfo]:
    """The author's entries on this rule, which they may have meant to edit."""
    choices = bench.choices
    ours = [choices.catalogue.sheets[s.slug] for s in writable_sheets(viewer, choices.game)]
    return [
        entry.info
        for content in choices.contents_of(*ours)
        for entry in content.entries
        if not entry.switch.is_retired and any(each.key == node.key for each in entry.changes)
    ]
