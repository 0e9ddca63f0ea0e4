from django.test import Client

from rules.models import Thread
from rules.models.moderation import kind_of
from rules.queries.moderation.subjects import link_key

CLAIM = {
    "work": "The rulebook, second printing",
    "details": "All of the second chapter",
    "holder": "Its publisher",
    "email": "rights@example.org",
    "good_faith": "on",
    "accurate": "on",
    "claimant": "The publisher's agent",
}


def add_comment(sheet, author, text):
    thread = Thread.objects.create(
        game=sheet.game,
        sheet=sheet,
        title=sheet.title,
        author=author,
        group=sheet.group,
        private_to=sheet.group if sheet.is_private else None,
    )
    return thread.comments.create(author=author, text=text)


def url_of(thing, verb=""):
    """Where to report it, or with a verb where to do that to it."""
    named = f"{kind_of(thing)}/{link_key(thing)}"
    return f"/moderate/{named}/{verb}/" if verb else f"/report/{named}/"


def client_of(user):
    client = Client()
    client.force_login(user)
    return client
