"""SIGKILL in the middle of writes. The journal of `traps.py` shows where each kill landed."""

import signal
from collections import Counter
from dataclasses import replace
from http.client import HTTPException
from itertools import count, cycle
from random import Random

import pytest

from rules.tests.resilience import club
from rules.tests.resilience.sites import forked_site
from rules.tests.resilience.traps import HEADER, Trap

KILLS = pytest.mark.parametrize(("kind", "kills"), [("sqlite", 50), ("postgresql", 10)])
MOMENTS = ["write", "during", "write", "after", "write", "write", "during"]
SERVE = ("--workers", 1, "--no-demo")


@pytest.fixture
def site(request, kind):
    site = request.getfixturevalue(f"{kind}_site")
    yield site
    site.kill()


class Judge:
    """Draws each trap, and holds what is stored afterwards to all or nothing."""

    def __init__(self, site):
        self.site, self.random, self.moments = site, Random(8), cycle(MOMENTS)
        self.landings = Counter()

    def trap(self, writes, **options):
        at, delay = self.random.randint(1, writes), self.random.uniform(0, 0.001)
        return Trap(next(self.moments), at, delay, **options)

    def check(self, journal, before, is_whole):
        assert journal[0] == "write"
        landing = next(event for event in journal if event != "write")
        self.landings[landing] += 1
        after = self.site.store.checked_rows()
        if landing == "in a transaction":
            assert after == before
        elif landing == "in its commit":
            assert after == before or is_whole(after)
        else:
            assert landing == "after its commit"
            assert is_whole(after)
        return after

    def conclude(self, kills):
        print(dict(self.landings))
        assert self.landings.total() == kills
        assert self.landings["in a transaction"] >= kills // 2
        assert self.landings["after its commit"]


def growth(before, after):
    return {table: len(rows) - len(before[table]) for table, rows in after.items()}


@KILLS
def test_a_killed_server_keeps_what_it_acknowledged_and_half_of_nothing(site, kills):
    judge, numbers, code = Judge(site), count(), club.packet_code(site.store)
    # By the table that each adds a row to, with how many rehearsals it starts with.
    acts = {
        "rules_comment": (0, lambda who: club.comment(who, f"Gust {next(numbers)}?")),
        "rules_entryrevision": (1, lambda who: club.edit(who, f"Stop in {next(numbers)}.")),
        "rules_errataentry": (1, lambda who: club.add_entry(who, f"Wind {next(numbers)}")),
        "rules_picture": (0, lambda who: club.add_picture(who, next(numbers))),
        "rules_packetversion": (0, lambda who: club.publish(who, code)),
    }

    def attempt(table, trap):
        rehearsals, act = acts[table]
        trap = replace(trap, rehearsals=rehearsals)
        site.read_journal()
        return act(organiser.but(post_headers={HEADER: str(trap)}))

    def acknowledge(table):
        assert attempt(table, Trap()).status_code == (200 if table == "rules_picture" else 302)
        acknowledged[table] += 1
        return len(site.read_journal())

    site.serve(*SERVE, trap=Trap())
    organiser = club.sign_in(site.browser())
    stored, acknowledged = site.store.checked_rows(), Counter()
    writes = {table: acknowledge(table) for table in acts}
    acknowledged["rules_entryrevision"] += 1
    for _, table in zip(range(kills), cycle(acts)):
        # There has to be something new to publish.
        acknowledge("rules_entryrevision" if table == "rules_packetversion" else "rules_picture")
        before = site.store.checked_rows()
        assert {each: growth(stored, before)[each] for each in acts} == {
            each: acknowledged[each] for each in acts
        }
        with pytest.raises((ConnectionError, HTTPException)):
            attempt(table, judge.trap(writes[table]))
        assert site.await_death() == -signal.SIGKILL
        stored = judge.check(
            site.read_journal(),
            before,
            lambda after, before=before, table=table: growth(before, after)[table] == 1,
        )
        acknowledged.clear()
        site.serve(*SERVE, trap=Trap())
    assert site.store.checked_rows() == stored
    assert "Stop in" in organiser.get(f"/p/{code}/search/?q=stop").text.replace("</mark>", "")
    judge.conclude(kills)


@KILLS
def test_a_killed_import_is_stored_whole_or_not_at_all(site, tmp_path, kills):
    judge, numbers = Judge(site), count()
    book, sheet = tmp_path / "book.md", tmp_path / "sheet.md"
    book.write_text("".join(f"## Knot {n}x\n\nTie it {n} times.\n\n" for n in range(20)))
    entry = "### Entry: Slack {0}\n\nKnot {0}x: Change “Tie” to “Loop”.\n\n"
    sheet.write_text("".join(map(entry.format, range(4))))

    def import_book(trap):
        game = f"knots-{next(numbers)}"
        return site.run("import_book", book, "--game", game, "--code", "RB", trap=trap)

    def import_sheet(trap):
        name = f"club-{next(numbers)}"
        options = ("--game", "knots-0", "--slug", name, "--group", name)
        return site.run("import_sheet", sheet, *options, trap=trap)

    def complete(command):
        before = site.store.checked_rows()
        outcome = command(Trap())
        assert outcome.status == 0, outcome.output
        return len(outcome.journal), growth(before, site.store.checked_rows())

    wholes = {command: complete(command) for command in (import_book, import_sheet)}
    stored = site.store.checked_rows()
    for _, (command, (writes, whole)) in zip(range(kills), cycle(wholes.items())):
        outcome = command(judge.trap(writes))
        assert outcome.status == -signal.SIGKILL, outcome.output
        stored = judge.check(
            outcome.journal,
            stored,
            lambda after, before=stored, whole=whole: growth(before, after) == whole,
        )
    assert {command: complete(command) for command in wholes} == wholes
    judge.conclude(kills)


def test_a_first_start_that_is_killed_while_migrating_or_loading_the_demo_starts_again(
    tmp_path, static
):
    traps = [
        Trap("write", 2, matching="CREATE TABLE"),
        # Left to itself, Django commits a migration's tables before it records that it has run.
        Trap("after", matching='CREATE TABLE "auth_permission"'),
        Trap("write", 2, matching='INSERT INTO "rules_errataentry"'),
    ]
    with forked_site(tmp_path, static) as site:
        for trap in traps:
            outcome = site.run("serve", "--port", site.port, trap=trap)
            assert outcome.status == -signal.SIGKILL, outcome.output
        assert site.store.query("SELECT * FROM rules_game") == []
        site.serve("--workers", 1)
        assert "Loaded the demo." in site.log.read_text()
        assert "Saltmarsh Salvage" in site.browser().get("/").text
