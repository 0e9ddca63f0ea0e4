"""A small book, and ways to look at what an import made of a sheet."""

from io import BytesIO

from PIL import Image

BOOK = """\
# Sailing

Boats move in turn.

## Tacking

Turn the boat to port.

Lose one speed. Then roll a die.

## Drifting

A boat with no sail drifts two hexes.

# Combat

Boats may fight.

## Ramming

Both boats take damage.
"""


def states(result):
    return [change.state for row in result.entries for change in row.changes]


def rules_of(result):
    return [change.rule for row in result.entries for change in row.changes]


def slugs(result):
    return [row.entry.slug for row in result.entries]


def doubts(result):
    return " ".join(doubt.message for doubt in result.doubts)


def png():
    output = BytesIO()
    Image.new("RGB", (4, 4), "teal").save(output, "PNG")
    return output.getvalue()
