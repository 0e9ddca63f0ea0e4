"""What changed in an edition, and where its old numbers went."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules.models import Edition
from rules.queries.books import visible_books
from rules.queries.choices import Choices
from rules.queries.comparing.editions import EditionChanges, predecessor, whole_editions
from rules.queries.comparing.folding import Alteration
from rules.queries.comparing.numbers import new_holder, number_map, search_numbers
from rules.text.matching import Fate
from rules.views.comparing.links import links_in
from rules.views.links import Links
from rules.views.parameters import typed_in
from rules.views.requests import viewer_of
from rules.views.rulesets import game_or_404, ruleset_in

_ALTERATIONS_ON_A_PAGE = 50
_NUMBERS_ON_A_PAGE = 200
_Context = dict[str, Any]


def _comparing(
    template: str,
) -> Callable[[Callable[[HttpRequest, EditionChanges], _Context]], Callable[..., HttpResponse]]:
    """A page about the editions `old` and `new`: by default, the one read and the one before."""

    def decorate(
        describe: Callable[[HttpRequest, EditionChanges], _Context],
    ) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(describe)
        def view(request: HttpRequest, game: str, code: str) -> HttpResponse:
            choices = Choices(viewer_of(request), game_or_404(game), ruleset_in(request.GET))
            book = visible_books(choices.viewer, choices.game).filter(code__iexact=code).first()
            if book is None:
                raise Http404
            editions = whole_editions(choices.viewer, book)
            old, new = _chosen(request, choices, editions)
            faults = list(_faults(request, editions))
            context: _Context = {
                "game": choices.game,
                "book": book,
                "editions": editions,
                "old": old,
                "new": new,
                "faults": faults,
                "links": Links.of(choices),
                "parameters": choices.ruleset.parameters(),
            }
            if old and new and old != new and not faults:
                changes = EditionChanges(choices.viewer, old, new)
                context |= describe(request, changes) | {
                    "changes": changes,
                    "old_links": links_in(choices, old),
                    "new_links": links_in(choices, new),
                }
            return render(request, template, context, status=404 if faults else 200)

        return view

    return decorate


def _chosen(
    request: HttpRequest, choices: Choices, editions: Sequence[Edition]
) -> tuple[Edition | None, Edition | None]:
    if len(editions) < 2:
        return None, None
    named = {edition.name: edition for edition in editions}
    old, new = (named.get(request.GET.get(side, "")) for side in ("old", "new"))
    read = {book.edition_id for book in choices.books}
    others = [edition for edition in editions if edition != old]
    chosen = new or next((edition for edition in others if edition.pk in read), others[-1])
    if before := old or predecessor(chosen, editions):
        return before, chosen
    # The first edition has nothing before it: its reader wants to know what came next.
    return (editions[1], chosen) if new else (chosen, editions[1])


def _faults(request: HttpRequest, editions: Sequence[Edition]) -> list[str]:
    known = {"", *(edition.name for edition in editions)}
    asked = {request.GET.get(side, ""): typed_in(request, side) for side in ("old", "new")}
    message = _("This book has no whole edition “%s” here.")
    return [message % shown for name, shown in asked.items() if name not in known]


@_comparing("comparing/edition.html")
def changes(request: HttpRequest, changes: EditionChanges) -> _Context:
    only = next((fate for fate in changes.counts if fate == request.GET.get("only")), None)
    only = None if only is Fate.SAME else only
    listed = [each for each in changes.alterations if only in (None, each.fate)]
    slug = request.GET.get("at", "")
    node = changes.after.slugs.get(slug) or changes.before.slugs.get(slug)
    here = _telling_of(node.key, listed) if node else None
    number = listed.index(here) // _ALTERATIONS_ON_A_PAGE + 1 if here else None
    page = Paginator(listed, _ALTERATIONS_ON_A_PAGE).get_page(request.GET.get("page", number))
    return {
        "page": page,
        "shown": changes.shown(list(page)),
        "only": only,
        "here": here,
        "unchanged": None if here or only else node,
    }


def _telling_of(key: int, alterations: Sequence[Alteration]) -> Alteration | None:
    """A reworded rule may be in a renumbered run too, which says less about it."""
    found = (each for each in alterations if each.concerns(key))
    return min(found, key=lambda each: each.fate is Fate.MOVED, default=None)


@_comparing("comparing/numbers.html")
def numbers(request: HttpRequest, changes: EditionChanges) -> _Context:
    query, rows = typed_in(request, "q"), number_map(changes)
    rows = search_numbers(rows, query) if query else [row for row in rows if not row.keeps_number]
    return {
        "query": query,
        "page": Paginator(rows, _NUMBERS_ON_A_PAGE).get_page(request.GET.get("page")),
        "holder": new_holder(changes, query),
    }
