"""Two sites in one database, one after the other, and what a visitor reads on each."""

import json
import re
from contextlib import contextmanager
from io import StringIO

from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils.html import strip_tags

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.models import Game
from rules.publishing.plans import read_plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.reusing import empty_caches
from rules.transfer.exporting.game import export_game

# A feed's stories and the links that report a thing go by the site's own rows.
IDS = re.compile(r"<id>.*?</id>|/report/\w+/\d+/")
LINKS = re.compile(r'(?:href|src)="([^"#]+)')


def run(command, *arguments):
    output = StringIO()
    call_command(command, *map(str, arguments), "--json", stdout=output)
    return json.loads(output.getvalue())


def exported(slug):
    return export_game(Game.objects.get(slug=slug)).document.as_text()


def publish(game, group, code=None, **details):
    plan = {"game": game, "group": group, "title": "Open", "visibility": "public"} | details
    return publish_packet(OPERATOR, read_plan(json.dumps(plan)), code=code)


@contextmanager
def first_site():
    """All that is stored here is gone afterwards."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    empty_caches()


def fill_second_site():
    """Its ids are then in use for other things, so that one which wasn't translated shows."""
    add_book("## Decoy\n\nNothing.\n\n## Lure\n\nLess.", "other", group="others")
    add_sheet("### Entry: Bait\n\nDecoy: Replace with: More.", "other", group="others")
    publish("other", "others", sheets=["club"], visibility="unlisted")


def read(urls):
    """Each reply's words and links, without the ids that its markup has."""
    client, replies = Client(), {}
    for url in urls:
        reply = client.get(url)
        body = IDS.sub("", reply.content.decode(errors="replace"))
        is_page = "html" in reply.get("Content-Type", "")
        said = (strip_tags(body).split(), LINKS.findall(body)) if is_page else body
        replies[url] = (reply.status_code, reply.get("Location"), said)
    return replies
