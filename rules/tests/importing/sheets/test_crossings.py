"""Every way to cite a rule, with every way to word an edit."""

import pytest

from rules.importing.sheets import read_sheet
from rules.tests.importing.sheets.test_instructions import summary

CITATIONS = [
    "Page 12 - Thin Ice\n",
    "*Page 12 – Weather, Thin Ice\n",
    "Page 12, Thin Ice. ",
    "Page 12: Thin Ice – ",
    "Pg. 12 – Thin Ice: ",
    "P12. Thin Ice: ",
    "Thin Ice (p. 12). ",
    "**Thin Ice (p.12RB):** ",
    "Thin Ice, page 12\n",
    "RB p. 12, Thin Ice: ",
    "Thin Ice, RB p.12: ",
    "Keeper's Manual, Page 12, Thin Ice: ",
    "### Thin Ice [pg. 12]\n\n",
    "- [New] Page 12 — Thin Ice: ",
]
EDITS = {
    "Change sentence two to:\n‘Stop here.’": "replace sentence2 Stop here.",
    "The opening sentence now reads, “Stop here.”": "replace sentence1 Stop here.",
    "Should read: “Stop here at once.”": "replace Stop here at once.",
    "Change this battle trait to read as:\nStop here.": "replace Stop here.",
    "Replace the first two paragraphs with: Stop here.": "replace paragraph1..2 Stop here.",
    "3rd paragraph, 2nd sentence should say: Stop.": "replace paragraph3/sentence2 Stop.",
    "Change the Effect section to: ‘Stop here.’": "replace subentry[Effect] Stop here.",
    "Change Draft to 4.": "replace cell[Draft] 4",
    "Change “port” to “starboard”.": "replace words <port> starboard",
    "“Port” is now “starboard.”": "replace words <Port> starboard",
    "It should be “starboard”, not “port”.": "replace words <port> starboard",
    "Every instance of “port” should be “dock”.": "replace words* <port> dock",
    "Strike the penultimate bullet.": "delete bullet-2",
    "The last sentence has been removed.": "delete sentence-1",
    "The word “armed” is cut from the third bullet.": "delete bullet3/words <armed>",
    "Append this sentence to paragraph two: Stop.": "insert paragraph2 end+sentence Stop.",
    "Insert this after paragraph one:\nStop.": "insert paragraph1 after+paragraph Stop.",
    "Add the following bullet point:\n‘Stop.’": "insert bullet end+bullet Stop.",
}


@pytest.mark.parametrize("citation", CITATIONS)
def test_an_edit_is_read_the_same_after_any_citation(citation):
    sheets = {edit: read_sheet(citation + edit) for edit in EDITS}
    read = {
        edit: [summary(change) for entry in sheet.entries for change in entry.changes]
        for edit, sheet in sheets.items()
    }
    assert read == {edit: [f"Thin Ice@12 {expected}"] for edit, expected in EDITS.items()}
    assert [edit for edit, sheet in sheets.items() if sheet.doubts] == []


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (", second paragraph: Change the third paragraph to: Stop here.", "names a place"),
        (": Delete the last sentence (see page 9).", "two different pages"),
        (": Delete the clause in the first sentence.", "doesn't quote them"),
        (": Delete the first sentence in the right-hand column.", "right-hand column"),
        (": Change the first paragraph (not its list) to: Stop here.", "not its list"),
        (": Change the first sentence to: ‘Stop here.’ So too on page 9.", "wasn't understood"),
        (": Change the first sentence to: Stop. The last sentence is void.", "part of an instr"),
        (": Change the first sentence to: ‘at dawn’", "a whole sentence"),
        (", first paragraph: This was meant to cover barges.", "no verb"),
    ],
)
def test_words_that_the_reading_leaves_out_raise_a_doubt(text, doubt):
    assert doubt in read_sheet(f"Page 5, Ice{text}").doubts[0].message
