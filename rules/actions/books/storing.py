"""Storing a book's text as an edition."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.layers import UNUSABLE
from rules.actions.binding.shelf import Shelf, checked_code, names_of
from rules.actions.books.identities import identify_rules
from rules.actions.checks import checked_line
from rules.actions.games import act_as_curator
from rules.actions.matching.matcher import Inheritance, Matcher, store_matching
from rules.actions.matching.releasing import add_aliases, choose_default, tell_of_edition
from rules.actions.pictures.storing import Album
from rules.actions.search import Analyses, index_edition, printed_document
from rules.actions.takedowns.refusing import refuse_edition
from rules.errors import InputError
from rules.importing.drafts import Doubt, DraftBook, DraftRule
from rules.models import Binding, Book, Edition, ErrataEntry, Game, Group, PrintedRule
from rules.models.books import NUMBER_LENGTH
from rules.queries.matching.standing import matched_edition
from rules.text.citing.catalogue import Candidate
from rules.text.citing.names import exact_key
from rules.text.citing.slugs import SlugPool

_LABEL = re.compile(r"\w+(?:[.-]\w+)*")
_LABEL_LENGTH = 60
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})?")
_LINK = re.compile(r"\]\(#rule-(\d{1,9})\)")


@dataclass(frozen=True, slots=True)
class ImportedBook:
    """`rules` is a count. `is_new` is false when the very same edition was already there."""

    edition: Edition
    rules: int
    doubts: tuple[Doubt, ...]
    is_new: bool = True


@transaction.atomic
def import_book(
    actor: Viewer,
    game: Game,
    draft: DraftBook,
    *,
    code: str,
    title: str = "",
    edition: str = "",
    language: str = "",
    group: Group | None = None,
    private: bool = False,
    progress: Callable[[str], None] | None = None,
    analyses: Analyses | None = None,
    matcher: Matcher | None = None,
    for_review: bool = False,
) -> ImportedBook:
    """Add an edition, which becomes the default for those who may see it.

    With `for_review`, one that has been matched to an earlier edition waits for `publish_edition`.
    """
    game.raise_counter()
    _authorise(actor, game, group, private)
    _check_rules(draft)
    report = progress or (lambda message: None)
    book = _book(game, checked_code(code), title, draft, private)
    new = Edition(
        book=book,
        label=_label(edition, draft),
        private_to=group if private else None,
        language=_language(language, draft),
        licence=draft.licence,
        digest=digest_of(draft.rules),
    )
    refuse_edition(new)
    aliases = () if private else draft.aliases
    if same := _already_there(new):
        add_aliases(book, () if same.is_waiting else aliases)
        return ImportedBook(same, len(draft.rules), draft.doubts, is_new=False)
    matcher = matcher or Matcher(draft.rules)
    heritage = matcher.inherit(book, new.private_to)
    new.previous = heritage.previous
    new.save()
    if for_review and matched_edition(actor, new):
        new.stage, new.aliases = Edition.Stage.WAITING, list(aliases)
        new.save(update_fields=["stage", "aliases"])
    else:
        add_aliases(book, aliases)
    report(_("Storing %s rules") % f"{len(draft.rules):,}")
    _store_rules(new, matcher.outline, heritage)
    Album(actor, draft.pictures).show((rule.text for rule in draft.rules), edition=new)
    choose_default(book)
    report(_("Binding changes"))
    bind_changes(Shelf(game))
    report(_("Indexing for search"))
    index_edition(new, analyses)
    if new.is_published:
        tell_of_edition(actor, new)
    return ImportedBook(new, len(draft.rules), (*draft.doubts, *_unmatched(actor, new)))


def analyse_book(draft: DraftBook, language: str, progress: Callable[[str], None]) -> Analyses:
    """The slowest part of `import_book`, which needs no transaction."""
    code, analyses = _language(language, draft), {}
    step = _("Preparing rule %(count)s of %(all)s for search")
    for count, rule in enumerate(draft.rules, 1):
        progress(step % {"count": f"{count:,}", "all": f"{len(draft.rules):,}"})
        document = printed_document(rule.number, rule.title, rule.text, code, rule.pages)
        # A copy is analysed, so that the key doesn't keep all that is worked out on the way.
        analyses[document] = replace(document).analyse()
    return analyses


def match_ahead(book: Book | None, private_to: Group | None, draft: DraftBook) -> Matcher:
    """The other slow part, for a book that has an edition already."""
    matcher = Matcher(draft.rules)
    if book and not book.editions.filter(private_to=private_to, digest=digest_of(draft.rules)):
        matcher.inherit(book, private_to)
    return matcher


def _authorise(actor: Viewer, game: Game, group: Group | None, private: bool) -> None:
    if private and not group:
        raise InputError(_("A private edition belongs to a group. Say which."))
    if group:
        access.require_editor(actor, group)
    if not private:
        act_as_curator(actor, game, group)


def _check_rules(draft: DraftBook) -> None:
    heading, number = _("heading"), _("rule number")
    for rule in draft.rules:
        checked_line(rule.title, heading)
        checked_line(rule.number, number, NUMBER_LENGTH)


def _book(game: Game, code: str, title: str, draft: DraftBook, private: bool) -> Book:
    """The book of this code, or the one that sheets have so far cited by its title or alias."""
    # A book's names are public, so a private file supplies none.
    told = DraftBook(()) if private else draft
    shelf = Shelf(game)
    names = {exact_key(name) for name in (code, title, told.title, *told.aliases) if name}
    printed = {edition.book_id for edition in shelf.editions}
    coded = (book for book in shelf.books if book.code.casefold() == code.casefold())
    cited = (book for book in shelf.books if book.pk not in printed and names & names_of(book))
    book = next(coded, None) or (None if private else next(cited, None))
    book = book or Book(game=game, code=code)
    former = [book.code, book.title]
    if book.code.casefold() != code.casefold():
        book.code = code
    if private:
        book.title = book.title or title
    elif book.default_edition_id:
        book.title = title or book.title or told.title
    else:
        book.title = title or told.title or book.title
    checked_line(book.title, _("title"))
    book.save()
    add_aliases(book, former)
    return book


def _label(given: str, draft: DraftBook) -> str:
    if not given:
        words = "-".join(_LABEL.findall(draft.edition.lower()))
        return words[:_LABEL_LENGTH].rstrip(".-") or "1"
    if not _LABEL.fullmatch(checked_line(given, _("edition label"), _LABEL_LENGTH)):
        message = _(
            "“%s” can't label an edition. Use letters, digits, dots and hyphens, "
            "as in “2024” or “5.2”."
        )
        raise InputError(message % given)
    return given


def _language(given: str, draft: DraftBook) -> str:
    code = (given or draft.language).lower().replace("_", "-")
    if _LANGUAGE.fullmatch(code):
        return code
    if given:
        message = _("“%s” isn't a language code. Give one such as “en”, “de” or “pt-BR”.")
        raise InputError(message % checked_line(given, _("language")))
    return "en"


def free_label(book: Book, private_to: Group | None, draft: DraftBook) -> str:
    """The label of the edition that has this very text, or else one that none has."""
    labels = dict(book.editions.filter(private_to=private_to).values_list("label", "digest"))
    digest, wanted = digest_of(draft.rules), _label("", draft)[: _LABEL_LENGTH - 5].rstrip(".-")
    if wanted == "1":
        wanted = str(len(labels) + 1)
    same = (label for label in labels if labels[label] == digest)
    return next(same, None) or SlugPool(labels).claim([wanted])


def digest_of(rules: Iterable[DraftRule]) -> str:
    content = [(r.title, r.number, r.depth, r.pages, r.text) for r in rules]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _already_there(new: Edition) -> Edition | None:
    old = new.book.editions.filter(label=new.label, private_to=new.private_to).first()
    if old and old.digest != new.digest:
        message = _("Edition %s is already here, with other text. Give this one another label.")
        raise InputError(message % old)
    return old


def _store_rules(edition: Edition, outline: list[Candidate], heritage: Inheritance) -> None:
    ids, slugs = zip(*identify_rules(edition, outline, heritage.ids), strict=True)

    def link(match: re.Match[str]) -> str:
        index = int(match[1])
        return f"](../{slugs[index]}/)" if index < len(slugs) else match[0]

    rows = (
        PrintedRule(
            edition_id=edition.pk,
            rule_id=ids[rule.key],
            parent_id=None if rule.parent is None else ids[rule.parent],
            position=rule.key,
            title=rule.title,
            number=rule.number,
            pages=list(rule.pages),
            text=_LINK.sub(link, rule.text),
        )
        for rule in outline
    )
    PrintedRule.objects.bulk_create(rows, batch_size=2000)
    store_matching(edition, heritage.pairings, ids)


def _unmatched(actor: Viewer, edition: Edition) -> list[Doubt]:
    entries = ErrataEntry.objects.filter(
        access.readable_entries(actor), sheet__game=edition.book.game
    ).exclude(status__in=UNUSABLE)
    elsewhere = Binding.objects.filter(edition__book__game=edition.book.game, reason="").exclude(
        edition__book=edition.book
    )
    misses = (
        Binding.objects.filter(edition=edition, change__revision__live_in__in=entries)
        .exclude(reason="")
        .exclude(rule=None, change__book=None, change__in=elsewhere.values("change"))
        .order_by("pk")
        .values_list("change__revision__title", "change__revision__entry__sheet__title", "reason")
    )
    message = _("“%(entry)s” (%(sheet)s) doesn't apply to this edition. %(reason)s")
    return [
        Doubt(message % {"entry": entry, "sheet": sheet, "reason": reason})
        for entry, sheet, reason in misses
    ]
