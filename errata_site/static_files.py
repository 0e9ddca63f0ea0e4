"""Hashes and compresses the static files into the data folder, for `serve`."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.utils.translation import gettext as _
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

from rules.errors import InputError

LARGE_FILE_BYTES = 64 * 1024


class _QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        # Brotli's best would spend half a minute on libraries' bundles that no reader loads.
        return bytes(brotli.compress(data, quality=4 if len(data) > LARGE_FILE_BYTES else 11))


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Every page asks for the same few addresses, and each takes some working out.
        self.url = lru_cache(maxsize=500)(super().url)

    def create_compressor(self, **options: Any) -> Compressor:
        return _QuickCompressor(**options)


def collect_if_changed() -> None:
    """Compressing takes seconds, so it is done only when a source file has changed."""
    root = Path(str(settings.STATIC_ROOT))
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
