import pytest

from rules.tests.builders import add_book
from rules.tests.editor.pages import Page
from rules.tests.people import add_user
from rules.tests.reusing import reused

BOOK = """
    # Sailing

    Boats move in turn.

    ## Tacking

    A boat turns up to 2 points. It then loses 1 speed.

    A becalmed boat can't tack. See Drifting.

    ## Drifting

    A boat with no wind moves 1 hex.

    # Boats

    ## Dinghy

    ### Crew

    It carries 2 sailors.

    ## Ketch

    ### Crew

    It carries 2 sailors.
"""


@pytest.fixture
@reused
def book(db):
    return add_book(BOOK)


@pytest.fixture
def author(db, client):
    user = add_user("author", group="club")
    client.force_login(user)
    return user


@pytest.fixture
def open_page(client, author):
    return lambda path: Page(client, f"/games/demo/{path}")


@pytest.fixture
def in_force(client):
    """A rule from the API, with every sheet of the club on."""

    def read(slug, sheets="club-house-rules,club"):
        return client.get(f"/api/v1/games/demo/rules/{slug}/?sheets={sheets}").json()

    return read
