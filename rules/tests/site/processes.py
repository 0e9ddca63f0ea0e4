"""Runs the real script in a process of its own, away from the checkout."""

import os
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from django.conf import settings

from rules.tests.migrated import copy_migrated_sqlite

MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]
# CI names an installed copy here, to put it through the same tests as the checkout.
SCRIPT = [os.environ["ERRATA_TEST_SCRIPT"]] if "ERRATA_TEST_SCRIPT" in os.environ else MANAGE


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass(frozen=True)
class Site:
    folder: Path

    @property
    def data(self):
        return self.folder / "data"

    def migrated(self):
        """Gives it an SQLite database with empty tables, which saves migrating."""
        self.data.mkdir(parents=True)
        copy_migrated_sqlite(self.data / "db.sqlite3")
        return self

    def start(self, *arguments, program=SCRIPT, **variables):
        environment = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
        return subprocess.Popen(
            [*program, *map(str, arguments)],
            cwd=self.folder,
            env=environment | {"ERRATA_DATA": str(self.data)} | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            process_group=0,
        )

    def run(self, *arguments, **options):
        return finish(self.start(*arguments, **options))

    @contextmanager
    def serving(self, *arguments, **variables):
        port = free_port()
        with self.start("serve", "--port", port, *arguments, **variables) as process:
            try:
                greeting = process.stdout.readline()
                assert greeting, process.stderr.read()
                yield Server(process, port, greeting)
            finally:
                if process.poll() is None:
                    process.terminate()
                    finish(process)


def finish(process):
    try:
        stdout, stderr = process.communicate(timeout=120)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    port: int
    greeting: str

    def get(self, path, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as http:
            http.request("GET", path, headers=headers or {})
            response = http.getresponse()
            response.body = response.read()
            return response


def assert_refused(result, words):
    assert result.returncode != 0
    assert result.stdout == ""
    assert words in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
