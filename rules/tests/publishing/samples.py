"""A small game with errata, two clubs that clash, a mod, and ways to publish it."""

import json

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.publishing.frozen import FrozenReading
from rules.publishing.plans import read_plan
from rules.publishing.versions import find_version
from rules.tests.actions.samples import BOOK
from rules.tests.builders import add_book, add_sheet
from rules.tests.reusing import reused

ERRATA = """\
### Entry: Longer drift

Drifting (p.4RB): Change “two” to “three”.
"""
CLUB = """\
### Entry: Slow turns

Tacking (p.3RB): Replace the second paragraph with:

Lose all speed.

Why: Turning was too cheap.

Q: Even downwind?
A: Yes.

### Entry: Peace

Combat: Delete the rule.

### Entry: Mooring

Mooring: New rule after Tacking:

Tie up at any bollard.

### Mod: Night

#### Entry: Lanterns

Lanterns: New rule:

Each boat shows a lantern.
"""
RIVAL = """\
### Entry: Quick turns

Tacking: Replace the second paragraph with:

Gain one speed.
"""
BANDS = {
    "bands": [
        {"from": start, "win": 6 + step, "loss": 5 - step}
        for step, start in enumerate([0, 15, 40, 65, 90])
    ],
    "margin_cap": 120,
    "wipeout_value": 120,
    "bye_margin": 40,
    "concession_margin": 40,
    "conceder_points": 0,
    "tie": "second",
}


@reused
def add_game():
    add_book(BOOK, edition="2024")
    add_sheet(ERRATA, slug="errata", official=True)
    add_sheet(CLUB, group="club")
    add_sheet(RIVAL, slug="rival", group="rivals")


def packet_file(**details):
    return json.dumps({"game": "demo", "group": "club", "title": "Open", **details})


def publish(*, actor=OPERATOR, code=None, **details):
    return publish_packet(actor, read_plan(packet_file(**details)), code=code)


def reopened(version):
    return FrozenReading(find_version(OPERATOR, version.packet.code, version.number))


def all_rules(reading):
    return reading.rules(node.key for node in reading.contents.walk())


def text_of(reading, slug):
    return reading.rule(reading.contents.find(slug)).resolution.text
