import pytest
from django.test import Client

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


@pytest.fixture
def client_of():
    def signed_in(actor):
        client = Client()
        client.force_login(actor.user)
        return client

    return signed_in
