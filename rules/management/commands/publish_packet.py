from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from rules.access import OPERATOR
from rules.actions.packets.publishing import publish_plan
from rules.importing.decoding import read_text
from rules.management.base import ErrataCommand
from rules.publishing.checking import Check, warnings
from rules.publishing.plans import read_plan
from rules.publishing.proofs import Proof


class Command(ErrataCommand):
    help = _("Publish a packet file as a numbered, frozen version.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--code", help=_("Publish it as the next version of this packet."))
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        plan = read_plan(read_text(options["file"]))
        proof, version = publish_plan(OPERATOR, plan, code=options["code"])
        for warning in dict.fromkeys(_warnings(proof)):
            self.progress(_("Warning: %s") % warning)
        data = {
            "code": version.packet.code,
            "version": version.number,
            "url": settings.ERRATA_URL + version.packet.get_absolute_url(),
        }
        self.report(data, _("Published version %(version)d of packet %(code)s at %(url)s") % data)


def _warnings(proof: Proof) -> Iterator[str]:
    yield from warnings(Check(proof))
    if not settings.ERRATA_URL:
        yield _(
            "ERRATA_URL isn't set, so this link is only a path and other phones can't open it. "
            "Set ERRATA_URL to the site's public address before you share or print it."
        )
