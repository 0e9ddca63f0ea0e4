"""What the commands that import a document share."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from rules.actions.games import get_or_create_game, get_or_create_group
from rules.importing.drafts import Doubt
from rules.management.base import ErrataCommand
from rules.models import Game, Group


class ImportCommand(ErrataCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--game", required=True, help=_("The game's slug. A new slug makes a new game.")
        )
        parser.add_argument(
            "--group", help=_("The slug of the group that adds it. A new slug makes a new group.")
        )
        parser.add_argument(
            "--private",
            action="store_true",
            default=None,
            help=_("Show it only to the group's members."),
        )
        parser.add_argument(
            "--dry-run", action="store_true", help=_("Say what would happen, and store nothing.")
        )
        self.add_json_argument(parser)

    @contextmanager
    def storing(self, options: dict[str, Any]) -> Iterator[tuple[Game, Group | None]]:
        """The game and group, in a transaction that a failure or a dry run takes back whole."""
        with transaction.atomic():
            group = None if options["group"] is None else get_or_create_group(options["group"])
            yield get_or_create_game(options["game"]), group
            transaction.set_rollback(options["dry_run"])

    def conclude(
        self, data: dict[str, Any], lines: list[str], doubts: Sequence[Doubt], *, dry_run: bool
    ) -> None:
        listed = [{"lines": doubt.lines, "message": doubt.message} for doubt in doubts]
        ending = [_("This was a dry run, so nothing was stored.")] if dry_run else []
        text = "\n".join([*lines, *map(_describe, doubts), *ending])
        self.report({**data, "doubts": listed}, text)


def _describe(doubt: Doubt) -> str:
    if not doubt.lines:
        return _("Doubt: %s") % doubt.message
    return _("Doubt at line %(line)d: %(message)s") % {
        "line": doubt.lines[0][0],
        "message": doubt.message,
    }
