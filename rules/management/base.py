import json
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DatabaseError, InterfaceError
from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.management.database import explain_failure, migrate_if_needed


class ErrataCommand(BaseCommand, ABC):
    """A command that works on an empty data folder and fails with a message, not a traceback."""

    # CI runs Django's checks, so that people needn't wait for them at every command.
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }
    wants_json = False

    @abstractmethod
    def run(self, **options: Any) -> None:
        """Do the command's work. Raise InputError to refuse."""

    def prepare(self) -> None:
        """Get the database ready for `run`."""
        migrate_if_needed(self.progress)

    def handle(self, *args: Any, **options: Any) -> None:
        self.wants_json = options.get("json", False)
        try:
            self.prepare()
            self.run(**options)
        except InputError as error:
            raise CommandError(error) from error
        except (DatabaseError, InterfaceError) as error:
            raise CommandError(explain_failure(error)) from error

    def add_json_argument(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help=_("Print the result as JSON."))

    def report(self, data: Any, text: str) -> None:
        """Print the result: `data` with --json, else `text`. Call it once."""
        if self.wants_json:
            text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        self.stdout.write(text)

    def progress(self, message: str) -> None:
        """Tell whoever is waiting, without touching standard output."""
        # Django would paint anything on standard error red.
        self.stderr.write(message, style_func=str)
        self.stderr.flush()
