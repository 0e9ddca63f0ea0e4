"""Books and sheets for tests, made by the real readers and actions."""

from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from rules.access import OPERATOR
from rules.actions.books.storing import import_book
from rules.actions.demo.loading import load_demo
from rules.actions.games import get_or_create_game, get_or_create_group
from rules.actions.sheets.storing import import_sheet
from rules.importing.books import read_book
from rules.importing.sheets import read_sheet
from rules.tests.reusing import reused

add_demo = reused(load_demo)


def add_book(markdown, game="demo", code="RB", *, group=None, actor=OPERATOR, **options):
    with TemporaryDirectory() as folder:
        path = Path(folder, "book.md")
        path.write_text(dedent(markdown).lstrip("\n"), encoding="utf-8")
        draft = read_book([path])
    group = group and get_or_create_group(group)
    return import_book(actor, get_or_create_game(game), draft, code=code, group=group, **options)


def add_sheet(markdown, game="demo", slug="club", *, group=None, actor=OPERATOR, **options):
    draft = read_sheet(dedent(markdown).lstrip("\n"))
    group = group and get_or_create_group(group)
    return import_sheet(actor, get_or_create_game(game), draft, slug=slug, group=group, **options)
