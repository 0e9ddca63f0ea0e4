"""A packet's versions in a game file: as they are stored, but with names in place of ids.

A version gives only what differs from the one before it, and no rule that reads as its edition
in the file prints it. A ruling on a large book is then a few lines.
"""

from collections.abc import Callable, Mapping
from typing import Any

from rules.publishing.snapshots import Snapshot
from rules.transfer.names import Kind

Stored = dict[str, Any]
# By edition, then by rule.
PrintedTexts = Mapping[int, Mapping[int, str]]
_Places = Mapping[str, "Kind | _Places"]

# The packet's own game and group say these, and an import may rename both.
IMPLIED = ("game_slug", "group_slug")

_SHEET: _Places = {"id": Kind.SHEET, "group_id": Kind.GROUP}
_OUTCOME: _Places = {"key": Kind.CHANGE, "rival": Kind.CHANGE}
IDS_IN_SNAPSHOT: _Places = {
    "books": {"id": Kind.BOOK, "edition_id": Kind.EDITION},
    "sheets": _SHEET,
    "parts": {"roots": Kind.RULE},
    "outline": {"key": Kind.RULE, "parent": Kind.RULE},
    "changed": Kind.RULE,
    "deleted": Kind.RULE,
    "rulings": {"rule": Kind.RULE},
}
IDS_IN_RULE: _Places = {
    "resolution": {
        "spans": {"origin": Kind.CHANGE},
        "outcomes": _OUTCOME,
        "removed_by": Kind.CHANGE,
    },
    "changes": {
        "entry": {"id": Kind.ENTRY, "revision_id": Kind.REVISION, "sheet": _SHEET},
        "outcome": _OUTCOME,
    },
}


def translated(value: Any, places: Kind | _Places, turn: Callable[[Kind, Any], object]) -> Any:
    """The same JSON, with each id or name at these places turned into the other."""
    if isinstance(value, list):
        return [translated(each, places, turn) for each in value]
    if isinstance(places, Kind):
        return None if value is None else turn(places, value)
    if not isinstance(value, dict):
        return value
    return {
        key: translated(each, places[key], turn) if key in places else each
        for key, each in value.items()
    }


def implied_rules(
    snapshot: Snapshot, before: Mapping[int, Stored], texts: PrintedTexts
) -> dict[int, Stored]:
    """What a version's rules say unless it gives them. `before` holds the last version's."""
    editions = (texts.get(book.edition_id, {}) for book in snapshot.books if book.edition_id)
    known = {key: {"printed": text} for edition in editions for key, text in edition.items()}
    known |= before
    return {node.key: known[node.key] for node in snapshot.outline if node.key in known}
