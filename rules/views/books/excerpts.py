"""Typing in the printed paragraph that a cited-only change replaces."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.books.typing_in import type_in
from rules.forms.base import reporting_to
from rules.forms.books.printed import ExcerptForm
from rules.models import Change, ErrataEntry, PrintedRule
from rules.queries.books import changes_wanting_text
from rules.queries.choices import Choices
from rules.queries.editions import ruleset_in_edition
from rules.queries.games import as_if_on
from rules.queries.landing import Landed
from rules.text.authoring.partial import place_to_type
from rules.text.changes import Instruction, Unit
from rules.text.rulesets import Ruleset
from rules.text.wording import describe_step
from rules.views.books.lookups import frame
from rules.views.limits import ENTRIES
from rules.views.links import Links
from rules.views.lookups import visible_entry
from rules.views.throttling import limited
from rules.views.writing import posted, signed_in


@signed_in
@limited(ENTRIES)
def change_printed(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    entry = visible_entry(viewer, game, slug)
    wanting = _wanting(viewer, entry)
    context = frame(
        entry.sheet.game,
        _("Type in the printed text"),
        _("Show the difference"),
        cancel=entry.get_absolute_url(),
    )
    asked = request.GET.get("change")
    chosen = [each for each in wanting if asked in (None, str(each[0].pk))]
    if len(chosen) != 1:
        return render(request, "books/which_change.html", context | {"wanting": wanting})
    change, landed = chosen[0]
    form = ExcerptForm(posted(request), viewer=viewer, change=change)
    form.fields["text"].help_text = _what_to_type(landed.change.instruction)
    if form.is_valid():
        with reporting_to(form), transaction.atomic():
            actor, group = form.acting_group()
            row = type_in(actor, group, change, form.chosen_book(), form.excerpt(landed.node.title))
            messages.success(request, _("Saved. Only %s can see the printed words.") % group)
            return redirect(_diff_url(actor, entry, row))
    return render(request, "books/excerpt.html", context | {"form": form, "landed": landed})


def _wanting(viewer: Viewer, entry: ErrataEntry) -> list[tuple[Change, Landed]]:
    game = entry.sheet.game
    choices = Choices(viewer, game, Ruleset()).with_sheet(entry.sheet.slug)
    landed = {each.change.key: each for each in choices.entries[entry.slug].changes}
    changes = changes_wanting_text(viewer, game, entry.live_revision_id)
    return [(change, landed[change.pk]) for change in changes]


def _what_to_type(instruction: Instruction) -> str:
    step = instruction.address[0] if instruction.address else None
    ordinal, is_last = place_to_type(instruction)
    if step and step.index and step.unit is not Unit.WORDS and not step.name:
        if step.unit is Unit.PARAGRAPH:
            return _("Type all of %s, as your book has it.") % describe_step(step)
        if ordinal is None:
            return _("Type from %s to the end of the rule.") % describe_step(step)
        return _("Type the rule from its start, up to and including %s.") % describe_step(step)
    if ordinal:
        return _("Type the whole rule.") if is_last else _("Type the rule's first paragraph.")
    if is_last:
        return _("Type the paragraph, list or table that ends the rule.")
    return _("Type the paragraph, list or table that the change is about.")


def _diff_url(actor: Viewer, entry: ErrataEntry, row: PrintedRule) -> str:
    choices = Choices(actor, row.edition.book.game, ruleset_in_edition(row.edition))
    choices = as_if_on(choices.with_sheet(entry.sheet.slug), entry.slug)
    return Links.of(choices).rule(row.rule.slug, "changes")
