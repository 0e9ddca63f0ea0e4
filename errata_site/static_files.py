"""Hashes and compresses the static files into the data folder, for `serve`."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.utils.translation import gettext as _

from rules.errors import InputError


def collect_if_changed() -> None:
    """Compressing takes seconds, so it is done only when a source file has changed."""
    root = Path(settings.STATIC_ROOT)
    stamp = root / f".sources-{_fingerprint()}"
    if stamp.exists():
        return
    try:
        for outdated in root.glob(".sources-*"):
            outdated.unlink()
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.touch()
    except OSError as error:
        message = _("Can't write to %(folder)s: %(cause)s. Check that folder and its disk.")
        raise InputError(message % {"folder": root, "cause": error.strerror}) from error


def _fingerprint() -> str:
    sources = sorted(
        (name, storage.path(name)) for finder in get_finders() for name, storage in finder.list([])
    )
    digest = hashlib.sha256()
    for name, path in sources:
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()[:16]
