"""Writing a log without ever waiting for its reader."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

MOST_WAITING = 5000
# One write for many lines is what makes a line cheap.
_GATHERING_S = 0.05
# A pipe takes this much in one piece, so the lines of two workers never mix.
_WRITE_BYTES = 4096


class Outlet:
    """A thread does the writing. If that stalls or fails, the oldest lines are dropped."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._lines: deque[str] = deque(maxlen=MOST_WAITING)
        self._has_lines = threading.Event()
        self._unstarted = threading.Lock()
        self._is_writing = False

    def put(self, line: str) -> None:
        self._lines.append(line)
        if not self._has_lines.is_set():
            self._has_lines.set()
            if self._unstarted.acquire(blocking=False):
                threading.Thread(target=self._work, name="log", daemon=True).start()

    def drain(self, seconds: float = 1) -> None:
        """Before the process ends: wait for the last lines, but not for a reader that is stuck."""
        deadline = time.monotonic() + seconds
        while (self._lines or self._is_writing) and time.monotonic() < deadline:
            time.sleep(0.01)

    def _work(self) -> None:
        while self._has_lines.wait():
            time.sleep(_GATHERING_S)
            self._has_lines.clear()
            self._is_writing = True
            for piece in self._pieces():
                with suppress(OSError):
                    while piece:
                        piece = piece[os.write(self._descriptor, piece) :]
            self._is_writing = False

    def _pieces(self) -> Iterator[bytes]:
        piece = b""
        while self._lines:
            line = self._lines.popleft().encode(errors="backslashreplace") + b"\n"
            if len(piece) + len(line) > _WRITE_BYTES:
                yield piece
                piece = b""
            piece += line
        yield piece


STDOUT, STDERR = Outlet(1), Outlet(2)
