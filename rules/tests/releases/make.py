"""Makes this release's test data: `python -m rules.tests.releases.make [--replace]`."""

import argparse
import json
import os
import shutil
import sys
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from errata_site import __version__
from rules.tests.migrated import copy_migrated_sqlite


def main():
    parser = argparse.ArgumentParser(description="Make this release's test data.")
    parser.add_argument("--replace", action="store_true", help="Only until it is released.")
    folder = Path(__file__).with_name(__version__)
    if not parser.parse_args().replace and folder.exists():
        sys.exit(f"{folder} exists. If {__version__} isn't released yet, give --replace.")
    with TemporaryDirectory() as data:
        _open_site(Path(data))
        made = Path(data, "made")
        made.mkdir()
        _make(made)
        shutil.copytree(made, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    print(f"Made {folder}")


def _open_site(data):
    """With a real site's settings, so that passwords are hashed as they are there."""
    for name in [name for name in os.environ if name.startswith(("ERRATA_", "DATABASE_URL"))]:
        del os.environ[name]
    os.environ.update(ERRATA_DATA=str(data), DJANGO_SETTINGS_MODULE="errata_site.settings")
    copy_migrated_sqlite(data / "db.sqlite3")
    django.setup()


def _make(folder):
    from rules.tests.releases.story import PASSWORD, tell
    from rules.tests.releases.visits import surprises, visits_with

    names = tell()
    models = apps.get_models(include_auto_created=True)
    if empty := [model._meta.label for model in models if not model._base_manager.exists()]:
        sys.exit(f"Give these a row in story.py first: {', '.join(empty)}")
    call_command("backup", folder / "site.backup", stdout=StringIO())
    call_command("export_game", "skiffs", folder / "game.json", stdout=StringIO())
    visits = visits_with(names)
    if wrong := surprises(visits):
        sys.exit("\n".join(["The site isn't as visits.py says:", *wrong]))
    _write(folder / "readers.json", {"passwords": {"member": PASSWORD}, "visits": visits})
    _write(folder / "packet.json", _packet(names["regatta"]))


def _packet(code):
    """The newest version as it is stored, and what the API makes of it."""
    from rules.models import PacketVersion

    version = PacketVersion.objects.filter(packet__code=code).latest("number")
    reply = Client(headers={"host": "localhost"}).get(f"/api/v1/packets/{code}/").json()
    return {
        "snapshot_format": version.snapshot_format,
        "snapshot": version.snapshot,
        "rules": dict(version.rules.values_list("key", "frozen__content")),
        "says": {name: reply[name] for name in ("title", "rules", "scoring")},
    }


def _write(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
