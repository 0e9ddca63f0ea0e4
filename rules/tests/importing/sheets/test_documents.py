"""Whole sheets: where wording ends, what the text around it is, and what markers say."""

import datetime
import re
from pathlib import Path

import pytest
from PIL import Image

from rules.errors import InputError
from rules.importing.sheets import read_sheet, write_sheet
from rules.text.changes import Action, Citation, Instruction, Position
from rules.text.entries import Example, Kind, Question, Status

POST = """\
Towpath: Club Errata

Hello all. We have played every week since spring.

Locks

Queues at locks were the thing that we argued about most.

Locks – Waiting (p12RB): Replace the third paragraph with the following:

The first barge to arrive goes first.

A laden barge may pay to jump the queue.

Locks – Leaving (p12RB): Delete the last sentence.

Examples:

Example 1 – Old rules:
Both barges stop.

Example 1 – Errata:
The red barge goes on.

Balance Changes

Skiff’s “Light Hull”: This boat pays no toll in shallow water.

Mules (p.30RB): A mule pulls two barges at most.

OPTIONAL RULES

Winter

I wanted a harder game for old hands.

Ice (p.4WW): Replace with:

Ice stops every barge.

Thaw (p.4WW): Add the following paragraph:
Ice melts on a 6.

Q: Do mules slip?
A: Never.

Thanks for reading, and let me know how it goes.
"""


def wording(entry):
    return entry.changes[0].instruction.text


def test_a_blog_post_becomes_sections_mods_and_entries():
    sheet = read_sheet(POST)
    assert (sheet.title, sheet.intro[:9], sheet.closing[:6]) == (
        "Towpath: Club Errata",
        "Hello all",
        "Thanks",
    )
    assert [section.title for section in sheet.sections] == [
        "Locks",
        "Balance Changes",
        "OPTIONAL RULES",
    ]
    assert [(e.changes[0].citation.title, e.kind, e.section, e.mod) for e in sheet.entries] == [
        ("Waiting", Kind.ERRATUM, 0, None),
        ("Leaving", Kind.ERRATUM, 0, None),
        ("Light Hull", Kind.BALANCE, 1, None),
        ("Mules", Kind.BALANCE, 1, None),
        ("Ice", Kind.ERRATUM, 2, 0),
        ("Thaw", Kind.ERRATUM, 2, 0),
    ]
    assert wording(sheet.entries[0]).endswith("first.\n\nA laden barge may pay to jump the queue.")
    assert sheet.sections[0].rationale.startswith("Queues")
    assert sheet.sections[0].examples == (
        Example("Example 1", "Both barges stop.", "The red barge goes on."),
    )
    assert [(mod.title, mod.rationale[:8]) for mod in sheet.mods] == [("Winter", "I wanted")]
    assert sheet.entries[-1].questions == (Question("Do mules slip?", "Never."),)


@pytest.mark.parametrize(
    ("below", "text", "rationale"),
    [
        (
            '‘A barge’s reach is 6".’\nIt was too long.',
            'A barge’s reach is 6".',
            "It was too long.",
        ),
        (
            "“Stop.\n\nQ: is a mark.\n\nGo on.” (Added “on”.)",
            "Stop.\n\nQ: is a mark.\n\nGo on.",
            "(Added “on”.)",
        ),
        ('“Call “ahoy” twice."', "Call “ahoy” twice.", ""),
        ("“Stop at once.", "Stop at once.", ""),
        ("“Ice” counts as land.", "“Ice” counts as land.", ""),
        ("“Pay **two** coins.”", "Pay two coins.", ""),
        ("    Stop.\n\n    - Or pay.\n\nIt was slow.", "Stop.\n\n- Or pay.", "It was slow."),
        ("*Stop.*\n\nIt was slow.", "Stop.", "It was slow."),
        ("> Stop.\n\nIt was slow.", "Stop.", "It was slow."),
        ("Ice: At dusk, stop.", "At dusk, stop.", ""),
        ("Stop.\n\nWe found it slow.\n\nVery slow.", "Stop.", "We found it slow.\n\nVery slow."),
        ("Stop.\n\n*Designer's note: too slow.*", "Stop.", "too slow."),
        ("Stop.\n\nExample: Red stops.\n\nThen pay.", "Stop.\n\nThen pay.", ""),
        ("Roll:\n\nDie\tIce\n1\tThin", "Roll:\n\n| Die | Ice |\n| --- | --- |\n| 1 | Thin |", ""),
        ("|\nDie\n|\nIce\n|\n|\n1\n|\nThin\n|", "| Die | Ice |\n| --- | --- |\n| 1 | Thin |", ""),
        ("Stop at the edge of the\nice and wait.", "Stop at the edge of the ice and wait.", ""),
    ],
)
def test_new_wording_ends_where_its_author_meant(below, text, rationale):
    first, second = read_sheet(f"Ice (p.5): Replace with:\n{below}\n\nMud (p.6): Delete.").entries
    assert (wording(first), first.rationale) == (text, rationale)
    assert second.title == "Mud"


def test_a_child_bullet_is_the_wording():
    [entry] = read_sheet("- Ice (p.5): Replace with:\n    - Stop.\n\nIt was slow.").entries
    assert (wording(entry), entry.rationale) == ("Stop.", "It was slow.")


@pytest.mark.parametrize(
    ("text", "rationale"),
    [
        ("Ice (p.5): To save time, add this sentence: “Stop.”", "To save time."),
        ("Ice (p.5): It dragged. Replace the last sentence with: Stop.", "It dragged."),
        ("Page 5 - Ice\nIt dragged.\nChange the last sentence to:\nStop.", "It dragged."),
    ],
)
def test_reasons_before_an_instruction_are_its_rationale(text, rationale):
    [entry] = read_sheet(text).entries
    assert (wording(entry), entry.rationale) == ("Stop.", rationale)


def test_a_nameless_entry_is_titled_from_its_section_and_page():
    [entry] = read_sheet("Towing:\nP17. Additional Paragraph: Mules rest.").entries
    assert entry.title == "Towing, p. 17"
    assert entry.changes[0].citation == Citation(pages=(17,))


def test_a_book_heading_holds_until_the_next():
    sheet = read_sheet(
        "## Rulebook\n### Locks\nP3: Delete the last bullet.\n"
        "## Winter Expansion\nP3: Delete the last bullet.\nIce (p.2RB): Delete."
    )
    books = [entry.changes[0].citation.book for entry in sheet.entries]
    assert books == ["Rulebook", "Winter Expansion", "RB"]


def test_a_page_heading_holds_for_the_items_under_it():
    sheet = read_sheet("Page 5\n- Ice: Delete the last bullet.\n- Mud: Change “a” to “b”.")
    assert [entry.changes[0].citation for entry in sheet.entries] == [
        Citation("Ice", pages=(5,)),
        Citation("Mud", pages=(5,)),
    ]


def test_questions_with_no_instruction_are_clarifications():
    sheet = read_sheet("**Q: May mules swim? (pg. 14)**\nA: No.\n\nQ. Who starts? A. The eldest.")
    note = Instruction(Action.NOTE)
    assert [(e.title, e.kind, e.questions) for e in sheet.entries] == [
        ("Page 14", Kind.CLARIFICATION, (Question("May mules swim?", "No."),)),
        ("Who starts?", Kind.CLARIFICATION, (Question("Who starts?", "The eldest."),)),
    ]
    assert [(e.changes[0].citation, e.changes[0].instruction) for e in sheet.entries] == [
        (Citation(pages=(14,)), note),
        (Citation(), note),
    ]


@pytest.mark.parametrize(
    ("line", "mark"),
    [("[New] Ice (p.5)", "New"), ("Ice (p.5) (v1.2)", "v1.2"), ("✦ Ice (p.5)", "✦")],
)
def test_a_version_mark_is_kept_out_of_the_title(line, mark):
    [entry] = read_sheet(f"{line}: Delete the last bullet.").entries
    assert (entry.title, entry.version_mark) == ("Ice", mark)


def test_a_heading_with_rules_under_it_is_a_tentative_new_rule():
    sheet = read_sheet("House Rules\n\nSetup\n\nDeal four cards.\n\nScoring\n\nCoins score 1.")
    assert [(e.title, wording(e), e.changes[0].tentative) for e in sheet.entries] == [
        ("Setup", "Deal four cards.", True),
        ("Scoring", "Coins score 1.", True),
    ]


@pytest.mark.parametrize("heading", ["Page 9 - Mud", "## Mud"])
def test_a_heading_with_nothing_under_it_raises_a_doubt(heading):
    sheet = read_sheet(f"Ice (p.5): Delete.\n\n{heading}\n\n## Silt\n\nSilt (p.7): Delete.")
    assert [doubt.lines for doubt in sheet.doubts] == [((3, 3),)]


def test_the_manuals_example_reads_as_it_says(tmp_path):
    manual = (Path(__file__).parents[4] / "docs" / "sheet-format.md").read_text("utf-8")
    (tmp_path / "pictures").mkdir()
    Image.new("RGB", (2, 2)).save(tmp_path / "pictures" / "tack.png")
    sheet = read_sheet(re.findall(r"```markdown\n(.*?)```", manual, re.DOTALL)[1], tmp_path)
    tacking, darkness, lanterns = sheet.entries
    assert (sheet.date, sheet.books) == (datetime.date(2025, 3, 1), (("RB", "Rulebook"),))
    assert (tacking.kind, tacking.status) == (Kind.BALANCE, Status.PLAYTESTING)
    assert [change.citation.title for change in tacking.changes] == ["Tacking", "Drifting"]
    assert tacking.examples[0].after.endswith(f"(/pictures/{sheet.pictures[0].digest})")
    assert darkness.changes[0].place.position is Position.AFTER
    assert (darkness.mod, lanterns.mod, lanterns.requires) == (0, 0, ("Darkness",))
    assert sheet.doubts == ()
    assert read_sheet(write_sheet(sheet)).pictures == sheet.pictures


def test_a_missing_picture_raises_a_doubt():
    sheet = read_sheet("Ice (p.5): Replace with:\n\nStop.\n\n![Thin ice](ice.png)")
    assert "ice.png" in sheet.doubts[0].message


def test_inside_an_entry_an_instruction_takes_the_citation_before_it():
    [entry] = read_sheet(
        "### Entry: Ice\n\nDelete the last bullet.\n\nMud (p.6): Delete the first bullet.\n\n"
        "Change “a” to “b”."
    ).entries
    assert [change.citation.title for change in entry.changes] == ["Ice", "Mud", "Mud"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1 holds no entries"),
        ("Just a thought.\n\nAnd another.", "Lines 1 to 3 hold no entries"),
        ("### Entry: Ice\nKind: tweak\nIce: Delete.", "Line 2: “tweak” is not a kind"),
        ("Ice (p.5): Delete.\nStatus: maybe", "Line 2: “maybe” is not a status"),
        ("### Entry: Ice\n\nIce: Note: Stop.\n\nKind: tweak", "Line 5: “tweak” is not a kind"),
        ("---\ntitle: A\ndate: 2025-13-01\n---\nIce: Delete.", "Line 3: “2025-13-01”"),
        ("---\nofficial: perhaps\n---\nIce: Delete.", "Line 2: “perhaps”"),
        ("---\nbooks: RB\n---\nIce: Delete.", "Line 2: “RB”"),
        ("## Section: A\nStatus: draft\nIce: Delete.", "Line 2: “Status:” has no meaning"),
        ("### Entry: Ice\nIn mod: Winter\nIce: Delete.", "Line 2: there is no mod"),
        ("Ice: Replace with:\n:::\nStop.", "Line 2: this “:::” is never closed"),
        ('Exactly: {"citation": 3}', "Line 1: this exact change"),
    ],
)
def test_bad_input_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_sheet(text)
