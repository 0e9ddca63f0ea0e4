from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.management.base import ErrataCommand
from rules.management.files import check_target, replacing
from rules.management.game_files import counts_of, describe
from rules.management.lookups import named_game
from rules.management.moments import one_moment
from rules.models import Game
from rules.models.packets import Visibility
from rules.transfer.exporting.game import Export, export_game
from rules.transfer.reading import looks_like_game_file


class Command(ErrataCommand):
    help = _("Write one game's public content to a file that import_game reads on another site.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="G", help=_("The game's slug."))
        parser.add_argument(
            "file", metavar="FILE", type=Path, help=_("An earlier game file there is replaced.")
        )
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        path = options["file"]
        with one_moment():
            game = named_game(options["game"])
            export = export_game(game)
            warnings = list(_warnings(game, export))
        data = export.document.as_text().encode()
        _write(path, data)
        facts = {"game": game.slug, "file": str(path), "bytes": len(data)}
        told = {"game": game.slug, "path": path, "size": filesizeformat(len(data))}
        done = _("Exported %(game)s to %(path)s (%(size)s).") % told
        self.report(
            facts | counts_of(export.document) | {"warnings": warnings},
            "\n".join([done, describe(export.document), *warnings]),
        )


def _write(path: Path, data: bytes) -> None:
    try:
        check_target(path, looks_like_game_file, _("a game file"))
        with replacing(path) as file:
            file.write(data)
    except OSError as error:
        message = _("Can't write the game to %(path)s: %(cause)s.")
        raise InputError(message % {"path": path, "cause": error.strerror}) from error


def _warnings(game: Game, export: Export) -> Iterator[str]:
    unlisted = game.packets.filter(visibility=Visibility.UNLISTED).exclude(versions=None)
    if count := unlisted.count():
        yield _("Unlisted packets stay behind, since their codes are their keys: %d.") % count
    if export.veiled:
        yield _("These go without what is taken down: %s.") % ", ".join(export.veiled)
