from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from rules.access import OPERATOR
from rules.actions.checks import checked_slug
from rules.errors import InputError
from rules.importing.sheets import write_sheet
from rules.management.base import ErrataCommand
from rules.management.lookups import listed, named_game
from rules.queries.sheet_export import export_sheet


class Command(ErrataCommand):
    help = _("Print a sheet as Markdown that import_sheet reads back.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", required=True, help=_("The game's slug."))
        parser.add_argument("--slug", required=True, help=_("The sheet's slug."))

    def run(self, **options: Any) -> None:
        game, slug = named_game(options["game"]), checked_slug(options["slug"])
        draft = export_sheet(OPERATOR, game.slug, slug)
        if draft is None:
            known = listed(sorted(game.sheets.values_list("slug", flat=True)))
            message = _("The game “%(game)s” has no sheet “%(slug)s”. Its sheets: %(known)s.")
            raise InputError(message % {"game": game.slug, "slug": slug, "known": known})
        self.stdout.write(write_sheet(draft))
