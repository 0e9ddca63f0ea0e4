"""What readers of the story's site see. Each release keeps its own copy, as `readers.json`."""

from django.test import Client

from rules.models import User
from rules.tests.routes.world import IN_DRAFT, IN_EDITION, IN_SHEET

SKIFFS, KITES = "/games/skiffs", "/games/kites"
MOTOR = "adds nine lengths"


def visit(url, *says, reader=None, status=200, never=()):
    return {"reader": reader, "url": url, "status": status, "says": says, "never": never}


# These hold for the game's export too.
EXPORTED = [
    visit(f"{SKIFFS}/rules/rowing/", "three", "feather the oars", "/pictures/"),
    visit(f"{SKIFFS}/rules/catching-a-crab/", "Lose a stroke and drift."),
    visit(f"{SKIFFS}/rules/catching-a-crab/?edition=RB:first", "Lose a stroke.", never=["drift"]),
    visit(f"{SKIFFS}/rules/racing/?sheets=house", "Level boats share", "café", "先着順"),
    visit(f"{SKIFFS}/sheets/house/", "Spring tides", "Even three boats?", never=[MOTOR]),
    visit(f"{SKIFFS}/search/?q=fether", "/rules/rowing/"),
    visit("/p/{regatta}/", "Autumn regatta", "Bailing takes a stroke."),
    visit("/p/{regatta}/v1/changes/", "Level boats share", never=[MOTOR, "Bailing"]),
    visit("/p/{regatta}/v1/rules/catching-a-crab/", "Lose a stroke.", never=["drift"]),
    visit("/p/{regatta}/v3/search/?q=cox", "/rules/steering/"),
]
OTHERS = [
    visit(f"{SKIFFS}/sheets/copied/", "Copied from a motorboat game.", status=451, never=[MOTOR]),
    visit("{tie}", "What of a tie?", "See the club’s dead heats."),
    visit("/pictures/{public_picture}"),
    visit("/pictures/{private_picture}", status=404),
    visit("/pictures/{private_picture}", reader="member"),
    visit(f"{KITES}/sheets/house/", "Stop anywhere.", never=[IN_DRAFT]),
    visit(f"{KITES}/sheets/vault/", status=404),
    visit(f"{KITES}/sheets/vault/", IN_SHEET, reader="member"),
    visit(f"{KITES}/search/?q=spins", never=[IN_EDITION]),
    visit(f"{KITES}/search/?q=spins", IN_EDITION, reader="member"),
    visit("/p/{ruled_in_private}/", status=404),
    visit("/p/{ruled_in_private}/", f"A {IN_SHEET} may be worn.", reader="member"),
    visit("/inbox/", IN_SHEET, reader="owner"),
    visit("/site/moderation/log/", "Spam.", reader="administrator"),
    visit("/site/moderation/log/", reader="member", status=403),
]


def visits_with(names):
    return [
        each | {"url": each["url"].format(**names), "is_exported": each in EXPORTED}
        for each in EXPORTED + OTHERS
    ]


def surprises(visits):
    """How the site differs from what these readers are to see."""
    clients, found = {}, []
    for each in visits:
        reader = each["reader"]
        if reader not in clients:
            clients[reader] = Client(headers={"host": "localhost"})
            if reader:
                clients[reader].force_login(User.objects.get(username=reader))
        response = clients[reader].get(each["url"])
        body = response.content.decode(errors="replace")
        wrong = [f"is {response.status_code}"] * (response.status_code != each["status"])
        wrong += [f"lacks {words!r}" for words in each["says"] if words not in body]
        wrong += [f"shows {words!r}" for words in each["never"] if words in body]
        found += [f"{each['url']} for {reader or 'a visitor'} {what}" for what in wrong]
    return found
