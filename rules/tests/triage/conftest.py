import pytest

from rules.tests.people import add_user
from rules.tests.triage.regatta import first_edition


@pytest.fixture
def author(db, client):
    """An editor of the club, signed in, while the book is in its first edition."""
    first_edition()
    user = add_user("ann", group="hill")
    client.force_login(user)
    return user
