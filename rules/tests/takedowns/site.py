"""A game in which the book, a sheet, a picture and a packet each have a word of their own."""

import json
from types import SimpleNamespace

from rules.access import OPERATOR, PUBLIC
from rules.actions.discussion.threads import Pointer, start_thread
from rules.actions.following.choices import watch
from rules.actions.packets.publishing import publish_packet
from rules.actions.packets.rulings import Decision, add_ruling
from rules.actions.sheets.copying import copy_entry
from rules.models import ErrataEntry, Group, PictureUse
from rules.publishing.plans import read_plan
from rules.queries.discussion.subjects import packet_subject, rule_subject
from rules.queries.in_force import rules_in_force
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_actor
from rules.tests.pictures import give_icon
from rules.tests.reusing import reused
from rules.tests.routes.world import picture
from rules.text.rulesets import Ruleset

IN_BOOK, IN_SHEET, IN_PACKET = "vorpaline", "skerrow", "mirthwick"
PASSAGE = f"A kite that leaves the field is lost to the {IN_BOOK} and scores nothing this round"

BOOK = f"""
## Flying (p. 2)

Move three squares past the {IN_BOOK}. Then roll a die.

Mind the {{gust}}.

{picture("green")}

## Landing (p. 3)

Stop beside the {IN_BOOK}.

## The {IN_BOOK} (p. 4)

{PASSAGE}.
"""
SHEET = f"""
---
title: The {IN_SHEET} rules
---

## Section: About the {IN_SHEET}

### Entry: Slow {IN_SHEET}

Flying (p.2RB): Replace the second sentence with: Then feed the {IN_SHEET}.

Why: The {IN_SHEET} is hungry.

Q: Does a {IN_SHEET} bite?
A: No.

### Mod: Night {IN_SHEET}

Slug: night

#### Entry: Lamps for the {IN_SHEET}

{IN_SHEET} lamps: New rule: Each {IN_SHEET} has a lamp. {picture("red")}

#### Entry: Dim {IN_SHEET}

Requires: Lamps for the {IN_SHEET}

Landing (p.3RB): Add a paragraph: Wake the {IN_SHEET}.
"""
OTHER_SHEET = """
---
title: Beach rules
---

### Entry: Long flights

Flying (p.2RB): Change “three” to “nine”.

### Entry: Free landings

Landing (p.3RB): Replace the first paragraph with: Stop anywhere.

### Entry: Tides

Tides: New rule: The sea comes in.
"""


def publish(code=None, **details):
    plan = {"game": "demo", "group": "beach", "title": f"The {IN_PACKET} cup"}
    plan |= {"description": f"Bring a {IN_PACKET}.", "sheets": ["beach"]} | details
    return publish_packet(OPERATOR, read_plan(json.dumps(plan)), code=code)


@reused
def build():
    """The packet is the beach's. Its v2 adds the hill's sheet, and its v3 a ruling."""
    edition = add_book(BOOK, title="Rulebook", edition="1", group="press").edition
    game = edition.book.game
    give_icon(game, colour="green")
    add_sheet(OTHER_SHEET, slug="beach", group="beach")
    owner = add_actor("holly", group="hill", role="owner")
    organiser = add_actor("bea", group="beach", role="owner")
    watch(organiser, game)
    sheet = add_sheet(SHEET, slug="hill", group="hill").sheet
    digest = PictureUse.objects.get(edition=edition).picture_id
    packet = publish().packet
    version = publish(packet.code, sheets=["hill", "beach"], on=["night"], date="2031-05-03")
    add_ruling(organiser, packet, Decision("token", "Kites may hover.", f"the-{IN_BOOK}"))
    reading = rules_in_force(PUBLIC, game, Ruleset(("hill",)))
    for slug, words in (("landing", f"beside the {IN_BOOK}"), ("flying", f"feed the {IN_SHEET}")):
        subject = rule_subject(reading, reading.contents.find(slug))
        start_thread(owner, subject, "Is this right, @bea?", Pointer(words=words))
    start_thread(owner, packet_subject(version, []), "When is lunch?")
    return SimpleNamespace(
        edition=edition,
        sheet=sheet,
        packet=packet,
        digest=digest,
        owner=owner,
        organiser=organiser,
        administrator=add_actor("admin", is_superuser=True),
    )


def copy_first_entry(site):
    original = ErrataEntry.objects.filter(sheet=site.sheet).earliest("position")
    return copy_entry(site.organiser, original, Group.objects.get(slug="beach"))
