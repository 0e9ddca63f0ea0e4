"""Writes that SQLite's one writer keeps apart, and that PostgreSQL would let overlap."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest
from django.db import connection, transaction

from rules.actions.books.naming import add_game
from rules.actions.imports.drafts import start_import
from rules.actions.moderation.reports import send_report
from rules.actions.people.groups import create_group
from rules.actions.pictures.storing import delete_unused_pictures, store_picture
from rules.actions.sheets.sheet_editing import create_sheet
from rules.importing.formats.converted import Converted
from rules.importing.pictures import encode_picture
from rules.importing.sheets import read_sheet
from rules.models import Game, Group, Picture, PictureUse, Report, Sheet, SheetImport, Thread
from rules.models.moderation import Ground
from rules.tests.builders import add_book, add_sheet
from rules.tests.discussion.talking import on_rule
from rules.tests.people import add_actor
from rules.tests.pictures import picture_bytes
from rules.tests.racing import successes

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]

SHEET = "Tacking: Add a paragraph: Duck."


@pytest.fixture
def editor():
    add_book("## Tacking\n\nTurn the boat.\n\n## Drifting\n\nWait.")
    add_sheet(SHEET, group="club")
    return add_actor("editor", group="club")


def test_things_given_one_title_at_once_each_get_a_slug(editor):
    game, club = Game.objects.get(), Group.objects.get()
    for model, make in [
        (Sheet, partial(create_sheet, editor, game, club)),
        (Game, partial(add_game, editor, club)),
        (Group, partial(create_group, editor)),
    ]:
        assert successes(*[partial(make, "Regatta")] * 4) == 4
        assert model.objects.filter(slug__contains="regatta").count() == 4


def test_what_is_sent_twice_at_once_is_stored_once(editor):
    game, club, reader = Game.objects.get(), Group.objects.get(), add_actor("reader")
    for model, send in [
        (Thread, partial(on_rule, reader, "tacking")),
        (Report, partial(send_report, reader, Sheet.objects.get(), Ground.SPAM, "An advert")),
        (
            SheetImport,
            partial(start_import, editor, game, club, Converted(SHEET), read_sheet(SHEET)),
        ),
    ]:
        assert successes(*[send] * 4) == 4
        assert model.objects.count() == 1


def test_a_picture_is_not_swept_away_while_it_is_being_given_a_use(editor):
    encoded = encode_picture(picture_bytes(), "kite.png")
    store_picture(encoded)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        picture = store_picture(encoded)
        sweep = pool.submit(successes, transaction.atomic(delete_unused_pictures))
        if connection.vendor == "postgresql":
            wait([sweep])
        PictureUse.objects.create(picture=picture, sheet=Sheet.objects.get())
    assert sweep.result() == 1
    assert Picture.objects.get().uses.count() == 1
