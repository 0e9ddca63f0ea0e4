"""Every kind of address with every action, on a small invented rowing game."""

import pytest

from rules.tests.text.editing import (
    EVERY,
    add,
    apply,
    bullet,
    cell,
    cut,
    paragraph,
    put,
    row,
    sentence,
    subentry,
    swap,
    table,
    words,
)
from rules.text.changes import Step, Unit
from rules.text.resolution import State

PROSE = "Row out. Drop the net. Wait.\n\nHaul it in.\n\nRow home. Sell the catch."
STEPS = "Each dawn:\n\n1. Bail.\n2. Row.\n    - Left oar\n    - Right oar\n3. Fish.\n\nThen rest."
BOAT = (
    "*Small boat, wooden*\n\n**Hull** 12 **Pace** +2<br>\n**Crew** 3\n\n"
    "**Cost:** 5 coins **Berth:** Any quay\n\nIt floats. It leaks.\n\n"
    "***Nimble (1/Day).*** It turns twice. Then it stops."
)
TIDES = "**Tides**\n\n| Roll | Tide |\n| --- | --- |\n| 1–3 | Ebb |\n| 4–6 | Flood |"
FLEET = "| Boat | Hull | Pace |\n| --- | --- | --- |\n| Skiff | 2 | 5 |\n| **Barge** | 9 |  |"
PROFILE = "| Hull | Pace |\n| --- | --- |\n| 2 | 5 |"
BETWEEN = Step(Unit.WORDS, name="Drop")

# The printed text, the change, and the one stretch that differs afterwards: before, then after.
EDITS = [
    (PROSE, put("Sail\nout."), PROSE, "Sail out."),
    (PROSE, cut(), PROSE, ""),
    (PROSE, put("Pull.", paragraph(2)), "Haul it in.", "Pull."),
    (PROSE, put("Pull:\n* hard", paragraph(-2)), "Haul it in.", "Pull:\n\n- hard"),
    (PROSE, put("Fish.", paragraph(1, 2)), "Row out. Drop the net. Wait.\n\nHaul it in.", "Fish."),
    (PROSE, cut(paragraph(1)), "Row out. Drop the net. Wait.\n\n", ""),
    (PROSE, cut(paragraph(-2, -1)), "\n\nHaul it in.\n\nRow home. Sell the catch.", ""),
    (PROSE, put("Pull.", sentence(4)), "Haul it in.", "Pull."),
    (PROSE, put("Eat.", paragraph(3), sentence(2)), "Sell the catch.", "Eat."),
    (PROSE, cut(sentence(1)), "Row out. ", ""),
    (PROSE, cut(sentence(-1)), " Sell the catch.", ""),
    (PROSE, cut(sentence(2, 3)), " Drop the net. Wait.", ""),
    (PROSE, cut(paragraph(2), sentence()), "Haul it in.\n\n", ""),
    (PROSE, cut(sentence(), old="Drop the net."), " Drop the net.", ""),
    (PROSE, put("Pull.", paragraph(2), old="Haul … in"), "Haul it in.", "Pull."),
    (PROSE, add("paragraph", "Sing.", "end"), "catch.", "catch.\n\nSing."),
    (PROSE, add("paragraph", "Sing.", "end", paragraph()), "catch.", "catch.\n\nSing."),
    (PROSE, add(None, "Sing.", "start"), "Row out.", "Sing.\n\nRow out."),
    (PROSE, add("paragraph", "Sing.", "after", paragraph(1)), "Wait.", "Wait.\n\nSing."),
    (PROSE, add("paragraph", "Sing.", "before", paragraph(2)), "Haul", "Sing.\n\nHaul"),
    (PROSE, add("sentence", "Sing.", "end", paragraph(1)), "Wait.", "Wait. Sing."),
    (PROSE, add("sentence", "Sing.", "start", paragraph(2)), "Haul", "Sing. Haul"),
    (PROSE, add("sentence", "Sing.", "before", sentence(-1)), "Sell", "Sing. Sell"),
    (PROSE, add("sentence", "Sing.", "end"), "catch.", "catch. Sing."),
    (PROSE, add("sentence", "Sing.", "after", words(), old="Drop"), "net.", "net. Sing."),
    (PROSE, add("words", "at dawn,", "start"), "Row out", "At dawn, row out"),
    (PROSE, add("words", "by hand.", "end", paragraph(2)), "it in.", "it in by hand."),
    (PROSE, add("words", ", slowly", "end", sentence(1)), "out.", "out, slowly."),
    (PROSE, add("words", "big", "before", words(), old="net"), "net", "big net"),
    (PROSE, add("words", "all", "after", BETWEEN, old="Drop the"), "Drop", "Drop all"),
    (PROSE, add("bullet", "Sing", "end"), "catch.", "catch.\n\n- Sing"),
    (PROSE, add("table", PROFILE, "after", paragraph(2)), "it in.", f"it in.\n\n{PROFILE}"),
    (PROSE, put("…the net twice."), "the net.", "the net twice."),
    (PROSE, put("Trade the …", paragraph(3)), "Sell", "Trade"),
    (PROSE, put("...Drop a fine net...", paragraph(1)), "the net", "a fine net"),
    (PROSE, swap("net", "line."), "net", "line"),
    (PROSE, swap("the net.", "a line."), "the net", "a line"),
    (PROSE, swap("drop.", "cast."), "Drop", "Cast"),
    (PROSE, swap("Net", "Line"), "net", "line"),
    (PROSE, swap("row", "sail", paragraph(3)), "Row home", "Sail home"),
    (PROSE, cut(paragraph(1), words(), old="the"), "Drop the", "Drop"),
    (PROSE, cut(words(), old="Sell"), "Sell the", "The"),
    (PROSE, cut(words(), old="out"), "Row out", "Row"),
    ("Row, then row.", put("sail", EVERY, old="row"), "Row, then row", "Sail, then sail"),
    ("Then, row, bail, fish.", cut(words(), old="Then"), "Then, row", "Row"),
    ("Row, bail, fish.", cut(words(), old="bail"), "bail, ", ""),
    ("Row (twice) home.", cut(words(), old="twice"), "(twice) ", ""),
    ("Row 3, not 3.5 or 13.", swap("3", "4"), "3,", "4,"),
    ("The boat’s 1–2 “oars”.", swap('boat\'s 1-2 "oars"', "sail"), "boat’s 1–2 “oars”", "sail"),
    ("Gain Grit. Grit fades.", add("words", "Old", "start", sentence(2)), ". Grit", ". Old Grit"),
    ("帆を張る。網を引く。", swap("網", "綱"), "網", "綱"),
    ("帆を張る。網を引く。", add("sentence", "待つ。", "after", sentence(1)), "網", "待つ。網"),
    ("Use **long oars** now.", swap("long oars", "poles"), "long oars", "poles"),
    ("Use **long oars** now.", swap("oars now", "poles"), " oars** now", "** poles"),
    ("Use **long oars** now.", swap("Use long", "Lift"), "Use **long ", "Lift **"),
    ("Use **long oars** now.", swap("oars", "**poles**"), "oars", "poles"),
    ("Use **long oars** now.", cut(words(), old="long oars"), "**long oars** ", ""),
    ("Use **long oars** now.", cut(words(), old="long"), "long ", ""),
    ("See [Oars](../oars/).", swap("See Oars", "Row"), "See [Oars](../oars/)", "Row"),
    ("Go. *Row. Rest.*", cut(sentence(2)), "Row. ", ""),
    ("Go. *Row. Rest.*", put("Nap.", sentence(3)), "Rest.", "Nap."),
    ("Go. **Never row.**", put("Nap.", sentence(2)), "**Never row.**", "Nap."),
    ("Go.\n\n> Ann rows home.", swap("rows", "sails"), "rows", "sails"),
    (STEPS, put("Pump.", bullet(1)), "Bail.", "Pump."),
    (STEPS, put("- Sail.", bullet(2)), "Row.\n    - Left oar\n    - Right oar", "Sail."),
    (STEPS, put("Pole", bullet(2), bullet(-1)), "Right oar", "Pole"),
    (STEPS, put("3. Eat.\n4. Nap.", bullet(-1)), "Fish.", "Eat.\n4. Nap."),
    (STEPS, cut(bullet(1, 2)), "Bail.\n2. Row.\n    - Left oar\n    - Right oar\n3. ", ""),
    (STEPS, cut(bullet(2), bullet(1)), "    - Left oar\n", ""),
    (STEPS, cut(bullet(3), sentence(1)), "\n3. Fish.", ""),
    (STEPS, cut(paragraph(2)), "\n\nThen rest.", ""),
    (STEPS, add("bullet", "Nap.", "end"), "Fish.", "Fish.\n4. Nap."),
    (STEPS, add("bullet", "• Nap.", "after", bullet(2)), "3. Fish.", "3. Nap.\n4. Fish."),
    (STEPS, add("bullet", "Pole", "before", bullet(2), bullet(1)), "- Left", "- Pole\n    - Left"),
    (STEPS, add("sentence", "Hurry.", "end", bullet(2)), "Row.", "Row. Hurry."),
    (BOAT, put("It sinks.", paragraph(1)), "It floats. It leaks.", "It sinks."),
    (BOAT, put("It spins.", paragraph(2), sentence(1)), "It turns twice.", "It spins."),
    (BOAT, put("14", subentry("hull")), "12", "14"),
    (BOAT, put("+3", cell("Pace")), "+2", "+3"),
    (BOAT, put("Cost: 6 coins", subentry("Cost")), "5 coins", "6 coins"),
    (BOAT, put("**Berth:** None", subentry("Berth")), "Any quay", "None"),
    (BOAT, put("It spins.", subentry("Nimble")), "It turns twice. Then it stops.", "It spins."),
    (BOAT, cut(subentry("Pace")), " **Pace** +2", ""),
    (BOAT, cut(subentry("Crew")), "<br>\n**Crew** 3", ""),
    (BOAT, cut(subentry("Nimble"), sentence(-1)), " Then it stops.", ""),
    (BOAT, swap("3", "4", subentry("Crew")), "3", "4"),
    (BOAT, add("subentry", "**Oars** 2", "after", subentry("Crew")), "3", "3<br>\n**Oars** 2"),
    (BOAT, add("words", "or beach", "end", subentry("Berth")), "quay", "quay or beach"),
    ("- **Bail.** Lose water.\n- Row", put("Dry.", subentry("Bail")), "Lose water.", "Dry."),
    ("- **Bail.** Lose water.\n- Row", cut(subentry("Bail")), "- **Bail.** Lose water.\n", ""),
    (TIDES, put(PROFILE, table()), TIDES.partition("\n\n")[2], PROFILE),
    (f"{TIDES}\n\n{FLEET}", cut(table("Tides table")), f"{TIDES}\n\n", ""),
    (f"{TIDES}\n\n{FLEET}", cut(table(2)), f"\n\n{FLEET}", ""),
    (TIDES, put("Surge", row("4-6")), "Flood", "Surge"),
    (TIDES, put("4–6: Surge", row("4-6")), "Flood", "Surge"),
    (TIDES, put("4+ | Surge", table(), row(-1)), "4–6 | Flood", "4+ | Surge"),
    (TIDES, cut(row("1-3")), "| 1–3 | Ebb |\n", ""),
    (TIDES, add("row", "7 | Bore", "end"), "Flood |", "Flood |\n| 7 | Bore |"),
    (TIDES, add("row", "| 0 | Dry |", "before", row(1)), "| 1–3", "| 0 | Dry |\n| 1–3"),
    (TIDES, put("Slack", cell("1-3")), "Ebb", "Slack"),
    (FLEET, put("3", row("Skiff"), cell("Hull"), old="2"), "2", "3"),
    (FLEET, put("1|2", row("barge"), cell("Pace")), "9 |  |", r"9 | 1\|2 |"),
    (FLEET, cut(row("Skiff"), cell(-1)), "5", ""),
    (FLEET, swap("9", "8", row("Barge")), "9", "8"),
    (PROFILE, put("6", cell("Pace")), "5", "6"),
]

MISSES = [
    (PROSE, cut(paragraph(5)), "three paragraphs, so the fifth paragraph"),
    (PROSE, cut(paragraph()), "Say which"),
    (PROSE, cut(paragraph(2), sentence(2)), "The second paragraph has one sentence"),
    (PROSE, cut(paragraph(3, 1)), "can't be found"),
    (PROSE, cut(bullet(1)), "no bullets"),
    (PROSE, cut(subentry("Oars")), "no “Oars” entry"),
    (PROSE, cut(sentence(1), old="Haul it in."), "doesn't read as"),
    (PROSE, put("", paragraph(1)), "no new wording"),
    (PROSE, put("Row home. Sell the whole catch.", paragraph(2)), "third paragraph"),
    (PROSE, put("…gulls circle."), "fragment"),
    (PROSE, swap("row", "sail"), "two times"),
    (PROSE, swap("cat", "dog"), "aren't where"),
    (PROSE, swap("line", "net"), "already applied"),
    (PROSE, swap("Haul", "Haul it"), "already applied"),
    (PROSE, add("paragraph", "Row home. Sell the catch.", "end"), "already applied"),
    (PROSE, add("row", "1 | 2", "end"), "no table"),
    (FLEET, put("3", cell("Hull")), "which row"),
    (FLEET, put("3", row("Skiff")), "three columns"),
    (FLEET, swap("2 5", "7"), "aren't where"),
    ("Row. " * 301, put("sail", EVERY, old="row"), "over 300 times"),
    ("", cut(sentence(1)), "no sentences"),
]


@pytest.mark.parametrize(("printed", "instruction", "before", "after"), EDITS)
def test_a_change_alters_only_the_part_it_names(printed, instruction, before, after):
    assert printed.count(before) == 1
    resolution = apply(printed, instruction)
    assert resolution.outcomes[0].reason is None
    assert resolution.text == printed.replace(before, after)


@pytest.mark.parametrize(("printed", "instruction", "reason"), MISSES)
def test_a_change_that_does_not_fit_says_why_and_alters_nothing(printed, instruction, reason):
    resolution = apply(printed, instruction)
    assert resolution.text == printed
    assert resolution.outcomes[0].state is State.UNMATCHED
    assert reason in resolution.outcomes[0].reason


@pytest.mark.parametrize(
    ("listed", "position", "new", "result"),
    [
        ("Agile, Fast (2)", "end", "Tough", "Agile, Fast (2), Tough"),
        ("Agile, Fast.", "end", "Hard to Hit", "Agile, Fast, Hard to Hit."),
        ("Agile, Fast", "start", "Tough", "Tough, Agile, Fast"),
        ("Agile, Fast", "end", ", Tough", "Agile, Fast, Tough"),
        ("Agile, Fast", "end", "(2)", "Agile, Fast (2)"),
        ("Once hit, treat as Light", "end", "Cavalry", "Once hit, treat as Light Cavalry"),
    ],
)
def test_a_name_added_to_a_list_of_names_gets_its_comma(listed, position, new, result):
    change = add("words", new, position, subentry("Traits"))
    assert apply(f"**Traits:** {listed}", change).text == f"**Traits:** {result}"
