"""Makes those of Django's own commands that write as careful as ours."""

import sys
from functools import partial
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, ManagementUtility
from django.db import DatabaseError
from django.db.models.signals import pre_migrate

from rules.errors import InputError

_WRITERS = {
    "account_unsetmultipleprimaryemails",
    "changepassword",
    "clearsessions",
    "createcachetable",
    "createsuperuser",
    "flush",
    "loaddata",
    "migrate",
    "remove_stale_contenttypes",
    "runserver",
}


class GuardingUtility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        is_help = self.argv[1] == "help" or {"--help", "-h"}.intersection(self.argv)
        if subcommand in _WRITERS and not is_help:
            _guard()
        return command


def _guard() -> None:
    # It needs the settings, which aren't chosen until the command line has been read.
    from rules.management import database

    def back_up(plan: list[Any], **_others: Any) -> None:
        if plan:
            database.back_up_before_migrating(partial(print, file=sys.stderr))

    try:
        database.refuse_newer_database()
    except DatabaseError as error:
        raise InputError(database.explain_failure(error)) from error
    pre_migrate.connect(back_up, sender=apps.get_app_config("rules"), weak=False)
