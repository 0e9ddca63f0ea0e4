import textwrap

import pytest

from rules.importing.books import read_book
from rules.tests.importing.formats.files import outline

LONG = (
    "Each captain takes a ship and three crew, then draws cards until someone holds the anchor. "
    "Whoever holds it goes first, and play passes to the left around the table until dusk, as rule "
    "2.1 says of every round that is played without the storm deck."
)


def test_headings_are_ranked_by_how_they_stand_out(tmp_path):
    text = "SETUP\n\nDeal.\n\nThe Wind\nIt blows.\nGusts\nThey pass.\n\nPLAY\n\nTake turns.\n"
    assert outline(tmp_path, "a.txt", text) == [
        (0, "", "SETUP", "Deal."),
        (1, "", "The Wind", "It blows."),
        (1, "", "Gusts", "They pass."),
        (0, "", "PLAY", "Take turns."),
    ]


def test_numbered_headings_rules_and_lists_are_told_apart(tmp_path):
    text = (
        "Contents\n1. Setup . . . . . 1\n1.1 Crew ........ 1\n2. Play ........ 2\n\n"
        "1. Setup\n\n1.1 Crew\nDo this:\n1. Shuffle\n2. Deal\n\n"
        "2. Play\n\n2.1\tShips move first.\n2.2\tCrew move next.\n•\tone\n•\tby one\n"
    )
    assert outline(tmp_path, "a.txt", text) == [
        (0, "1", "Setup", ""),
        (1, "1.1", "Crew", "Do this:\n\n1. Shuffle\n2. Deal"),
        (0, "2", "Play", ""),
        (1, "2.1", "", "Ships move first."),
        (1, "2.2", "", "Crew move next.\n\n- one\n- by one"),
    ]


@pytest.mark.parametrize("width", [40, 47, 60, 72, 80, 95, 1000])
def test_hard_wraps_at_any_width_are_undone(tmp_path, width):
    text = "".join(f"{t}\n-----\n{textwrap.fill(LONG, width)}\n\n" for t in ("Setup", "Play"))
    assert outline(tmp_path, "a.txt", text) == [(0, "", "Setup", LONG), (0, "", "Play", LONG)]


@pytest.mark.parametrize(
    "rows", ["d6\tWind\n1\tCalm\n2\tA gale", "d6   Wind\n--   ----\n1    Calm\n2    A gale"]
)
def test_columns_make_a_table(tmp_path, rows):
    [(_, _, _, text)] = outline(tmp_path, "a.txt", f"WIND\n\nRoll.\n{rows}\n")
    assert text == "Roll.\n\n| d6 | Wind |\n| --- | --- |\n| 1 | Calm |\n| 2 | A gale |"


def test_form_feeds_are_pages_numbered_as_printed(tmp_path):
    pages = [
        "WIND\nThe wind blows from the west and never",
        "drops.\n\nTIDE\nIt turns.",
        "FOG\nWait.",
    ]
    text = "\f".join(f"Kites Rulebook\n\n{page}\n\n- {n} -\n" for n, page in enumerate(pages, 7))
    (tmp_path / "a.txt").write_text(text)
    assert [(r.title, r.pages, r.text) for r in read_book([tmp_path / "a.txt"]).rules] == [
        ("WIND", (7, 8), "The wind blows from the west and never drops."),
        ("TIDE", (8,), "It turns."),
        ("FOG", (9,), "Wait."),
    ]


@pytest.mark.parametrize(
    ("title", "text"),
    [("Züge", "Würfle zwölfmal."), ("Ход игрока", "Бросьте кубик."), ("手番", "サイコロを振る。")],
)
def test_other_languages_have_headings_too(tmp_path, title, text):
    assert outline(tmp_path, "a.txt", f"{title}\n{text}\n\n" * 2) == [(0, "", title, text)] * 2


def test_markdown_saved_as_text_is_still_markdown(tmp_path):
    text = "## Wind\nShort line\n\nIt blows\nhard.\n"
    assert outline(tmp_path, "a.txt", text) == outline(tmp_path, "a.md", text)
