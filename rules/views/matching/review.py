"""Checking and correcting how an edition's rules were matched to the last one's."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rules.access import Viewer
from rules.forms.base import reporting_to
from rules.forms.matching import DecisionForm
from rules.models import Edition
from rules.queries.matching.cards import MOST_FOUND, Side, cards_of
from rules.queries.matching.review import Pile, Review
from rules.queries.matching.standing import edition_to_return_to, later_edition
from rules.text.rulesets import query_string
from rules.views.books.lookups import alterable_edition, links_in
from rules.views.parameters import typed_in
from rules.views.requests import wants_fragment
from rules.views.writing import posted, signed_in

PAIRS_ON_A_PAGE = 10


@signed_in
def matching(request: HttpRequest, viewer: Viewer, game: str, code: str, name: str) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    form = DecisionForm(posted(request))
    if form.is_valid():
        with reporting_to(form):
            if told := form.save(viewer, edition):
                messages.success(request, told)
            return redirect(
                edition.get_matching_url() + _place(request) + ("" if told else "#pairs")
            )
        edition = alterable_edition(viewer, game, code, name)
    context = _frame(request, edition) | {
        "form": form,
        "read_url": links_in(viewer, edition).contents,
        "may_undo": edition.is_published
        and not later_edition(edition)
        and edition_to_return_to(edition),
    }
    if review := Review.of(viewer, edition):
        pile = _pile(review, request.GET.get("show", ""), typed_in(request, "q"))
        page = Paginator(pile.pairs, PAIRS_ON_A_PAGE).get_page(request.GET.get("page"))
        context |= {
            "review": review,
            "pile": pile,
            "page": page,
            "cards": cards_of(review, list(page)),
            "unchecked": [pair.slugs for pair in page if not pair.is_checked],
        }
    return render(request, "matching/review.html", context)


@require_safe
@signed_in
def partner(request: HttpRequest, viewer: Viewer, game: str, code: str, name: str) -> HttpResponse:
    """Finding the partner of the rule `old` or `new` in the other edition."""
    edition = alterable_edition(viewer, game, code, name)
    if not (review := Review.of(viewer, edition)):
        raise Http404
    is_new = "new" in request.GET
    own, other = Side(review, is_new=is_new), Side(review, is_new=not is_new)
    if not (node := own.index.slugs.get(request.GET.get("new" if is_new else "old", ""))):
        messages.warning(request, _("That rule's match has changed. Find it again."))
        return redirect(edition.get_matching_url())
    rule, typed = own.printings([node.key])[node.key], typed_in(request, "find")
    keys = other.named(typed) if typed else other.likest(rule, MOST_FOUND)
    keys = [key for key in keys if key != node.key]
    context = _frame(request, edition) | {
        "heading": _("Find the partner of “%s”") % node.label,
        "rule": rule,
        "is_new": is_new,
        "own": own.edition,
        "other": other.edition,
        "typed": typed,
        "found": other.printings(keys[:MOST_FOUND]).values(),
        "has_more": len(keys) > MOST_FOUND,
    }
    template = "matching/_found.html" if wants_fragment(request) else "matching/partner.html"
    return render(request, template, context)


def _frame(request: HttpRequest, edition: Edition) -> dict[str, Any]:
    return {
        "game": edition.book.game,
        "edition": edition,
        "heading": _("%(book)s, edition %(label)s")
        % {"book": edition.book, "label": edition.label},
        "kept": _kept(request),
        "here": edition.get_matching_url() + _place(request),
    }


def _pile(review: Review, name: str, typed: str) -> Pile:
    """With none named, the first that has anything left to check."""
    if typed:
        return Pile("", _("Found"), review.named(typed))
    named = (pile for pile in review.piles if pile.name == name)
    unfinished = (pile for pile in review.piles if pile.left)
    return next(iter([*named, *unfinished, *review.piles]), Pile("", "", []))


def _kept(request: HttpRequest) -> dict[str, str]:
    """Where they are in the review, to come back to after each decision."""
    return {name: value for name in ("show", "q", "page") if (value := typed_in(request, name))}


def _place(request: HttpRequest) -> str:
    return f"?{query}" if (query := query_string(_kept(request))) else ""
