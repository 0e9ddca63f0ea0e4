"""An import says nothing of what is hidden from its author, or from its readers."""

import pytest

from rules.errors import InputError
from rules.models import Binding
from rules.tests.actions.samples import BOOK, states
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_actor

pytestmark = pytest.mark.django_db


def entry(title, *markers):
    return "\n\n".join([f"### Entry: {title}", *markers, f"{title}: New rule:", "Text.\n\n"])


def test_a_circle_through_another_groups_draft_does_not_name_it():
    add_sheet(entry("Fog"), group="club")
    ambush = entry("Ambush", "Status: draft", "Requires: fog")
    add_sheet(entry("Night", "Requires: Ambush") + ambush, slug="rivals", group="rivals")
    with pytest.raises(InputError, match="in a circle") as refusal:
        add_sheet(entry("Fog", "Requires: night"), group="club")
    assert "night → something hidden" in str(refusal.value)
    assert "ambush" not in str(refusal.value)


def test_a_mod_of_nothing_but_drafts_cannot_be_named_from_another_sheet():
    add_sheet(
        "## Mod: Siege\n\n" + entry("Ladders", "Status: draft"), slug="rivals", group="rivals"
    )
    with pytest.raises(InputError, match="no other entry or mod"):
        add_sheet(entry("Fog", "Requires: Siege"), group="club")


def test_a_new_book_is_not_compared_with_those_that_only_hidden_entries_cite():
    add_book(BOOK)
    cites = "### Entry: Fog\n\nFog ({} p. 3): Change “two” to “three”."
    add_sheet(cites.format("SECRET"), slug="rivals", group="rivals", private=True)
    editor = add_actor("editor", group="club")
    [doubt] = add_sheet(cites.format("XP"), group="club", actor=editor).doubts
    assert "“XP” is a new book for this game, which has RB." in doubt.message


def test_an_entry_that_leaves_draft_no_longer_stands_on_a_draft():
    add_book(BOOK)
    sheet = (
        "### Entry: One\n\nStatus: draft\n\nDrifting: Add a paragraph: Bribe the heron daily.\n\n"
        "### Entry: Two\n\nStatus: {}\n\nDrifting: Change “daily” to “weekly”."
    )
    assert states(add_sheet(sheet.format("draft"))) == ["applied", "applied"]
    assert states(add_sheet(sheet.format("accepted"))) == ["applied", "unmatched"]
    assert Binding.objects.get(change__revision__title="Two").placement is None
