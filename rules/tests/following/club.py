"""Making news, and reading it as people do."""

from bs4 import BeautifulSoup
from django.test import Client

from rules.actions.packets.publishing import publish_packet
from rules.publishing.plans import Plan
from rules.tests.builders import add_sheet

BOOK = "## Flying (p. 2)\n\nMove three squares.\n\n## Landing (p. 3)\n\nStop on any field.\n"


def save(actor, wording, more="", *, slug="house", **options):
    text = f"### Entry: Soft landings\n\nLanding (p.3RB): Replace with: {wording}\n\n{more}"
    return add_sheet(text, "kites", slug, group="club", actor=actor, **options)


def new_rules(count, status="accepted"):
    entry = "### Entry: Gust {0}\n\nStatus: {1}\n\nGust {0}: New rule: Move {0} more.\n\n"
    return "".join(entry.format(number, status) for number in range(count))


def publish(actor, visibility="public", code=None):
    plan = Plan(game="kites", group="club", title="Noon cup", visibility=visibility)
    return publish_packet(actor, plan, code=code).packet


def client_of(viewer):
    client = Client()
    client.force_login(viewer.user)
    return client


def page_of(viewer, url="/inbox/"):
    return BeautifulSoup(client_of(viewer).get(url).content, "html.parser")


def inbox(viewer):
    """Oldest first."""
    return [link.get_text() for link in page_of(viewer).select(".tidings a")][::-1]


def unread(viewer):
    count = page_of(viewer, "/").select_one(".masthead .count")
    return int(count.get_text()) if count else 0
