"""Migrates an empty database once, and gives copies of it to this run and to later ones."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path

from django.core.files import locks

ROOT = Path(__file__).parents[2]
KEPT = ROOT / ".pytest_cache" / "migrated"


@cache
def schema_mark():
    """Differs whenever migrating would give other tables."""
    digest = hashlib.sha256(f"{version('Django')} {version('django-allauth')}".encode())
    for path in sorted((ROOT / "rules" / "migrations").glob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


@contextmanager
def migrate(database_url=""):
    """Gives the data folder of a site that has been migrated and has done nothing else."""
    with tempfile.TemporaryDirectory() as data:
        subprocess.run(
            [sys.executable, ROOT / "manage.py", "migrate", "--verbosity", "0", "--skip-checks"],
            env=os.environ | {"ERRATA_DATA": data, "DATABASE_URL": database_url},
            check=True,
        )
        yield Path(data)


def copy_migrated_sqlite(path):
    original = KEPT / f"{schema_mark()}.sqlite3"
    KEPT.mkdir(parents=True, exist_ok=True)
    with (KEPT / "lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not original.exists():
            with migrate() as data:
                shutil.copyfile(data / "db.sqlite3", KEPT / "unfinished")
            (KEPT / "unfinished").rename(original)
    shutil.copyfile(original, path)
