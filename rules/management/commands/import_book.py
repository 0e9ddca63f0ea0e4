from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.access import OPERATOR
from rules.actions.books.storing import ImportedBook, import_book, match_ahead
from rules.actions.matching.matcher import Matcher
from rules.importing.books import read_book
from rules.importing.books.reshaping import shift_pages
from rules.importing.drafts import DraftBook
from rules.management.importing import ImportCommand
from rules.models import Book, Group
from rules.queries.matching.review import Review


class Command(ImportCommand):
    help = _("Import a rulebook's files as one edition.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help=_("Files or folders, in order.")
        )
        parser.add_argument(
            "--code", required=True, help=_("What sheets cite the book as, such as RB.")
        )
        parser.add_argument("--title", default="", help=_("The book's title."))
        parser.add_argument(
            "--edition", default="", help=_("A label such as 2024. Default: the file's, or 1.")
        )
        parser.add_argument(
            "--language", default="", help=_("A code such as de. Default: the file's, or en.")
        )
        parser.add_argument(
            "--page-offset",
            type=int,
            default=0,
            metavar="N",
            help=_("Add N to every page: -2 if page 1 was read as page 3."),
        )
        super().add_arguments(parser)

    def run(self, **options: Any) -> None:
        draft = read_book(options["paths"], self.progress)
        draft = shift_pages(draft, options["page_offset"])
        matcher = _matched(draft, options)
        with self.storing(options) as (game, group):
            result = import_book(
                OPERATOR,
                game,
                draft,
                code=options["code"],
                title=options["title"],
                edition=options["edition"],
                language=options["language"],
                group=group,
                private=bool(options["private"]),
                progress=self.progress,
                matcher=matcher,
            )
            edition = result.edition
            # Comparing takes a while, so it waits for the commit, unless there will be none.
            rehearsed = _matching(result) if options["dry_run"] else None
            data = {
                "game": game.slug,
                "code": edition.book.code,
                "edition": edition.name,
                "rules": result.rules,
            }
        lines = [_summary(result), *(_published(result) if rehearsed is None else rehearsed)]
        self.conclude(data, lines, result.doubts, dry_run=options["dry_run"])


def _matched(draft: DraftBook, options: dict[str, Any]) -> Matcher:
    """Before the transaction, which on SQLite holds up every other writer."""
    books = Book.objects.filter(game__slug=options["game"], code__iexact=options["code"])
    group = Group.objects.filter(slug=options["group"]).first() if options["private"] else None
    return match_ahead(books.first(), group, draft)


def _matching(result: ImportedBook) -> list[str]:
    if not (review := result.is_new and Review.of(OPERATOR, result.edition)):
        return []
    counts = ", ".join(f"{count:,} {word}" for word, count in review.summary())
    lines = [_("Since %(earlier)s: %(counts)s.") % {"earlier": review.previous, "counts": counts}]
    if doubts := review.doubts_left:
        lines.append(ngettext("%d pair is doubtful.", "%d pairs are doubtful.", doubts) % doubts)
    return lines


def _published(result: ImportedBook) -> list[str]:
    edition, lines = result.edition, _matching(result)
    if not edition.is_published:
        return [_("It isn't the default. Publish it at %s") % edition.get_matching_url()]
    advice = _("Review the matching, or undo the edition, at %s") % edition.get_matching_url()
    return lines and [*lines, advice]


def _summary(result: ImportedBook) -> str:
    if not result.is_new:
        return _("%s is already here with the same text, so it was left alone.") % result.edition
    message = ngettext(
        "%(edition)s has %(count)s rule.", "%(edition)s has %(count)s rules.", result.rules
    )
    return message % {"edition": result.edition, "count": f"{result.rules:,}"}
