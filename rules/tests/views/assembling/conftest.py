import pytest
from django.test import Client

from rules.models import Packet
from rules.tests.people import add_user


def client_for(name, group=None, **options):
    client = Client()
    client.force_login(add_user(name, group=group, **options))
    return client


def start(client, query, **typed):
    reply = client.post(f"/packets/new/?{query}", {"title": "Autumn Fly"} | typed)
    assert reply.status_code == 302, reply.context["form"].errors
    return Packet.objects.get(code=reply.url.split("/")[2])


@pytest.fixture
def editor(kites):
    return client_for("editor", "hill")


@pytest.fixture
def colleague(kites):
    return client_for("colleague", "hill")


@pytest.fixture
def draft(editor):
    return start(editor, "game=demo&sheets=club")


@pytest.fixture
def home(draft):
    return f"/packets/{draft.code}/"


@pytest.fixture
def plan(draft):
    """Gives the draft's plan as it is stored now."""
    return lambda: Packet.objects.get(pk=draft.pk).plan
