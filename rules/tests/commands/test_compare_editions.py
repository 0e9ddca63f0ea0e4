import json

import pytest
from django.core.management import CommandError

from rules.tests.builders import add_book, add_sheet
from rules.tests.commands.test_importing import run
from rules.tests.views.comparing.editions import FIRST, SECOND

CLUB = """
### Entry: Late dusk

Ending (p.9RB): Change “Dusk” to “Midnight”.

### Entry: Short run

Launching (p.2RB): Change “Run three paces” to “Run two paces”.

### Entry: Steep dives

Diving (p.3RB): Change “two spans” to “six spans”.

### Entry: Sweet bribes

Bribes (p.7RB): Change “marbles” to “toffee”.
"""
BOOK = ("--game=demo", "--code=rb")


@pytest.fixture(autouse=True)
def editions(db):
    add_book(FIRST, edition="1")
    add_sheet(CLUB, group="hill")
    add_book(SECOND, edition="2")


def test_json_has_a_row_for_each_rule_or_part_and_a_verdict_for_each_entry():
    reply = json.loads(run("compare_editions", "1", "2", *BOOK, "--json"))
    rows = [
        (row["old"] and row["old"]["number"], row["new"] and row["new"]["number"], row["change"])
        for row in reply["rules"]
    ]
    assert rows == [
        ("1", "1", "same"),
        ("1.1", "1.1", "reworded"),
        (None, "1.2", "added"),
        ("1.2", "1.3", "moved"),
        ("1.3", "1.4", "moved"),
        ("1.4", "1.5", "moved"),
        ("2", "2", "same"),
        ("2.1", "2.1", "split"),
        ("2.1", "2.2", "split"),
        ("2.2", "2.3", "reworded"),
        ("2.3", None, "removed"),
        ("3", "3", "same"),
        ("3.1", "3.1", "merged"),
        ("3.2", "3.1", "merged"),
    ]
    assert reply["rules"][0]["old"] == {"slug": "flying", "title": "Flying", "number": "1"}
    assert reply["entries"] == [
        {"entry": "late-dusk", "verdict": "applies"},
        {"entry": "short-run", "verdict": "needs-review"},
        {"entry": "steep-dives", "verdict": "moved"},
        {"entry": "sweet-bribes", "verdict": "rule-removed"},
    ]


def test_plain_output_folds_runs_and_names_entries():
    lines = [" ".join(line.split()) for line in run("compare_editions", 1, 2, *BOOK).splitlines()]
    assert lines[0].startswith("RB:1 → RB:2: 3 unchanged, 3 moved, 2 reworded")
    assert "Moved 1.2–1.4 are now 1.3–1.5" in lines
    assert "needs-review Short run (short-run)" in lines


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (("1", "9", *BOOK), "RB has no edition “9”. Its editions: 1, 2."),
        (("1", "2", "--game=demo", "--code=XP"), "no book “XP”. Its books: RB."),
        (("1", "2", "--game=chess", "--code=RB"), "no game “chess”. This site's games: demo."),
    ],
)
def test_an_unknown_name_is_refused_with_the_known_ones(arguments, error):
    with pytest.raises(CommandError, match=error):
        run("compare_editions", *arguments)
