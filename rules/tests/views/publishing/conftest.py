import re
from dataclasses import replace

import pytest
from django.test import Client
from django.utils import timezone

from rules.access import Viewer
from rules.actions.packets.appending import amend_version
from rules.actions.packets.drafts import save_plan
from rules.models import Game, Group, Packet
from rules.publishing.frozen import FrozenReading
from rules.queries.values import Ruling
from rules.tests.people import add_user

CODE = "CDFGHJKMN"
CHECK, HOME = f"/packets/{CODE}/publish/", f"/packets/{CODE}/"


class Organiser:
    """An editor of the group `hill`, with a draft packet."""

    def __init__(self, name="organiser"):
        self.client = Client()
        self.user = add_user(name, group="hill")
        self.client.force_login(self.user)

    def plans(self, **fields):
        packet, _ = Packet.objects.get_or_create(
            code=CODE,
            game=Game.objects.get(),
            group=Group.objects.get(slug="hill"),
            defaults={"plan": {"game": "demo", "group": "hill", "title": "Spring Fly"}},
        )
        save_plan(Viewer.of(self.user), packet, **fields)

    def value(self, name):
        return re.search(f'name="{name}" value="([^"]+)"', self.client.get(CHECK).text)[1]

    def sends(self, **data):
        return self.client.post(CHECK, data, follow=True)

    def publishes(self, **answers):
        return self.sends(seal=self.value("seal"), **answers)


@pytest.fixture
def organiser(db):
    return Organiser()


def newest():
    return FrozenReading(Packet.objects.get(code=CODE).versions.latest("number"))


def rule_on(slug, text):
    last = newest()
    ruling = Ruling(len(last.rulings) + 1, timezone.now(), text, last.contents.find(slug).key)
    return amend_version(last.version, replace(last.snapshot, rulings=(*last.rulings, ruling)))


def words(response):
    """The page's text, with [-deleted-] and [+inserted+] words marked."""
    text = response.text.partition("<body")[2]
    for tag, mark in {"<del>": "[-", "</del>": "-]", "<ins>": "[+", "</ins>": "+]"}.items():
        text = text.replace(tag, mark)
    return " ".join(re.sub("<[^>]+>", "", text).replace("&#x27;", "'").split())
