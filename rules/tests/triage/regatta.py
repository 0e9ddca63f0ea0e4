"""A book in two editions, and a club's sheet that gets every verdict from the second."""

import json

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.publishing.plans import read_plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.reusing import reused

GAME = "/games/demo/"
REPORT = f"{GAME}sheets/club/triage/"
FIRST = """
## Flying (p. 2)

Move three squares in a straight line. Then roll a die.

## Climbing (p. 2)

A kite gains one height when the wind is fresh. It may not turn in the same round.

## Landing (p. 3)

Stop on any field that has no tree. Landing ends your turn.

## Tangles (p. 4)

Two kites in one square are tangled. Each loses 2 string.

## Repairs (p. 4)

A kite on the ground mends 1 tear in each round.

## Night (p. 5)

After the ninth round it is dark, and lanterns cost 4 coins.

## Scoring (p. 6)

The highest kite at sunset wins the ribbon.
"""
SECOND = """
## Flying (p. 2)

Move three squares in a straight line. Then roll a die.

## Climbing (p. 2)

A kite gains one height when the wind is fresh. It may turn only once in the same round.

## Market (p. 3)

Between rounds you may shop. Paper is free, ribbons are 4 coins, and nothing is sold on credit.

## Landing (p. 4)

Stop on any field that has no tree. Landing ends your turn.

## Tangles (p. 5)

Two kites in one square are tangled. Each loses 3 string.

## Repairs (p. 5)

A kite on the ground mends 2 tears in each round.

## Scoring (p. 6)

The highest kite at sunset wins the ribbon.
"""
SHEET = """
---
title: Hill rules
---

### Entry: Faster kites

Flying (p.2RB): Change “three” to “five”.

### Entry: Free climbing

Climbing (p.2RB): Replace the last sentence with: It may turn as often as it likes.

### Entry: Soft landings

Landing (p.3RB): Change “any field” to “any meadow”.

### Entry: Worse tangles

Tangles (p.4RB): Change “2 string” to “3 string”.

### Entry: Quick repairs

Repairs (p.4RB): Change “1 tear” to “2 tears”.

### Entry: Cheap lanterns

Night (p.5RB): Change “4 coins” to “2 coins”.
"""


@reused
def first_edition():
    add_book(FIRST, group="press", edition="1")
    add_sheet(SHEET, group="hill")


def second_edition(**options):
    return add_book(SECOND, **{"group": "press", "edition": "2"} | options).edition


def add_errata(text):
    add_sheet(text, slug="errata", group="press", official=True, source="https://example.org")


def publish_event(**fields):
    plan = {"game": "demo", "group": "hill", "title": "Fly 2026", "date": "2026-05-02"}
    plan |= {"sheets": ["club"], "visibility": "public"} | fields
    return publish_packet(OPERATOR, read_plan(json.dumps(plan))).packet
