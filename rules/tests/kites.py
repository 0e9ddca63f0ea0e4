"""A small game for the reader's tests: a book, its errata and two clubs' sheets."""

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_packet
from rules.models import Group, Membership, User
from rules.publishing.plans import Plan
from rules.tests.builders import add_book, add_sheet
from rules.tests.reusing import reused

BOOK = """\
# Flying

Kites fly in turn.

## Launching

Run three paces.

Let out the line. Then roll a die.

## Gusts

A gust lifts a kite two spans. See Collisions.

# Duels

Kites may fight.

## Collisions

Both kites fall.

### Tangles

Tangled lines are cut.
"""

ERRATA = """\
---
title: Kite errata
official: yes
date: 2025-01-01
books:
  - RB = Rulebook
---

### Entry: Longer run

Launching (p.4RB): Change “three paces” to “five paces”.
"""

CLUB = """\
---
title: Hill rules
---

## Introduction

What we fly on Sundays.

## Section: Contact

### Entry: Soft collisions

Collisions (p.9RB): Replace the first paragraph with:

Only the lower kite plummets.

Why: Duels ended too soon.

Q: What if they are level?
A: Toss a coin.

Example (Low pass), as printed: Red and Blue fall.

Example (Low pass), with this change: Red stays up.

## Section: Weather

### Entry: Strong gusts

Gusts (p.5RB): Change “two spans” to “four spans”.

### Mod: Night flying

#### Entry: Darkness

Darkness: New rule:

Only one kite moves at a time.

#### Entry: Dim launch

Requires: Darkness

Launching (p.4RB): Add a paragraph at the end:

Light a lantern first.

### Mod: Fireworks

Requires: Night flying

#### Entry: Sparks

Launching (p.4RB): Add a paragraph at the end:

Sparks trail behind.
"""

RIVALS = """\
---
title: Beach rules
---

### Entry: Bouncing

Collisions (p.9RB): Replace the first paragraph with:

The kites bounce apart.
"""


@reused
def add_kites(*, with_book=True):
    if with_book:
        add_book(BOOK, title="Rulebook", edition="1")
    add_sheet(ERRATA, slug="errata")
    add_sheet(CLUB, slug="club", group="hill")
    add_sheet(RIVALS, slug="rivals", group="beach")


def publish(code=None, **details):
    plan = {"game": "demo", "group": "hill", "title": "Spring Fly", "sheets": ["club"]} | details
    return publish_packet(OPERATOR, Plan(**plan), code=code)


def member_of(group):
    user = User.objects.create_user(f"{group}-member")
    Membership.objects.create(user=user, group=Group.objects.get(slug=group))
    return user
