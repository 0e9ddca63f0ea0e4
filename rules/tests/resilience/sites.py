"""A site whose commands are forked from a nursery."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.conf import settings

from rules.tests.resilience.browsing import Browser
from rules.tests.resilience.stores import Postgresql, Sqlite
from rules.tests.site.processes import free_port, is_listening

FURNISH = ("shell", "--no-imports", "-c", "import rules.tests.resilience.club as c; c.furnish()")


def wait_until(is_so, explain=str, *, pause=0.02):
    deadline = time.monotonic() + 180
    while not is_so():
        assert time.monotonic() < deadline, explain()
        time.sleep(pause)


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str
    journal: list[str]


class ForkedSite:
    """It runs one server and one command at a time."""

    def __init__(self, folder, data, nursery, store):
        self.folder, self.data, self.nursery, self.store = folder, data, nursery, store
        self.port, self.server = free_port(), None
        self.log, self.journal = folder / "server.log", folder / "journal"

    def browser(self):
        return Browser(self.port)

    def run(self, *arguments, trap=""):
        log = self.folder / "command.log"
        status = self._ask(wait=self._fork(arguments, log, trap))
        return Outcome(status, log.read_text(), self.read_journal())

    def furnish(self):
        outcome = self.run(*FURNISH)
        assert outcome.status == 0, outcome.output

    def serve(self, *options, trap=""):
        self.server = self._fork(("serve", "--port", self.port, *options), self.log, trap)

        def is_up():
            said = self.log.read_text()
            assert "Error" not in said, said
            return "Its data folder is" in said

        wait_until(is_up, self.log.read_text)

    def kill(self):
        if self.server:
            with suppress(ProcessLookupError):
                os.killpg(self.server, signal.SIGKILL)
            self.await_death()

    def await_death(self):
        status, self.server = self._ask(wait=self.server), None
        wait_until(lambda: not is_listening(self.port))
        return status

    def read_journal(self):
        """What was noted since it was last read."""
        events = self.journal.read_text().splitlines()
        self.journal.write_text("")
        return events

    def _fork(self, arguments, log, trap):
        log.write_text("")
        self.journal.write_text("")
        arguments = [str(each) for each in arguments]
        return self._ask(
            arguments=arguments, log=str(log), journal=str(self.journal), trap=str(trap)
        )

    def _ask(self, **order):
        print(json.dumps(order), file=self.nursery.stdin, flush=True)
        return int(self.nursery.stdout.readline())


@contextmanager
def forked_site(folder, static, *, data=None, database_url="", **variables):
    """`static` is where every such site keeps its static files, so that they are hashed once."""
    data = data or folder / "data"
    data.mkdir(exist_ok=True)
    (data / "static").symlink_to(static)
    variables |= {
        "DJANGO_SETTINGS_MODULE": "errata_site.serve_settings",
        "ERRATA_DATA": str(data),
        "DATABASE_URL": database_url,
    }
    store = Postgresql(database_url) if database_url else Sqlite(data / "db.sqlite3", folder)
    with subprocess.Popen(
        [sys.executable, "-m", "rules.tests.resilience.nursery"],
        cwd=settings.BASE_DIR,
        env=os.environ | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as nursery:
        site = ForkedSite(folder, data, nursery, store)
        try:
            yield site
        finally:
            site.kill()
