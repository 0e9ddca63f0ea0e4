"""Running a reader in a subprocess, so that no file can hang, crash or bloat the site.

The child is a fresh interpreter, since forking a threaded server isn't safe. It has read a
stranger's file by the time it answers, so it answers in JSON that is validated, never in pickle.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar, get_type_hints

from rules.errors import InputError
from rules.importing.decoding import MEGABYTE
from rules.importing.formats.converted import Progress

T = TypeVar("T")

# Each line that the child writes starts with one of these.
PROGRESS, RESULT, REFUSAL, OUT_OF_MEMORY = b"P", b"R", b"E", b"M"

# The site's secrets are in its environment, and the child needs none of them.
_INHERITED = ("PATH", "HOME", "SYSTEMROOT", "TEMP", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONHOME")


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float = 300
    memory: int = 1536 * MEGABYTE


LIMITS = Limits()


class TooSlowError(InputError):
    """The time limit was reached."""


def run_limited(
    function: Callable[..., T],
    *args: object,
    progress: Progress | None = None,
    limits: Limits = LIMITS,
) -> T:
    """Call a module-level function, whose return annotation says what may come back.

    If there is a `progress`, the function is given one too, by that keyword.
    """
    with TemporaryFile() as request:
        pickle.dump(limits, request)
        pickle.dump((function, args, progress is not None), request)
        request.seek(0)
        mark, reply = _ask(request, progress, limits)
    if mark == RESULT:
        result: T = _validate(reply, get_type_hints(function).get("return", Any))
        return result
    if mark == REFUSAL:
        raise InputError(_validate(reply, str))
    if mark == OUT_OF_MEMORY:
        raise InputError(
            f"Reading this file needs more than {limits.memory // MEGABYTE:,} MB of memory. "
            "Split it, or save it as plain text."
        )
    raise _unreadable()


def _ask(request: IO[bytes], progress: Progress | None, limits: Limits) -> tuple[bytes, bytes]:
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(entry or os.curdir for entry in sys.path)
    command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
    with subprocess.Popen(command, stdin=request, stdout=subprocess.PIPE, env=environment) as child:
        late = threading.Event()

        def stop() -> None:
            late.set()
            child.kill()

        timer = threading.Timer(limits.seconds, stop)
        timer.start()
        try:
            assert child.stdout is not None
            while (mark := child.stdout.read(1)) == PROGRESS:
                step = _validate(child.stdout.readline(MEGABYTE), str)
                if progress:
                    progress(step)
            reply = child.stdout.readline(limits.memory)
        finally:
            timer.cancel()
            child.kill()
    if late.is_set():
        raise TooSlowError(
            f"Reading this file took more than {limits.seconds:g} seconds, and was stopped. "
            "Split it, or save it as plain text."
        )
    return mark, reply


def _validate(reply: bytes, expected: Any) -> Any:
    # Imported here, since the child loads this module too and must start quickly.
    from pydantic import ConfigDict, TypeAdapter, ValidationError

    adapter = TypeAdapter(tuple[expected], config=ConfigDict(val_json_bytes="base64"))
    try:
        return adapter.validate_json(reply)[0]
    except ValidationError:
        raise _unreadable() from None


def _unreadable() -> InputError:
    return InputError(
        "This file couldn't be read: it is damaged, or too complex. "
        "Save a fresh copy, or save it as plain text."
    )
