"""The subprocess that `sandbox` starts: one request on its input, lines of JSON on its output."""

import base64
import dataclasses
import json
import math
import os
import pickle
import sys
from contextlib import suppress
from typing import IO, Any

from rules.errors import InputError
from rules.importing.formats.sandbox import OUT_OF_MEMORY, PROGRESS, REFUSAL, RESULT, Limits

_LOW_PRIORITY = 3


def main() -> None:
    # Whatever a library prints mustn't be taken for a reply.
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        _confine(pickle.load(sys.stdin.buffer))
        try:
            _send(replies, RESULT, _call(replies))
        except InputError as error:
            _send(replies, REFUSAL, str(error))
        except MemoryError:
            replies.write(OUT_OF_MEMORY)


def _call(replies: IO[bytes]) -> object:
    function, args, reports = pickle.load(sys.stdin.buffer)
    if reports:
        return function(*args, progress=lambda step: _send(replies, PROGRESS, step))
    return function(*args)


def _confine(limits: Limits) -> None:
    """Windows has no such caps and macOS may refuse one. The parent's timer holds everywhere."""
    if sys.platform == "win32":
        return
    import resource

    caps = {
        resource.RLIMIT_AS: limits.memory,
        # This ends a child whose parent has died.
        resource.RLIMIT_CPU: math.ceil(limits.seconds) + 1,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (cap, cap))
    # People reading the site come first, but a busy machine must not starve an import.
    with suppress(OSError):
        os.nice(_LOW_PRIORITY)


def _send(replies: IO[bytes], mark: bytes, value: object) -> None:
    line = json.dumps([value], default=_plain, ensure_ascii=False).encode(errors="replace")
    replies.writelines((mark, line, b"\n"))
    replies.flush()


def _plain(value: Any) -> object:
    if isinstance(value, bytes):
        return base64.urlsafe_b64encode(value).decode()
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


if __name__ == "__main__":
    main()
