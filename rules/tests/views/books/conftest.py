import pytest
from django.test import Client

from rules.models import Game
from rules.tests.people import add_user


def client_of(name, **options):
    client = Client()
    client.force_login(add_user(name, **options))
    return client


@pytest.fixture
def curator(db):
    """An editor for the group `press`, which curates the empty game `demo`."""
    client = client_of("curator", group="press")
    client.post("/new/game/", {"title": "Demo"})
    assert Game.objects.get(slug="demo").curator.slug == "press"
    return client


@pytest.fixture
def editor(curator):
    return client_of("editor", group="club")
