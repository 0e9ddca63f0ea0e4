from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.management import schema
from rules.management.backups.saving import save_backup
from rules.management.base import ErrataCommand
from rules.management.database import refuse_newer_database


class Command(ErrataCommand):
    help = _("Save the whole site to one file. The site can stay in use.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help=_("An earlier backup of this name is replaced.")
        )
        self.add_json_argument(parser)

    def prepare(self) -> None:
        # Whoever backs up just after installing a release wants the site as it was before that.
        refuse_newer_database()

    def run(self, **options: Any) -> None:
        path = options["file"]
        if not schema.is_set_up(schema.applied_migrations()):
            # The night after a database is lost, its last backup mustn't give way to an empty one.
            if path.is_file() and path.stat().st_size:
                message = _(
                    "There is no site here to back up, so %s is left alone. Check ERRATA_DATA "
                    "and DATABASE_URL. If the database has been lost, restore it."
                )
                raise InputError(message % path)
            super().prepare()
        summary = save_backup(path)
        size = path.stat().st_size
        told = {"path": path, "rows": f"{summary.rows:,}", "size": filesizeformat(size)}
        self.report(
            {"file": str(path), "bytes": size} | summary.facts(),
            _("Backed up %(rows)s rows to %(path)s (%(size)s).") % told,
        )
