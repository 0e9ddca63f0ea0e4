"""A game's books and rules, as a game file has them."""

from collections.abc import Iterator

from rules.models import Edition, PrintedRule, RuleMatch
from rules.queries.lineage import ancestry
from rules.transfer import document
from rules.transfer.exporting.public import PublicRows, grouped
from rules.transfer.names import Kind, Names


def books_of(rows: PublicRows) -> Iterator[document.Book]:
    editions, printed = grouped(rows.editions, "book_id"), grouped(rows.printed, "edition_id")
    labels: dict[int | None, str] = {edition.pk: edition.label for edition in rows.editions}
    previous = dict(Edition.objects.filter(book__game=rows.game).values_list("pk", "previous"))

    def follows(edition: Edition) -> str | None:
        """One that is taken down is passed over."""
        earlier = ancestry(edition.previous_id, previous)
        return next(filter(None, map(labels.get, earlier)), None)

    for book in rows.books:
        yield document.Book(
            code=book.code,
            title=book.title,
            aliases=book.aliases,
            publisher_url=book.publisher_url,
            named_by=rows.names.get(Kind.GROUP, book.named_by_id),
            default_edition=labels.get(book.default_edition_id),
            editions=tuple(
                _edition(each, follows(each), printed[each.pk], rows.names)
                for each in editions[book.pk]
            ),
        )


def _edition(
    edition: Edition, previous: str | None, printed: list[PrintedRule], names: Names
) -> document.Edition:
    return document.Edition(
        label=edition.label,
        created_at=edition.created_at,
        language=edition.language,
        licence=edition.licence,
        partial=edition.is_partial,
        undone=not edition.is_published,
        previous=previous,
        matches=tuple(_matches(edition, names)) if previous else (),
        rules=tuple(
            document.PrintedRule(
                rule=names[Kind.RULE][row.rule_id],
                parent=names.get(Kind.RULE, row.parent_id),
                title=row.title,
                number=row.number,
                pages=row.pages,
                text=row.text,
            )
            for row in printed
        ),
    )


def _matches(edition: Edition, names: Names) -> Iterator[document.Match]:
    for row in edition.matches.order_by("pk"):
        if all(pk in names[Kind.RULE] for pk in (row.old_id, row.new_id) if pk):
            yield document.Match(
                kind=RuleMatch.Kind(row.kind),
                old=names.get(Kind.RULE, row.old_id),
                new=names.get(Kind.RULE, row.new_id),
                certainty=row.certainty,
                checked=row.is_checked,
            )


def rules_of(rows: PublicRows) -> Iterator[document.Rule]:
    for rule in rows.rules:
        yield document.Rule(
            slug=rule.slug,
            book=rows.names.get(Kind.BOOK, rule.book_id),
            cited_as=rule.cited_as,
            added_by=rows.names.get(Kind.ENTRY, rule.added_by_id),
            merged_into=rows.names.get(Kind.RULE, rule.merged_into_id),
        )
