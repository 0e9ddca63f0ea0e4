import json
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rules.importing.sheets import read_sheet
from rules.models import EntryRevision, Game, Group, Sheet
from rules.tests.actions.samples import BOOK

pytestmark = pytest.mark.django_db

FIXTURES = Path(__file__).parents[3] / "fixtures"


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=StringIO())
    return output.getvalue()


@pytest.fixture
def write(tmp_path):
    def write(text, name="club rules.md"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_import_book_reports_the_edition(write):
    reply = run("import_book", write(BOOK), "--game=sea", "--code=RB", "--edition=2.1", "--json")
    expected = {"game": "sea", "code": "RB", "edition": "2.1", "rules": 5, "doubts": []}
    assert json.loads(reply) == expected


def test_import_sheet_reports_each_change(write):
    run("import_book", write(BOOK), "--game=sea", "--code=RB")
    sheet = write("Tacking (p.20RB): Add a paragraph at the end:\n\nDuck.\n")
    reply = json.loads(run("import_sheet", sheet, "--game=sea", "--json"))
    assert (reply["sheet"], reply["entries"][0]["lines"]) == ("club-rules", [[1, 1], [3, 3]])
    assert reply["entries"][0]["changes"] == [
        {
            "rule": "tacking",
            "rule_title": "Tacking",
            "book": "RB",
            "pages": [20],
            "action": "insert",
            "address": [{"unit": "paragraph", "index": None}],
            "position": "end",
            "adds": "paragraph",
            "old": None,
            "text": "Duck.",
            "state": "applied",
            "reason": None,
        }
    ]


def test_a_dry_run_or_a_failure_leaves_nothing_behind(write):
    sheet = write("Tacking: Delete the rule.")
    assert "nothing was stored" in run("import_sheet", sheet, "--game=a", "--group=b", "--dry-run")
    run("import_book", write(BOOK, "b.md"), "--game=a", "--group=b", "--code=RB", "--dry-run")
    with pytest.raises(CommandError, match="isn't a web address"):
        run("import_sheet", sheet, "--game=a", "--group=b", "--source=javascript:alert(1)")
    assert not Game.objects.exists()
    assert not Group.objects.exists()


def test_exporting_an_unknown_sheet_lists_the_known_ones(write):
    run("import_sheet", write("Tacking: Delete the rule."), "--game=sea")
    with pytest.raises(CommandError, match="Its sheets: club-rules"):
        run("export_sheet", "--game=sea", "--slug=other")
    with pytest.raises(CommandError, match="games: sea"):
        run("export_sheet", "--game=land", "--slug=other")


@pytest.mark.parametrize("private", [[], ["--private"]])
@pytest.mark.parametrize("name", ["salvage/harbour-club.md", "restatements/kow-armada.md"])
def test_an_export_reads_back_without_loss(write, name, private):
    source = FIXTURES / name
    run("import_sheet", source, "--game=one", "--slug=ours", "--group=club", *private)
    exported = run("export_sheet", "--game=one", "--slug=ours")
    revisions = EntryRevision.objects.count()
    run("import_sheet", write(exported), "--game=one")
    assert EntryRevision.objects.count() == revisions
    run("import_sheet", write(exported), "--game=two", "--group=club")
    assert run("export_sheet", "--game=two", "--slug=ours") == exported
    assert Sheet.objects.get(game__slug="two").is_private == bool(private)

    original, copy = read_sheet(source.read_text("utf-8"), source.parent), read_sheet(exported)
    assert set(copy.pictures) == set(original.pictures)
    unnamed = {"slug": "", "requires": (), "excludes": (), "lines": ()}
    assert [replace(e, **unnamed) for e in copy.entries] == [
        replace(e, **unnamed) for e in original.entries
    ]
