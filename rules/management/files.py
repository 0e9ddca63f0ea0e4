"""Writing a file so that a failure, or a power cut, leaves either the old one or the new."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from rules.errors import InputError


def check_target(path: Path, may_replace: Callable[[IO[bytes]], bool], kind: str) -> None:
    """A slip in a name must lose nothing, so only an earlier file of this `kind` is replaced."""
    if _is_the_sites_own(path):
        raise InputError(_("%s is one of the site's own files. Give another name.") % path)
    if not path.parent.is_dir():
        raise InputError(_("There is no folder %s. Make it first.") % path.parent)
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(_("%s is a folder or a device. Give the name of a file.") % path)
    with path.open("rb") as file:
        if path.stat().st_size and not may_replace(file):
            message = _(
                "%(path)s exists and isn't %(kind)s, so it is left alone. Give another name."
            )
            raise InputError(message % {"path": path, "kind": kind})


def _is_the_sites_own(path: Path) -> bool:
    """Those that may be empty or absent for now. The rest are refused for what they hold."""
    own = [settings.DATA_DIR / name for name in ("secret_key", "setup.lock")]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"]).resolve()
        own += [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    return path.resolve() in [each.resolve() for each in own]


@contextmanager
def replacing(path: Path, *, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` if the block ends well. A link is written through."""
    path = Path(os.path.realpath(path))
    unfinished = path.with_name(f".errata-{secrets.token_hex(4)}.partial")
    try:
        with open(unfinished, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    # Windows and some network drives can't, and the file is in place all the same.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
