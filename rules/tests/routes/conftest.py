import pytest
from django.db import transaction
from django.test import Client

from rules.publishing.printing import press
from rules.tests.routes.table import MODULES
from rules.tests.routes.world import build


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker):
    """Built once, inside a transaction that each test's own nests in."""
    with django_db_blocker.unblock(), transaction.atomic():
        world = build()
        for module in MODULES:
            world.names |= getattr(module, "prepare", lambda world: None)(world) or {}
        world.cookies = {}
        for role, user in world.users.items():
            client = Client()
            if user:
                client.force_login(user)
            world.cookies[role] = client.cookies
        yield world
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def readable_pdfs(monkeypatch):
    """A PDF is compressed, so the crawl is given what the typesetter would have been."""
    monkeypatch.setattr(press, "run_limited", lambda _set, _layout, data, *_, **__: data.encode())


@pytest.fixture
def world(built_world, db):
    return built_world


@pytest.fixture
def client_of(world):
    def fresh_client(role):
        client = Client()
        client.cookies.load({name: each.value for name, each in world.cookies[role].items()})
        return client

    return fresh_client
