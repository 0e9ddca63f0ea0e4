"""Databases of a test's own, on which commands run inside this process."""

import gzip
import hashlib
import json
from contextlib import contextmanager
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import dj_database_url
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.models import JSONField

from rules.management.backups.upgrading import using_database
from rules.tests.migrated import copy_migrated_sqlite
from rules.tests.postgres import new_database

VENDORS = ["sqlite", "postgresql"]
# Pages keep SQL that was compiled for the suite's database, so they are asked for only on its kind.
USUAL = connection.vendor


def run(*arguments):
    stdout, stderr = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=stdout, stderr=stderr)
    return SimpleNamespace(stdout=stdout.getvalue(), stderr=stderr.getvalue())


def contents():
    """Every row as the models read it. They read JSON's null and NULL alike, so that is asked."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        rows = model._base_manager.all()
        found[model._meta.label] = {row[0]: row for row in rows.values_list("pk", *_names(model))}
        for field in model._meta.fields:
            if isinstance(field, JSONField):
                unset = rows.filter(**{f"{field.name}__isnull": True})
                found[str(field)] = set(unset.values_list("pk", flat=True))
    return found


def _names(model):
    return [field.attname for field in model._meta.fields]


@dataclass(frozen=True)
class Database:
    config: dict

    def used(self):
        return using_database(dict(self.config))

    def run(self, *arguments):
        with self.used():
            return run(*arguments)

    def contents(self):
        with self.used():
            return contents()


@contextmanager
def migrated_database(vendor):
    if vendor == "postgresql":
        with new_database(migrated=True) as url:
            config = dj_database_url.parse(url)
            config.setdefault("OPTIONS", {})["options"] = "-c lock_timeout=5s -c jit=off"
            yield Database(config)
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "db.sqlite3")
        copy_migrated_sqlite(path)
        options = {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous=OFF"}
        yield Database({"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options})


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def write_lines(path, lines):
    """A backup made as docs/backups.md says, from all its lines but the last."""
    body = "".join(f"{json.dumps(line, separators=(',', ':'))}\n" for line in lines).encode()
    rows = sum(isinstance(line, list) for line in lines)
    ending = json.dumps({"rows": rows, "sha256": hashlib.sha256(body).hexdigest()})
    path.write_bytes(gzip.compress(body + ending.encode() + b"\n", 1))
