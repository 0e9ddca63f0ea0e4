from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from rules.access import OPERATOR
from rules.actions.checks import checked_slug
from rules.errors import InputError
from rules.importing.sheets import write_sheet
from rules.management.base import ErrataCommand
from rules.models import Game, Sheet
from rules.queries.sheet_export import export_sheet


class Command(ErrataCommand):
    help = _("Print a sheet as Markdown that import_sheet reads back.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", required=True, help=_("The game's slug."))
        parser.add_argument("--slug", required=True, help=_("The sheet's slug."))

    def run(self, **options: Any) -> None:
        game, slug = checked_slug(options["game"]), checked_slug(options["slug"])
        draft = export_sheet(OPERATOR, game, slug)
        if draft is None:
            raise InputError(_explain_missing(game, slug))
        self.stdout.write(write_sheet(draft))


def _explain_missing(game: str, slug: str) -> str:
    if Game.objects.filter(slug=game).exists():
        message = _("The game “%(game)s” has no sheet “%(slug)s”. Its sheets: %(known)s.")
        known = sorted(Sheet.objects.filter(game__slug=game).values_list("slug", flat=True))
    else:
        message = _("There is no game “%(game)s”. This site's games: %(known)s.")
        known = sorted(Game.objects.values_list("slug", flat=True))
    return message % {"game": game, "slug": slug, "known": ", ".join(known) or _("none yet")}
