from types import SimpleNamespace

import pytest

from rules.models import Sheet
from rules.tests.kites import add_kites
from rules.tests.moderation.things import add_comment
from rules.tests.people import add_user


@pytest.fixture
def hill(db):
    """A stranger has heckled on the public sheet of the group `hill`."""
    add_kites()
    sheet, heckler = Sheet.objects.get(slug="club"), add_user("heckler")
    return SimpleNamespace(
        sheet=sheet,
        group=sheet.group,
        heckler=heckler,
        comment=add_comment(sheet, heckler, "Buy <b>cheap</b> string"),
        reader=add_user("bystander"),
        editor=add_user("hill-editor", group="hill"),
        administrator=add_user("site-keeper", is_superuser=True),
    )
