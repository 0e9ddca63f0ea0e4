"""Starting an edition with no file, altering its terms, and removing it."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, RestrictedError
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.shelf import Shelf
from rules.actions.books.storing import free_label
from rules.actions.matching.releasing import choose_default
from rules.actions.matching.unlinking import close_gap, keep_threads, leave_no_trace
from rules.actions.takedowns.refusing import refuse_if_down
from rules.errors import InputError
from rules.importing.drafts import DraftBook
from rules.models import Book, Edition, Group, PrintedRule
from rules.queries.takedowns.finding import takedown_of


@dataclass(frozen=True, slots=True)
class Terms:
    """Who may read an edition: the group in `private_to`, or else anyone, under its licence."""

    private_to: Group | None
    licence: str = ""
    label: str = ""
    language: str = ""


@transaction.atomic
def start_edition(actor: Viewer, book: Book, terms: Terms) -> Edition:
    """The partial edition that these readers' typed rules go into, made if there is none."""
    book.game.raise_counter()
    group = terms.private_to
    edition = Edition(book=book, private_to=group, licence=terms.licence, is_partial=True)
    access.require_edition_owner(actor, edition)
    own = book.editions.filter(private_to=group).order_by("pk")
    refuse_if_down(book, *own)
    if own.filter(is_partial=False).exists():
        raise InputError(_("This book's text is already on file. Add the rule to that instead."))
    if started := own.last():
        return started
    check_licence(terms.licence, is_public=group is None)
    edition.label = free_label(book, group, DraftBook((), edition="typed"))
    edition.save()
    if group is None:
        book.default_edition = edition
        book.save(update_fields=["default_edition"])
    elif (public := book.default_edition) and public.is_partial and not takedown_of(public):
        _copy_rules(public, edition)
    return edition


def _copy_rules(public: Edition, private: Edition) -> None:
    """Members read their own edition in place of the public one, and mustn't lose by it."""
    rules = list(public.printed_rules.all())
    for rule in rules:
        rule.pk, rule.edition = None, private
    PrintedRule.objects.bulk_create(rules)


@transaction.atomic
def alter_edition(actor: Viewer, edition: Edition, licence: str, *, is_partial: bool) -> None:
    edition.book.game.raise_counter()
    access.require_edition_owner(actor, edition)
    check_licence(licence, is_public=edition.private_to is None)
    edition.licence, edition.is_partial = licence, is_partial
    edition.save(update_fields=["licence", "is_partial"])
    bind_again(edition, None)


@transaction.atomic
def remove_edition(actor: Viewer, edition: Edition) -> None:
    """Its readers go back to the edition before it, or to cited changes. Packets keep theirs."""
    book = edition.book
    book.game.raise_counter()
    access.require_edition_owner(actor, edition)
    close_gap(edition)
    try:
        if edition.is_waiting:
            leave_no_trace(edition)
        keep_threads(edition)
        edition.delete()
    except RestrictedError:
        message = _("An entry is marked as now official in this edition. Change its status first.")
        raise InputError(message) from None
    book.refresh_from_db()
    choose_default(book)
    bind_changes(Shelf(book.game))


def check_licence(licence: str, *, is_public: bool) -> None:
    if is_public and not licence:
        raise InputError(_("Say what licence or permission lets this book be public."))


def bind_again(edition: Edition, rule_id: int | None) -> None:
    """The changes to this rule, and those that had found no place and now may."""
    placeless = Q(change__instruction__adds="rule", beside=None)
    stale = edition.bindings.filter(Q(rule=rule_id) | ~Q(reason="") | placeless)
    former = dict(stale.exclude(rule=None).values_list("change", "rule"))
    stale.delete()
    bind_changes(Shelf(edition.book.game), former=former)
