"""Writing and correcting a book's rules."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.books.editions import alter_edition, remove_edition, start_edition
from rules.actions.books.printed_rules import correct_rule, remove_rule, write_rule
from rules.forms.base import reporting_to
from rules.forms.books.printed import (
    CorrectionForm,
    EditionForm,
    FirstRuleForm,
    NewRuleForm,
    RemovalForm,
)
from rules.models import Edition, PrintedRule
from rules.queries.books import edition_outline
from rules.views.books.lookups import alterable_edition, books_url, frame, links_in, visible_book
from rules.views.limits import STARTING
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in


@signed_in
@limited(STARTING)
def first_rule(request: HttpRequest, viewer: Viewer, game: str, code: str) -> HttpResponse:
    book = visible_book(viewer, game, code)
    form = FirstRuleForm(posted(request), viewer=viewer, game=book.game)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            actor, terms = form.acting_terms()
            row = write_rule(actor, start_edition(actor, book, terms), form.printing())
            return _saved(request, actor, row)
    intro = "" if form.may_publish else _("Only your group will be able to read it.")
    context = frame(book.game, _("Write a rule of “%s”") % book, _("Save"), form=form, intro=intro)
    return render(request, "books/form.html", context)


@signed_in
def new_rule(request: HttpRequest, viewer: Viewer, game: str, code: str, name: str) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    index = edition_outline(edition)
    form = NewRuleForm(posted(request), index=index, beside=request.GET.get("after", ""))
    if form.is_valid():
        with reporting_to(form):
            row = write_rule(viewer, edition, form.printing(), *form.place())
            return _saved(request, viewer, row)
    heading = _("Write a rule of “%s”") % edition.book
    context = frame(edition.book.game, heading, _("Save"), form=form, intro=_readers(edition))
    return render(request, "books/form.html", context)


@signed_in
def correction(
    request: HttpRequest, viewer: Viewer, game: str, code: str, name: str, slug: str
) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    row = get_object_or_404(edition.printed_rules, rule__slug=slug)
    form, heading = CorrectionForm(posted(request), row=row), _("Correct “%s”") % row
    if form.is_valid():
        with reporting_to(form):
            correct_rule(viewer, row, form.printing())
            return _saved(request, viewer, row)
    context = frame(
        edition.book.game,
        heading,
        _("Save"),
        form=form,
        intro=_(
            "Make it say what the book prints. To play it differently, change the rule instead. "
            "Published events keep their wording."
        ),
        cancel=links_in(viewer, edition).rule(slug),
    )
    return render(request, "books/correction.html", context)


@signed_in
def rule_removal(
    request: HttpRequest, viewer: Viewer, game: str, code: str, name: str, slug: str
) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    row = get_object_or_404(edition.printed_rules, rule__slug=slug)
    form, book = RemovalForm(posted(request)), edition.book
    if form.is_valid():
        with reporting_to(form):
            remove_rule(viewer, row)
            messages.success(request, _("“%s” has been removed.") % row)
            return redirect(book.game)
    context = frame(
        book.game,
        _("Remove “%(rule)s” from “%(book)s”") % {"rule": row, "book": book},
        _("Remove the rule"),
        form=form,
        intro=_(
            "This is for a rule that the book doesn't print. To play without one, delete it on "
            "your sheet instead. Rules under it stay, changes to it stay, and published events "
            "keep their wording."
        ),
        cancel=links_in(viewer, edition).rule(slug),
    )
    return render(request, "books/form.html", context)


@signed_in
def edition_settings(
    request: HttpRequest, viewer: Viewer, game: str, code: str, name: str
) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    form, book = EditionForm(posted(request), edition=edition), edition.book
    if form.is_valid():
        with reporting_to(form):
            told = form.cleaned_data
            alter_edition(viewer, edition, told["licence"], is_partial=not told["is_whole"])
            messages.success(request, _("Saved."))
            return redirect(books_url(book.game))
    heading = _("The text of “%s”") % book
    context = frame(book.game, heading, _("Save"), form=form, intro=_readers(edition))
    return render(request, "books/edition.html", context | {"edition": edition})


@signed_in
def removal(request: HttpRequest, viewer: Viewer, game: str, code: str, name: str) -> HttpResponse:
    edition = alterable_edition(viewer, game, code, name)
    form, book = RemovalForm(posted(request)), edition.book
    if form.is_valid():
        with reporting_to(form):
            remove_edition(viewer, edition)
            messages.success(request, _("The text has been removed."))
            return redirect(books_url(book.game))
    heading = _("Remove edition %(label)s of “%(book)s”") % {"label": edition.label, "book": book}
    intro = _("The book stays listed, changes to it stay, and published events keep their wording.")
    if edition.is_waiting:
        intro = _("Its readers never saw it. Your review of its matching goes with it.")
    context = frame(book.game, heading, _("Remove the text"), form=form, intro=intro)
    return render(request, "books/form.html", context)


def _readers(edition: Edition) -> str:
    if edition.is_waiting:
        return _("Only its editors can read this text, until it is published.")
    group = edition.private_to
    return _("Only %s can read this text.") % group if group else _("Anyone can read this text.")


def _saved(request: HttpRequest, actor: Viewer, row: PrintedRule) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(links_in(actor, row.edition).rule(row.rule.slug))
