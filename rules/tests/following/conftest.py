from types import SimpleNamespace

import pytest

from rules.tests.builders import add_book
from rules.tests.following.club import BOOK, save
from rules.tests.people import add_actor


@pytest.fixture
def club(db):
    """The public sheet `house` of the game `kites`, with one entry, and three people."""
    add_book(BOOK, "kites", group="press")
    editor = add_actor("editor", group="club")
    member = add_actor("member", group="club", role="member")
    sheet = save(editor, "Stop anywhere.").sheet
    return SimpleNamespace(
        game=sheet.game,
        sheet=sheet,
        entry=sheet.entries.get(),
        editor=editor,
        member=member,
        fan=add_actor("fan"),
    )
