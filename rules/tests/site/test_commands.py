"""What every command gets from its base class and from the script."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from rules.errors import InputError
from rules.management.base import ErrataCommand
from rules.tests.site.processes import assert_refused, finish

EXPORT = ["export_sheet", "--game", "none", "--slug", "none"]
IMPORT = ["import_book", "book.md", "--game", "go", "--code", "RB", "--json"]


class Greet(ErrataCommand):
    failure = None

    def add_arguments(self, parser):
        self.add_json_argument(parser)

    def run(self, **options):
        self.progress("Working")
        if self.failure:
            raise self.failure
        self.report({"greeting": "Olá"}, "Said olá.")


def greet(*arguments, failure=None):
    command, stdout, stderr = Greet(), StringIO(), StringIO()
    command.failure = failure
    call_command(command, *arguments, stdout=stdout, stderr=stderr)
    return stdout.getvalue(), stderr.getvalue()


def test_progress_stays_out_of_the_result(db):
    assert greet() == ("Said olá.\n", "Working\n")
    assert json.loads(greet("--json")[0]) == {"greeting": "Olá"}


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        (InputError("Name a game."), "Name a game."),
        (OperationalError("database is locked"), "database is locked"),
    ],
)
def test_a_failure_becomes_a_message(db, failure, words):
    with pytest.raises(CommandError, match=words):
        greet(failure=failure)


def test_commands_that_start_together_on_an_empty_folder_all_work(site):
    (site.folder / "book.md").write_text("# Passing\n\nA player may pass.\n")
    processes = [
        site.start("import_book", "book.md", "--game", game, "--code", "RB", "--json")
        for game in ("one", "two", "three")
    ]
    results = [finish(process) for process in processes]
    assert [result.returncode for result in results] == [0, 0, 0], results
    assert [json.loads(result.stdout)["game"] for result in results] == ["one", "two", "three"]


def test_output_is_utf8_whatever_the_locale(site, db):
    (site.migrated().folder / "book.md").write_text("# Passing\n\nA player may pass.\n")
    result = site.run(*IMPORT, "--edition", "初版", PYTHONIOENCODING="ascii")
    assert json.loads(result.stdout)["edition"] == "初版"


def test_a_reader_that_stops_early_causes_no_traceback(site):
    process = site.start("--help")
    process.stdout.close()
    assert finish(process).stderr == ""


def test_help_lists_our_commands_and_not_djangos(site):
    overview = site.run().stdout
    assert "serve" in overview
    assert "runserver" not in overview


def test_a_damaged_database_is_named(site):
    site.data.mkdir()
    (site.data / "db.sqlite3").write_text("Not a database. " * 100)
    assert_refused(site.run(*EXPORT), "db.sqlite3")


def test_a_postgresql_that_is_not_running_is_named(site):
    result = site.run(*EXPORT, DATABASE_URL=f"postgres:///errata?host={site.folder}")
    assert_refused(result, "PostgreSQL is running")
