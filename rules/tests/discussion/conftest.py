import pytest

from rules.tests.kites import add_kites
from rules.tests.people import add_actor


@pytest.fixture
def kites(db):
    add_kites()


@pytest.fixture
def player(db):
    return add_actor("player")


@pytest.fixture
def editor(db):
    return add_actor("editor", group="hill")
