from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from rules.actions.demo.loading import Removal, remove_demo
from rules.management.base import ErrataCommand


class Command(ErrataCommand):
    help = _("Delete the demo's games and groups, except those that somebody has built on.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        removal = remove_demo()
        self.report(asdict(removal), _summary(removal))


def _summary(removal: Removal) -> str:
    outcomes = (
        (_("Removed %s."), removal.removed_games),
        (_("Kept %s: it has content that isn't the demo's."), removal.kept_games),
        (_("Kept the group %s: it still has content or members."), removal.kept_groups),
    )
    lines = [message % name for message, names in outcomes for name in names]
    return "\n".join(lines) or _("This site has no demo games to remove.")
