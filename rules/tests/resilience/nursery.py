"""Imports the site once, then forks a real command for each line of its input.

Starting Python afresh for each of a hundred kills would take minutes. A child starts with no
connection and no cached rows, as a new process does.
"""

import gc
import json
import os
import sys
from contextlib import suppress
from importlib import import_module

import django
from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse

from errata_site import cli, static_files
from rules.tests.resilience.traps import Trapper


def warm_up():
    django.setup()
    static_files.collect_if_changed()
    reverse("home")
    MigrationLoader(None)
    for command in ("serve", "import_book", "import_sheet"):
        import_module(f"rules.management.commands.{command}")
    import_module("errata_site.wsgi")
    import_module("rules.views.offline.stamps").release()
    folder = settings.BASE_DIR / "templates"
    for path in folder.rglob("*.html"):
        get_template(str(path.relative_to(folder)))
    gc.freeze()


def run(arguments, log, journal, trap):
    os.setpgid(0, 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
    if trap:
        Trapper(journal, trap)
    sys.argv[1:] = arguments
    status = 0
    try:
        cli.main()
    except SystemExit as ending:
        status = ending.code or 0
        if isinstance(status, str):
            print(status, file=sys.stderr)
            status = 1
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    sys.stdout.flush()
    # Taking the interpreter apart costs more than the command did.
    os._exit(status)


def main():
    warm_up()
    for line in sys.stdin:
        order = json.loads(line)
        if "wait" in order:
            print(os.waitstatus_to_exitcode(os.waitpid(order["wait"], 0)[1]), flush=True)
        elif child := os.fork():
            with suppress(OSError):
                os.setpgid(child, child)
            print(child, flush=True)
        else:
            run(**order)


if __name__ == "__main__":
    main()
