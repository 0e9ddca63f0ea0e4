import pytest

from rules.text.changes import Action, Citation, Instruction, Step, Unit
from rules.text.citing.finder import Candidate, RuleFinder

TABLE = "| Roll | Wind |\n| --- | --- |\n| 1 | Calm |"
BOOK = RuleFinder(
    [
        Candidate(1, "Movement", "4", (10,), None, ""),
        Candidate(2, "The Pilot’s Évasion", "4.1", (10,), 1, "Turn to port."),
        Candidate(3, "", "4.10", (11,), 1, "Kites ignore fog."),
        Candidate(4, "Ram (X)", "", (11,), 1, "Deal X hits.\n\n***Recoil.*** Take one hit."),
        Candidate(5, "Heron", "", (20,), None, ""),
        Candidate(6, "Heron", "", (21,), 5, "A swift ship.\n\n**Movement:** 6"),
        Candidate(7, "Actions", "", (21,), 6, "It may dive at +1."),
        Candidate(8, "Gull", "", (22,), None, "A slow ship.\n\n**Weather:** Any"),
        Candidate(9, "Actions", "", (22,), 8, "It may climb at -1.\n\nIt may glide."),
        Candidate(10, "Weather", "", (30,), None, "Roll each turn."),
        Candidate(11, "Winds", "", (30,), 10, f"Gusts push ships.\n\n{TABLE}"),
        Candidate(12, "Ward (Fire)", "", (31,), 10, "**Embers.** Ships smoulder."),
        Candidate(13, "Step 2: Special Abilities", "", (), None, "Use them."),
        Candidate(14, "Wind", "", (), None, "風が吹く。"),
    ]
)
NOTE = Instruction(Action.NOTE)


def swap(old):
    return Instruction(Action.REPLACE, (Step(Unit.WORDS),), "new", old)


def delete(*steps):
    return Instruction(Action.DELETE, steps)


@pytest.mark.parametrize(
    ("citation", "key"),
    [
        (Citation(number="4.10"), 3),
        (Citation(number="[4.1]"), 2),
        (Citation("Movement", number="4.10"), 3),
        (Citation("Gull", number="9.9"), 8),
        (Citation("“pilots evasions”"), 2),
        (Citation("4.1 Pilot's Evasion"), 2),
        (Citation("RAM"), 4),
        (Citation("Ram (2)"), 4),
        (Citation("Special ability"), 13),
        (Citation("Wind"), 14),
        (Citation("Winds"), 11),
        (Citation("Heron"), 6),
        (Citation("Heron", pages=(20,)), 6),
        (Citation("Gull", pages=(99,), path=("Our fixes",)), 8),
        (Citation("Actions", path=("Our fixes", "Heron")), 7),
        (Citation("Actions", path=("Gull",), pages=(21,)), 9),
        (Citation("Actions", pages=(22,)), 9),
        (Citation(pages=(10,)), 2),
    ],
)
def test_a_citation_finds_its_rule(citation, key):
    assert BOOK.find(citation, NOTE) == key


@pytest.mark.parametrize(
    ("citation", "instruction", "key"),
    [
        (Citation("Actions"), swap("may Dive."), 7),
        (Citation("Actions"), swap("It … glide"), 9),
        (Citation("Actions"), delete(Step(Unit.PARAGRAPH, 2)), 9),
        (Citation("Actions"), swap("+1"), 7),
        (Citation("Winds"), swap("吹く"), 14),
        (Citation(pages=(11,)), swap("fog"), 3),
        (Citation("Weather"), swap("gusts"), 11),
        (Citation("Weather"), swap("roll"), 10),
        (Citation("Weather"), swap("ships"), 10),
        (Citation("Weather"), delete(Step(Unit.TABLE)), 11),
        (Citation("Weather"), delete(Step(Unit.SUBENTRY, name="Embers")), 12),
        (Citation("Weather"), delete(Step(Unit.PARAGRAPH, 2)), 10),
    ],
)
def test_the_instruction_shows_which_rule_is_meant(citation, instruction, key):
    assert BOOK.find(citation, instruction) == key


@pytest.mark.parametrize(
    ("citation", "instruction", "reason"),
    [
        (Citation("Actions"), NOTE, "“Heron > Actions” (p. 21), “Gull > Actions” (p. 22)"),
        (Citation("Actions"), swap("div"), "Say which"),
        (Citation(pages=(11,)), delete(Step(Unit.PARAGRAPH, 2)), "2 rules are on page 11"),
        (Citation("Gull", number="4.1"), NOTE, "The number points to"),
    ],
)
def test_several_fits_are_never_guessed_between(citation, instruction, reason):
    result = BOOK.find(citation, instruction)
    assert result.ambiguous
    assert reason in result.reason


@pytest.mark.parametrize(
    ("citation", "reason"),
    [
        (Citation("Anchors"), "no rule called “Anchors”"),
        (Citation("Ward (Cold)"), "no rule called"),
        (Citation(number="4.2"), "no rule 4.2"),
        (Citation(pages=(99,)), "page 99"),
        (Citation(), "No rule is named"),
        (Citation("Recoil"), "sub-entry of “4 Movement > Ram (X)”"),
        (Citation("Weather", path=("Gull",)), "sub-entry of “Gull”"),
    ],
)
def test_a_miss_says_why(citation, reason):
    result = BOOK.find(citation, NOTE)
    assert not result.ambiguous
    assert reason in result.reason


TITLES = (
    "Fire Ball",
    "Fire Bolt",
    "Boarding Actions",
    "Wall of Thick Ice",
    "Hold On, Lads",
    "Level 12",
)
SPELLS = RuleFinder(
    [
        Candidate(key, title, "", (key,), None, f"This takes {key} turns.")
        for key, title in enumerate(TITLES, 1)
    ]
)


@pytest.mark.parametrize(
    ("citation", "instruction", "key"),
    [
        (Citation("Baording Actions"), NOTE, 3),
        (Citation("Boarding"), NOTE, 3),
        (Citation("Combat: Boarding Actions"), NOTE, 3),
        (Citation("Wall of Ice"), NOTE, 4),
        (Citation("Fire Bolt spell"), NOTE, 2),
        (Citation("Fire Boll", pages=(2,)), NOTE, 2),
        (Citation("Fire Boll"), swap("1 turns"), 1),
        (Citation("Grappling", pages=(3,)), swap("3 turns"), 3),
        (Citation("Fire Boll"), NOTE, None),
        (Citation("Fire Wall"), NOTE, None),
        (Citation("Fire"), NOTE, None),
        (Citation("Level 13"), NOTE, None),
        (Citation("Baording Actions"), swap("grapnel"), None),
        (Citation("Grappling", pages=(3,)), NOTE, None),
    ],
)
def test_a_near_title_is_offered_only_when_it_has_no_rival(citation, instruction, key):
    assert SPELLS.find(citation, instruction).nearest == key


def test_near_twins_are_both_named():
    reason = SPELLS.find(Citation("Fire Boll"), NOTE).reason
    assert "one of “Fire Ball” (p. 1), “Fire Bolt” (p. 2)" in reason


def test_a_title_with_a_comma_is_found_though_it_was_read_as_a_path():
    assert SPELLS.find(Citation("Lads", path=("Hold On",)), NOTE) == 5
