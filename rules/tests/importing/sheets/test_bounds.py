"""Where an item and its wording end, and the doubt that is raised when that is a guess."""

import pytest

from benchmarks.sheets.copies import COPIES
from benchmarks.sheets.scoring import BATCHES, Verdict, mark_batch, share
from rules.importing.sheets import read_sheet
from rules.importing.sheets.outlining import strays

ICE, MUD = "Page 9 – Ice\n", "\nPage 10 – Mud\nChange to:\n‘Go on.’"
STOP = "Ships stop when they enter a hex of ice."
SAME = {
    "a quote left open": f"{ICE}Change to:\n‘{STOP}\nMud (p. 10)\nChange to:\n‘Go on.’",
    "one line": f"Page 9 – Ice Change to: ‘{STOP}’ Page 10 – Mud Change to: ‘Go on.’",
    "a running head": f"{ICE}Change to:\n‘Ships stop when they enter a\n"
    f"CANAL RULES UPDATE 2\nhex of ice.’{MUD}",
    "spaced out": f"{ICE}Change to:\n\n‘Ships stop\n\nwhen they\n\nenter a hex\n\nof ice.’{MUD}",
    "flags": f"UPDATED {ICE}Change to:\n‘{STOP}’\n>> {MUD.lstrip()}",
}
UNSURE = {
    "an unread item": ("Delete.\n\nThe boat on p. 7 has the wrong price.", strays.UNREAD),
    "chat": (
        f"Replace with:\n\n{STOP}\n\nNobody at the club liked the way it went.",
        strays.RUNS_ON,
    ),
    "a label": (f"Replace with:\n{STOP}\nThin Ice: A laden ship sinks.", strays.RUNS_ON),
    "a note": (f"Replace with:\n{STOP}\nNote: A tug must roll a die.", strays.RUNS_ON),
    "more to do": (f"Change to:\n‘{STOP}’\nAlso make the tugs bigger.", strays.CUT_SHORT),
    "another rule": (
        "Delete the last sentence.\nAll the tugs, in both lists.\nAdd this sentence: “Pay.”",
        strays.UNNAMED,
    ),
}


def read(text):
    changes = [change for entry in read_sheet(text).entries for change in entry.changes]
    return [(c.citation.pages, c.citation.title, c.instruction.text) for c in changes]


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_damaged_copy_gives_the_same_two_items(text):
    assert read(text) == [((9,), "Ice", STOP), ((10,), "Mud", "Go on.")]


@pytest.mark.parametrize(("text", "message"), UNSURE.values(), ids=UNSURE)
def test_a_guess_at_where_an_item_ends_raises_a_doubt(text, message):
    assert [doubt.message for doubt in read_sheet(ICE + text + MUD).doubts] == [message]


def test_a_plural_possessive_closes_no_quotation():
    wording = "Your ships’ crews rest.\n\nThe tugs’ crews work."
    assert read(f"{ICE}Change to:\n‘{wording}’") == [((9,), "Ice", wording)]


def test_a_page_on_its_own_holds_for_the_names_under_it_and_no_further():
    sheet = "Page 9\nIce\n{0}\nMud\n{0}\nCARDS\nFog Horn\n{0}".format("Delete the last sentence.")
    assert read(sheet) == [((9,), "Ice", ""), ((9,), "Mud", ""), ((), "Fog Horn", "")]


def test_sample_sheets_are_still_read_when_copied_out_of_a_pdf():
    marks = [mark for folder in BATCHES for mark in mark_batch(folder, COPIES["paged"])]
    assert share(marks, Verdict.RIGHT) >= 0.9
