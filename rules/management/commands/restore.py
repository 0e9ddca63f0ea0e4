from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.management.backups.archive import Archive
from rules.management.backups.restoring import open_backup, restore, verify
from rules.management.base import ErrataCommand
from rules.management.database import setup_lock
from rules.models import SiteSecret


class Command(ErrataCommand):
    help = _("Load a backup into a site that is empty or holds only the untouched demo.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help=_("A file from `backup`."))
        parser.add_argument(
            "--dry-run", action="store_true", help=_("Only check the file. Any site can do this.")
        )
        self.add_json_argument(parser)

    def prepare(self) -> None:
        """Put off until the file has been checked, so that a refused one changes nothing."""

    def run(self, **options: Any) -> None:
        path = options["file"]
        try:
            with open_backup(path) as backup:
                summary = verify(backup)
                if not options["dry_run"]:
                    self.store(backup)
        except OSError as error:
            message = _("Can't restore %(path)s: %(cause)s.")
            raise InputError(message % {"path": path, "cause": error.strerror}) from error
        outcome = (
            _("%(path)s is whole: %(rows)s rows, backed up on %(moment)s. Nothing was stored.")
            if options["dry_run"]
            else _("Restored %(rows)s rows from %(path)s, backed up on %(moment)s.")
        )
        moment = f"{summary.header.made_at:%Y-%m-%d %H:%M %Z}"
        told = {"path": path, "rows": f"{summary.rows:,}", "moment": moment}
        self.report({"file": str(path)} | summary.facts(), outcome % told)

    def store(self, backup: Archive) -> None:
        super().prepare()
        # Or a server that starts meanwhile might load the demo on top.
        with setup_lock():
            secrets = set(SiteSecret.objects.values_list())
            restore(backup)
        if secrets != set(SiteSecret.objects.values_list()):
            self.progress(_("Restart any running servers, so that people stay signed in."))
