import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.models import ErrataEntry, Sheet
from rules.tests.kites import add_kites
from rules.tests.people import add_user

ENTRY = "/games/demo/entries/strong-gusts/"


@pytest.fixture
def entry(db):
    add_kites()
    Sheet.objects.filter(slug="club").update(takes_votes=True)
    return ErrataEntry.objects.get(slug="strong-gusts")


@pytest.fixture
def player(entry):
    return client_of("player")


@pytest.fixture
def editor(entry):
    return client_of("editor", group="hill")


def client_of(name, **options):
    client = Client()
    client.force_login(add_user(name, **options))
    return client


def queries_for(client, url):
    """With warm caches."""
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)
