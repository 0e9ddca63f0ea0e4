from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from rules.access import OPERATOR
from rules.actions.transfer.importing import ImportedGame, import_game
from rules.importing.decoding import read_bytes
from rules.management.base import ErrataCommand
from rules.management.game_files import counts_of, describe
from rules.transfer.reading import LARGEST_FILE, read_game_file


class Command(ErrataCommand):
    help = _("Add a game from a file that export_game wrote.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--game", metavar="NEW", help=_("Give the game another slug."))
        parser.add_argument(
            "--group",
            metavar="OLD=NEW",
            action="append",
            default=[],
            help=_("Give the work of the file's group OLD to the group NEW. It can be repeated."),
        )
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        file = read_game_file(read_bytes(options["file"], LARGEST_FILE))
        pairs = (each.partition("=") for each in options["group"])
        chosen = {old: new if equals else old for old, equals, new in pairs}
        imported = import_game(OPERATOR, file, slug=options["game"], groups=chosen)
        warnings = list(_warnings(imported, chosen))
        facts = {
            "game": imported.game.slug,
            "url": settings.ERRATA_URL + imported.game.get_absolute_url(),
            "imported": imported.is_new,
        }
        became = {
            "groups": {name: group.slug for name, group in imported.groups.items()},
            "codes": dict(imported.codes),
        }
        if imported.is_new:
            lines = [_("Imported %(game)s, at %(url)s") % facts, describe(file.document)]
        else:
            lines = [_("%(game)s is already here, just as the file has it.") % facts]
        self.report(
            facts | counts_of(file.document) | became | {"warnings": warnings},
            "\n".join([*lines, *warnings]),
        )


def _warnings(imported: ImportedGame, chosen: dict[str, str]) -> Iterator[str]:
    for name, group in imported.groups.items():
        if name not in chosen and group.slug != name:
            message = _(
                "This site has another group “%(old)s”, so the file's is “%(new)s” here, and that "
                "other group has no say in the game."
            )
            yield message % {"old": name, "new": group.slug}
    for old, new in imported.codes.items():
        if new != old:
            message = _(
                "Another packet here has the code %(old)s, so the file's is %(new)s. Print its QR "
                "code again."
            )
            yield message % {"old": old, "new": new}
    if idle := [group.slug for group in imported.groups.values() if not group.memberships.exists()]:
        message = _("Nobody is in these groups. An administrator can appoint their owners: %s.")
        yield message % ", ".join(dict.fromkeys(idle))
