"""Storing a game file's books, editions and rules."""

from collections.abc import Iterable, Sequence

from rules.actions.books.printed_rules import as_drafted
from rules.actions.books.storing import digest_of
from rules.actions.search import index_edition
from rules.actions.takedowns.refusing import refuse_edition
from rules.actions.transfer.arrival import BATCH, Arrival, insert
from rules.models import Book, Edition, PrintedRule, Rule, RuleMatch
from rules.transfer import document
from rules.transfer.names import Kind, edition_name


def store_books(arrival: Arrival, given: document.GameFile) -> None:
    ids = arrival.ids
    books = [
        arrival.game.books.create(
            code=book.code,
            title=book.title,
            aliases=list(book.aliases),
            publisher_url=book.publisher_url,
            named_by_id=ids.get(Kind.GROUP, book.named_by),
        )
        for book in given.books
    ]
    ids[Kind.BOOK].update((book.code, book.pk) for book in books)
    store_rules(arrival, given.rules)
    for row, book in zip(books, given.books, strict=True):
        editions: dict[str | None, Edition] = {}
        for each in book.editions:
            editions[each.label] = _edition(arrival, row, each, editions.get(each.previous))
        row.default_edition = editions.get(book.default_edition)
        row.save(update_fields=["default_edition"])


def store_rules(arrival: Arrival, given: Iterable[document.Rule]) -> None:
    """Without their links, which `link_rules` makes once there are entries."""
    ids, game = arrival.ids, arrival.game
    rows = (
        Rule(game=game, slug=r.slug, book_id=ids.get(Kind.BOOK, r.book), cited_as=r.cited_as)
        for r in given
    )
    ids[Kind.RULE].update((row.slug, row.pk) for row in Rule.objects.bulk_create(rows, BATCH))


def link_rules(arrival: Arrival, given: Sequence[document.Rule]) -> None:
    ids = arrival.ids
    for rule in (rule for rule in given if rule.added_by or rule.merged_into):
        Rule.objects.filter(pk=ids[Kind.RULE][rule.slug]).update(
            added_by=ids.get(Kind.ENTRY, rule.added_by),
            merged_into=ids.get(Kind.RULE, rule.merged_into),
        )


def _edition(
    arrival: Arrival, book: Book, given: document.Edition, previous: Edition | None
) -> Edition:
    edition = Edition(
        book=book,
        label=given.label,
        language=given.language,
        licence=given.licence,
        is_partial=given.partial,
        previous=previous,
        stage=Edition.Stage.UNDONE if given.undone else Edition.Stage.PUBLISHED,
        created_at=given.created_at,
    )
    arrival.ids[Kind.EDITION][edition_name(book.code, given.label)] = insert(edition).pk
    _fill(arrival, edition, given)
    edition.digest = digest_of(as_drafted(edition))
    refuse_edition(edition)
    edition.save(update_fields=["digest"])
    arrival.album.show_new((rule.text for rule in given.rules), edition=edition)
    index_edition(edition, arrival.analyses)
    return edition


def _fill(arrival: Arrival, edition: Edition, given: document.Edition) -> None:
    ids = arrival.ids
    printed = (
        PrintedRule(
            edition=edition,
            rule_id=ids[Kind.RULE][rule.rule],
            parent_id=ids.get(Kind.RULE, rule.parent),
            position=position,
            title=rule.title,
            number=rule.number,
            pages=list(rule.pages),
            text=rule.text,
        )
        for position, rule in enumerate(given.rules)
    )
    PrintedRule.objects.bulk_create(printed, BATCH)
    matches = (
        RuleMatch(
            edition=edition,
            kind=match.kind,
            old_id=ids.get(Kind.RULE, match.old),
            new_id=ids.get(Kind.RULE, match.new),
            certainty=match.certainty,
            is_checked=match.checked,
        )
        for match in given.matches
    )
    RuleMatch.objects.bulk_create(matches, BATCH)
