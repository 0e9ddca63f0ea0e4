"""Two printings of a book, between which a rule meets every fate."""

from rules.tests.builders import add_book
from rules.tests.reusing import reused

LAUNCH = "Run three paces into the wind, and let out the line until the kite lifts."
CLIMB = "A kite climbs one span for each turn that its line stays taut."
DIVE = "A diving kite drops two spans and may not be steered that turn."
GLIDE = "With a slack line it drifts downwind, losing no height at all."
CUT = "When two lines cross, each flyer rolls a die, and the lower roll has its line cut."
CHASE = (
    "Whoever first reaches a fallen kite may keep it, unless its owner pays a forfeit of sweets."
)
REEL = "Reeling in takes a whole turn, during which nobody may challenge you to a duel."
PACK = "Fold the sail along its spine and wind the tail around both spars before leaving."

FIRST = f"""
# 1 Flying

Kites fly in turn.

## 1.1 Launching

{LAUNCH}

> Example: Red runs three paces and is aloft.

## 1.2 Climbing

{CLIMB}

## 1.3 Diving

{DIVE}

## 1.4 Gliding

{GLIDE}

# 2 Duels

Kites may fight.

## 2.1 Cutting

{CUT}

{CHASE}

## 2.2 Weather

Look up the strength of the wind before each duel begins.

| Wind | Lift |
| --- | --- |
| Calm | 1 |
| Gale | 5 |

## 2.3 Bribes

A judge accepts marbles, buttons or string.

# 3 Ending

Dusk ends the game.

## 3.1 Reeling

{REEL}

## 3.2 Packing

{PACK}
"""

SECOND = (
    FIRST.replace("three paces", "five paces")
    .replace("1.4 Gliding", "1.5 Gliding")
    .replace("1.3 Diving", "1.4 Diving")
    .replace("1.2 Climbing", "1.2 Ribbons\n\nTie on any colour <you> like.\n\n## 1.3 Climbing")
    .replace("## 2.3 Bribes\n\nA judge accepts marbles, buttons or string.\n\n", "")
    .replace("2.2 Weather", "2.3 Weather")
    .replace(CHASE, f"## 2.2 Chasing\n\n{CHASE}")
    .replace("| Gale | 5 |", "| Gale | 7 |")
    .replace("## 3.2 Packing\n\n", "")
)


@reused
def add_editions(**second):
    add_book(FIRST, title="Rulebook", edition="1")
    return add_book(SECOND, edition="2", **second).edition
