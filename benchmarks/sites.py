"""A throwaway site, driven as an operator would: by its commands and its own server."""

import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Finished:
    """A command's JSON, and the CPU time that it took, which other work disturbs little."""

    reply: Any
    cpu_seconds: float


class Client:
    """One connection, kept open as a browser keeps it, and so served by one worker."""

    def __init__(self, port: int, server_pid: int = 0, *, patience: float = 60) -> None:
        self.port, self.server_pid = port, server_pid
        self.headers: dict[str, str] = {}
        self.origin = f"http://{LOOPBACK}:{port}"
        self._connection = HTTPConnection(LOOPBACK, port, timeout=patience)

    def json(self, path: str) -> Any:
        return json.loads(self.text(path))

    def text(self, path: str) -> str:
        return self._get(path, "identity").decode()

    def seconds(self, path: str) -> float:
        start = time.perf_counter()
        self._get(path, "gzip")
        return time.perf_counter() - start

    def close(self) -> None:
        self._connection.close()

    def _get(self, path: str, encoding: str) -> bytes:
        self._connection.request("GET", path, headers=self.headers | {"Accept-Encoding": encoding})
        response = self._connection.getresponse()
        body = response.read()
        if response.status != 200:
            raise SystemExit(f"{path} answered {response.status}, so it can't be measured.")
        return body


@dataclass(frozen=True)
class Site:
    """Always on SQLite in `folder`, so that a benchmark never writes to a real database."""

    folder: Path

    def run(self, *arguments: str | Path) -> Finished:
        before = _cpu_seconds_of_children()
        command = [sys.executable, MANAGE, *arguments, "--json"]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{arguments[0]} failed:\n{done.stderr}")
        return Finished(json.loads(done.stdout), _cpu_seconds_of_children() - before)

    @contextmanager
    def serving(self, *options: str) -> Iterator[Client]:
        """A new server, whose caches are empty."""
        port = free_port()
        command = [sys.executable, str(MANAGE), "serve", "--no-demo", "--port", str(port)]
        command += options
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE) as server:
            try:
                if not (server.stdout and server.stdout.readline()):
                    raise SystemExit("The server didn't start.")
                wait_for(port)
                with closing(Client(port, server.pid)) as client:
                    yield client
            finally:
                server.terminate()

    @property
    def environment(self) -> dict[str, str]:
        ours = ("DATABASE_URL", "ERRATA_URL", "DJANGO_SETTINGS_MODULE")
        inherited = {name: value for name, value in os.environ.items() if name not in ours}
        return inherited | {"ERRATA_DATA": str(self.folder)}


def built_once(folder: Path, build: Callable[[], Any]) -> Any:
    """What `build` said of the folder. That is kept last, so a build cut short starts again."""
    record = folder.with_suffix(".json")
    if not record.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        record.write_text(json.dumps(build()))
    return json.loads(record.read_text())


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(port: int) -> None:
    for _ in range(300):
        try:
            socket.create_connection((LOOPBACK, port)).close()
        except ConnectionRefusedError:
            time.sleep(0.1)
        else:
            return
    raise SystemExit("The server didn't start listening.")
