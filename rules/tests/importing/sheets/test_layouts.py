"""The same few items, laid out in the ways that publishers, scrapers and converters leave them."""

import random

import pytest

from rules.errors import InputError
from rules.importing.sheets import read_sheet
from rules.tests.importing.sheets.test_documents import POST, wording
from rules.tests.importing.sheets.test_messy_copies import FORMAT, HOUSE_RULES
from rules.tests.importing.sheets.test_round_trip import AWKWARD, lines_left_out
from rules.text.entries import Example, Question

PICTURE = f"![A lock](/pictures/{'a' * 64})"
SWAPS = {
    "one line": "Page 4: Change “keel” to “spar”. Page 5: Change “ice” to “mud”.",
    "pipes": "| Page | Was | Now |\n|-|-|-|\n| 4 | keel | spar |\n| 5 | ice | mud |",
    "tabs": "#\tPg.\tOriginal text\tShould read\n1\t4\tkeel\tspar\n2\t5\tice\tmud",
    "a cell to a line": "Page\nFor\nRead\n4\nkeel\nspar\n5\nice\nmud",
    "lone pipes": "|\nPage\n|\nWas\n|\nNow\n|\n|\n4\n|\nkeel\n|\nspar\n|\n|\n5\n|\nice\n|\nmud\n|",
    "labels": "Page 4\nOld text: keel\nNew text: spar\n\nPage 5\nWas:\n“ice”\nNow:\n“mud”",
    "lone bullets": "-\nPage 4: Change “keel” to “spar”.\n-\nPage 5: Change “ice” to “mud”.",
    "Word": "·\tPage 4: Change “keel” to “spar”.\n\uf0b7 Page\xa05: Change “ice” to “mud”.",
    "wiki": "== Errata [edit] ==\n* '''Page 4''': Change “[[Hull|keel]]” to “spar”.\n"
    "* Page 5: Change “[[ice]]” to “mud”.",
    "quoted": "> Page 4: Change “keel” to “spar”.\n>\n> Page 5: Change “ice” to “mud”.",
    "converted": "<!-- page 1 -->\n\n**Page 4:** Change “keel” to\n\n1\n\n<!-- page 2 -->\n\n"
    "“spar”\\.\n\n**Page 5** \\- Change “ice” to “mud”\\.",
}


@pytest.mark.parametrize("text", SWAPS.values(), ids=SWAPS)
def test_each_layout_gives_the_same_two_swaps(text):
    sheet = read_sheet(text)
    changes = [change for entry in sheet.entries for change in entry.changes]
    assert [(c.citation.pages, c.instruction.old, c.instruction.text) for c in changes] == [
        ((4,), "keel", "spar"),
        ((5,), "ice", "mud"),
    ]
    assert (sheet.doubts, lines_left_out(text, sheet)) == ((), [])


@pytest.mark.parametrize(
    "text",
    [
        "Q: May mules swim? (p. 9)\nA: No.",
        "Q (p. 9): May mules swim?\nNo.",
        "Page 9: Q: May mules swim? A: No.",
        "Question - May mules swim? (page 9)\n\nAnswer - No.",
        "**May mules swim? (p. 9)** No.",
        "## FAQ\n\n### May mules swim? (p. 9)\n\nNo.",
        "Page\tQuestion\tAnswer\n9\tMay mules swim?\tNo.",
    ],
)
def test_a_question_in_any_form_is_attached_to_its_page(text):
    [entry] = read_sheet(text).entries
    assert entry.questions == (Question("May mules swim?", "No."),)
    assert entry.changes[0].citation.pages == (9,)


def test_a_question_is_about_the_rule_above_it_and_the_page_in_its_answer():
    [entry] = read_sheet("# FAQ\n\n## Mules\n\nQ: May they swim?\nA: No, see page 9.").entries
    citation = entry.changes[0].citation
    assert (entry.title, citation.title, citation.pages) == ("May they swim?", "Mules", (9,))


@pytest.mark.parametrize(
    ("below", "text"),
    [
        ("Drop the bal-\nlast f irst.", "Drop the ballast first."),
        ("Drop the bal\xad\nlast ﬁrst.", "Drop the ballast first."),
        ("A tow-line is a tow-\nline.", "A tow-line is a tow-line."),
        ("Stop (see p.\n14) and wait.", "Stop (see p. 14) and wait."),
        (
            "Stop at the\nTowpath Errata\nPage 1 of 2\ngate.\nTowpath Errata\n2 of 2",
            "Stop at the gate.",
        ),
        ("Stop.\n\nFigure 2: A barge that has stopped.", "Stop."),
        ("Stop.\n\n.ad { display: none; }\nAdvertisement", "Stop."),
        ("● Stop.\n○ Or pay.", "- Stop.\n    - Or pay."),
        ("4", "4"),
        (f"Stop.\n\n{PICTURE}", f"Stop.\n\n{PICTURE}"),
    ],
)
def test_wording_is_mended_and_rid_of_noise(below, text):
    first, _ = read_sheet(f"Ice (p.5): Replace with:\n{below}\n\nMud (p.6): Delete.").entries
    assert wording(first) == text


@pytest.mark.parametrize("picture", ["![Thin ice](https://example.com/ice.png)", "[Image: ice]"])
def test_a_picture_that_is_left_out_raises_a_doubt_on_its_own_line(picture):
    sheet = read_sheet(f"Ice (p.5): Replace with:\n\nStop.\n\n{picture}\n\nThen pay.")
    assert [doubt.lines for doubt in sheet.doubts] == [((5, 5),)]


def test_before_and_after_a_change_are_a_paired_example():
    [entry] = read_sheet("Ice (p.5): Delete.\nBefore: Red stops.\nAfter: Red goes on.").entries
    assert entry.examples == (Example("", "Red stops.", "Red goes on."),)


def test_headings_give_their_version_and_book_to_what_is_under_them():
    sheet = read_sheet(
        "March 2025\n\nIce (p.5): Delete.\n\nWinter Waters (WW)\n\nMud (p.6): Delete."
    )
    assert sheet.entries[0].version_mark == "March 2025"
    assert [entry.changes[0].citation.book for entry in sheet.entries] == ["", "WW"]


def test_a_heading_marked_optional_is_a_mod():
    sheet = read_sheet("Tolls\n\nPay two.\n\nNight (optional)\n\nI like it.\n\nSee two hexes.")
    assert [(wording(e), e.mod) for e in sheet.entries] == [
        ("Pay two.", None),
        ("See two hexes.", 0),
    ]
    assert sheet.mods[0].rationale == "I like it."


def test_among_mods_deeper_headings_are_parts():
    sheet = read_sheet(
        "## Mods\n### Night\nOne lamp may be lit.\n#### Dusk\nSee two.\n#### Lamps\nSee four."
    )
    assert [mod.title for mod in sheet.mods] == ["Night"]
    assert [(entry.mod, entry.requires) for entry in sheet.entries] == [
        (0, ()),
        *[(0, ("Night: general rule",))] * 2,
    ]


def test_a_comment_between_items_goes_to_the_one_that_it_names():
    sheet = read_sheet(
        "Ice (p.5): Delete.\n\nI never liked mud.\n\nMud (p.6): Delete.\n\n"
        "Commentary\n\nPage 5: It was slow."
    )
    assert [entry.rationale for entry in sheet.entries] == ["It was slow.", "I never liked mud."]


def test_a_heading_after_a_full_line_is_not_the_rest_of_it():
    sheet = read_sheet(
        "Ice (p.5): Replace with:\nBarges wait in turn at the gate, and\nthe first to arrive is "
        "the one that\ngoes through before all the others.\nFAQS\nQ: Always?\nA: Yes."
    )
    assert wording(sheet.entries[0]).endswith("the others.")
    assert [section.title for section in sheet.sections] == ["FAQS"]


def test_a_first_heading_over_words_about_the_errata_is_the_introduction():
    sheet = read_sheet("TOWPATH\nErrata for the second printing.\n\nLocks\n\nIce (p.5): Delete.")
    assert [entry.title for entry in sheet.entries] == ["Ice"]
    assert sheet.intro.endswith("second printing.")


def mutated(chance):
    lines = chance.choice([POST, HOUSE_RULES, FORMAT, *SWAPS.values()]).split("\n")
    donors = [*AWKWARD, "", "7", "Commentary", "Before: a", *"\n".join(SWAPS.values()).split("\n")]
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(lines))
        line, other = lines[at], chance.choice(chance.choice([donors, lines]))
        cut = chance.randint(0, len(line))
        edits = [[other], [other, line], [line[:cut], line[cut:]], [line[:cut] + other], [line] * 2]
        lines[at : at + 1] = chance.choice(edits)
    return "\n".join(lines)


def check_accounted_for(text):
    try:
        sheet = read_sheet(text)
    except InputError as error:
        assert str(error).startswith("Line")
    else:
        assert lines_left_out(text, sheet) == []
        assert all(entry.title and entry.changes for entry in sheet.entries)


def test_a_damaged_sheet_is_accounted_for_or_refused_by_line():
    for seed in range(150):
        check_accounted_for(mutated(random.Random(seed)))
