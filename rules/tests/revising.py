"""Another wording for an entry, stored as any editor's save is."""

from dataclasses import replace

from rules.access import OPERATOR
from rules.actions.binding.binder import bind_changes
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.revisions import add_revision
from rules.actions.pictures.storing import Album
from rules.queries.wordings import live_wording


def reword(entry, *, text=None, pending=False, author=None, pictures=(), **parts):
    """`text` is the new wording of its first change."""
    entry.refresh_from_db()
    entry.sheet.game.raise_counter()
    draft, shelf = replace(live_wording(entry), **parts), Shelf(entry.sheet.game)
    if text:
        first, *others = draft.changes
        first = replace(first, instruction=replace(first.instruction, text=text))
        draft = replace(draft, changes=(first, *others))
    rules = [change.rule for change in entry.live_revision.changes.order_by("position")]
    album = Album(OPERATOR, pictures)
    revision = add_revision(entry, draft, rules, shelf, album, pending=pending, author=author)
    bind_changes(shelf)
    return revision
