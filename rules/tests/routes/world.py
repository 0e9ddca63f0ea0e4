"""A small site with one of everything, public and private."""

import base64
import json
from io import BytesIO
from types import SimpleNamespace

from PIL import Image

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.models import Game, Group, PictureUse
from rules.publishing.plans import read_plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user

IN_EDITION, IN_SHEET, IN_DRAFT = SECRETS = ("quorvex", "blinthar", "zamdrel")


def picture(colour):
    data = BytesIO()
    Image.new("RGB", (4, 4), colour).save(data, "PNG")
    return f"![A square](data:image/png;base64,{base64.b64encode(data.getvalue()).decode()})"


PUBLIC_BOOK = f"""
## Flying (p. 2)

Move three squares. Then roll a die.

{picture("green")}

## Landing (p. 3)

Stop on any field.
"""
PRIVATE_BOOK = f"""
# The {IN_EDITION} book

## Storms (p. 5)

A storm has a {IN_EDITION} in its eye.

Each {IN_EDITION} pulls kites one square. See The {IN_EDITION}.

## The {IN_EDITION} (p. 6)

It spins.

{picture("red")}
"""
ERRATA = """
### Entry: Slower flying

Flying (p.2RB): Change “three” to “two”.
"""
CLUB_SHEET = f"""
## Section: Club basics

### Entry: Soft landings

Landing (p.3RB): Replace with: Stop anywhere.

### Entry: Calm storms

Storms (p.5XP): Replace the second paragraph with: Storms pull nothing.

### Entry: Still air

p.6XP: Add a paragraph: It stops at night.

### Entry: The {IN_DRAFT}

Slug: unfinished
Status: draft

The {IN_DRAFT}: New rule: Every {IN_DRAFT} scores. {picture("blue")}

Flying (p.2RB): Add a paragraph: Mind the {IN_DRAFT}.

### Mod: Night flying

#### Entry: Lamps

Lamps: New rule: Kites carry lamps.
"""
PRIVATE_SHEET = f"""
---
title: The {IN_SHEET} sheet
---

## Section: About the {IN_SHEET}

Slug: plans

### Entry: A {IN_SHEET}

Slug: plan

Flying (p.2RB): Add a paragraph: Feed the {IN_SHEET}. {picture("black")}

Old {IN_SHEET} (p.9XP): Replace with: It sleeps.

Why: We like a {IN_SHEET}.
"""


def build():
    """The game `kites`, curated by the group `press`, and the group `club`.

    Book RB is public (rules `flying`, `landing`), and book XP is the club's private edition.
    Sheets: `errata` (official; entry `slower-flying`); `house` (the club's, public; section
    `club-basics`, entries `soft-landings` and `calm-storms`, mod `night-flying`, draft
    `house-unfinished`); `vault` (the club's, private; section `vault-plans`, entry `vault-plan`).
    """
    add_book(PUBLIC_BOOK, "kites", group="press")
    private = add_book(PRIVATE_BOOK, "kites", "XP", group="club", private=True).edition
    add_sheet(ERRATA, "kites", "errata", group="press", official=True, source="https://example.org")
    add_sheet(CLUB_SHEET, "kites", "house", group="club")
    add_sheet(PRIVATE_SHEET, "kites", "vault", group="club", private=True)
    plan = {"game": "kites", "group": "club", "title": "Open day", "sheets": ["house"]}
    plan |= {"editions": {"XP": private.name}, "scoring": {"win": 3, "draw": 1, "loss": 0}}
    version = publish_packet(OPERATOR, read_plan(json.dumps(plan)))
    users = {
        "visitor": None,
        "outsider": add_user("outsider", group="elsewhere", role="owner"),
        "curator": add_user("curator", group="press"),
        "administrator": add_user("administrator", is_superuser=True),
        **{role: add_user(role, group="club", role=role) for role in ("member", "editor", "owner")},
    }
    uses = PictureUse.objects.values_list("picture", flat=True)
    names = {
        "code": version.packet.code,
        "public_picture": uses.get(edition__book__code="RB"),
        "private_picture": uses.get(edition=private),
        "draft_picture": uses.get(revision__entry__slug="house-unfinished"),
        "private_rule": private.printed_rules.get(title__contains=IN_EDITION, pages=[6]).rule.slug,
    }
    game, club = Game.objects.get(slug="kites"), Group.objects.get(slug="club")
    return SimpleNamespace(game=game, club=club, users=users, names=names)
