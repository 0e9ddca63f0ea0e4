"""The `errata-site` script, which manage.py runs too."""

import io
import os
import signal
import sys

import django
from django.core.management import get_commands, load_command_class

from errata_site import __version__
from rules.errors import InputError
from rules.management.guarding import GuardingUtility
from rules.outages import exiting_on_outage


def main() -> None:
    _replace_closed_streams()
    _write_utf8()
    try:
        with exiting_on_outage():
            _run(sys.argv[1:])
            sys.stdout.flush()
    except InputError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader (`head`, say) has had enough. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _replace_closed_streams() -> None:
    """Or the next file to be opened would take a closed stream's number, and get its lines."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode))


def _write_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _run(arguments: list[str]) -> None:
    # Not setdefault: a shell may hold this variable for some other Django project.
    module = "serve_settings" if arguments[:1] == ["serve"] else "settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"errata_site.{module}"
    if arguments in (["--version"], ["version"]):
        print(f"errata-site {__version__}")
    elif arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
    else:
        GuardingUtility().execute()


def _overview() -> str:
    """Our own commands, which Django's help would bury among its thirty."""
    django.setup()
    names = sorted(name for name, app in get_commands().items() if app == "rules")
    width = max(map(len, names))
    lines = [f"  {name:{width}}  {load_command_class('rules', name).help}" for name in names]
    return "\n".join(
        [
            "Usage: errata-site COMMAND [OPTIONS]\n",
            *lines,
            "\n`COMMAND --help` lists a command's options. `help --commands` adds Django's own.",
        ]
    )
