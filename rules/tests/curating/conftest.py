import pytest
from django.test import Client

from rules.access import Viewer
from rules.tests.curating.editions import FIRST, SECOND, add_edition, book
from rules.tests.people import add_user
from rules.tests.reusing import reused


@pytest.fixture
@reused
def first(db):
    return add_edition("1", book(FIRST))


@pytest.fixture
def curator(first):
    return Viewer.of(add_user("curator", group="press"))


@pytest.fixture
def second(curator):
    return add_edition("2", book(SECOND), actor=curator, for_review=True)


@pytest.fixture
def client_of():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in
