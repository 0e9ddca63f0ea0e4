"""A club's sheet, and ways to look at it."""

from django.test import Client

from rules.tests.views.pages import soup

GAME = "/games/rafts/"
MANAGE = f"{GAME}sheets/club/manage/"
BOOK = """
## Paddling (p. 2)

Move two spaces. Then rest.

Rapids cost one space more.

## Mooring (p. 3)

Tie up at any post.
"""
SHEET = """
## Section: Water

Why: The river was dull.

### Entry: Faster

Paddling (p.2RB): Replace the first paragraph with: Move five spaces. Then whistle.

### Entry: Calmer

Paddling (p.2RB): Replace the second paragraph with: Rapids are harmless.

## Section: Land

### Entry: Picnic

Picnics: New rule: Eat a sandwich ashore.

### Mod: Night

#### Entry: Torches

Torches: New rule: Rafts carry torches.

#### Entry: Owls

Mooring (p.3RB): Add a paragraph: Owls guard the posts.
"""


def rule(slug, query="sheets=club"):
    """What a visitor's bot is told of a rule."""
    return Client().get(f"/api/v1{GAME}rules/{slug}/?{query}").json()


def states(slug, query="sheets=club"):
    return {change["entry"]: change["state"] for change in rule(slug, query)["changes"]}


def order():
    """The sections, mods and entries of the sheet's public page."""
    page = soup(Client().get(f"{GAME}sheets/club/"))
    return " ".join(each["id"] for each in page.select(".section-title, .mod, .entry"))


def settle(client, slug, **fields):
    return client.post(f"{GAME}entries/{slug}/settings/", {"status": "accepted"} | fields)


def errors(reply):
    return " ".join(each.get_text() for each in soup(reply).select(".errors li"))
