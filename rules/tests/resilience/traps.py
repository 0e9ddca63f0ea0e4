"""Has a process group killed at a chosen point of a write. It runs inside that process."""

import json
import os
import signal
import threading
from dataclasses import asdict, dataclass

from django.core.signals import request_started
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

HEADER = "X-Trap"
_WRITES = ("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER")


@dataclass(frozen=True)
class Trap:
    """Springs after a number of writes, or `during` or `after` the commit of the first.

    Only writes that hold `matching` count, and none before `rehearsals` have been rolled back.
    """

    moment: str = "never"
    writes: int = 0
    delay: float = 0
    matching: str = ""
    rehearsals: int = 0

    def __str__(self):
        return json.dumps(asdict(self))


class Trapper:
    """Notes each write and the kill in `journal`, as evidence of where the kill landed."""

    def __init__(self, journal, trap):
        self.journal = os.open(journal, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.arm(trap)
        commit, rollback = BaseDatabaseWrapper.commit, BaseDatabaseWrapper.rollback
        BaseDatabaseWrapper.commit = lambda database: self.commit(lambda: commit(database))
        BaseDatabaseWrapper.rollback = lambda database: self.rollback(lambda: rollback(database))
        connection_created.connect(self.watch, weak=False)
        request_started.connect(self.rearm, weak=False)

    def arm(self, trap):
        self.trap, self.writes, self.rollbacks = Trap(**json.loads(trap)), 0, 0

    def rearm(self, environ, **others):
        self.arm(environ.get("HTTP_X_TRAP", "{}"))

    def watch(self, connection, **others):
        if self.execute not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, self.execute)
        if connection.vendor == "sqlite":
            # So that an unfinished transaction spills into the log, as a long book's does.
            connection.connection.execute("PRAGMA cache_size=20")

    def execute(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        # A rate limit is counted in a transaction of its own, and is no part of the act.
        is_write = sql.lstrip().startswith(_WRITES) and "rules_tally" not in sql
        if is_write and self.trap.matching in sql and self.rollbacks >= self.trap.rehearsals:
            self.writes += 1
            self.note("write")
            if self.trap.moment == "write" and self.writes == self.trap.writes:
                is_open = context["connection"].in_atomic_block
                self.kill("in a transaction" if is_open else "outside any transaction")
        return result

    def commit(self, commit):
        is_due = self.writes and self.trap.moment in ("during", "after")
        if is_due and self.trap.moment == "during":
            threading.Timer(self.trap.delay, self.kill, ["in its commit"]).start()
        commit()
        if is_due:
            self.kill("after its commit")

    def rollback(self, rollback):
        self.rollbacks += 1
        rollback()

    def kill(self, where):
        self.note(where)
        os.killpg(0, signal.SIGKILL)

    def note(self, event):
        os.write(self.journal, f"{event}\n".encode())
