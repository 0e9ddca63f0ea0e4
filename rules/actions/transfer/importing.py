"""Adding a game from a game file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import PUBLIC, Viewer
from rules.actions.checks import checked_slug
from rules.actions.pictures.storing import Album
from rules.actions.search import Analyses, printed_document
from rules.actions.transfer.arrival import Arrival
from rules.actions.transfer.books import link_rules, store_books
from rules.actions.transfer.groups import settle_groups
from rules.actions.transfer.packets import store_packets
from rules.actions.transfer.refusing import refuse_what_is_down
from rules.actions.transfer.sheets import store_sheets
from rules.errors import InputError
from rules.models import Game, Group
from rules.transfer import document
from rules.transfer.exporting.game import export_game
from rules.transfer.names import Kind
from rules.transfer.reading import CheckedFile


@dataclass(frozen=True, slots=True)
class ImportedGame:
    """`groups` and `codes` say what the file's groups and packets became, if the game `is_new`."""

    game: Game
    groups: Mapping[str, Group] = field(default_factory=dict)
    codes: Mapping[str, str] = field(default_factory=dict)
    is_new: bool = True


def import_game(
    actor: Viewer,
    file: CheckedFile,
    *,
    slug: str | None = None,
    groups: Mapping[str, str] | None = None,
) -> ImportedGame:
    """`groups` holds the slugs that some of the file's groups are to have, in use here or not."""
    access.require_administrator(actor)
    slug = file.document.game.slug if slug is None else checked_slug(slug)
    if game := Game.objects.filter(slug=slug).first():
        _refuse_unless_same(game, file.document)
        return ImportedGame(game, is_new=False)
    return _store(file, slug, groups or {}, _analyse(file.document))


def _refuse_unless_same(game: Game, given: document.GameFile) -> None:
    ours, pictures = export_game(game).document, {"pictures": ()}
    renamed = {"game": given.game.model_copy(update={"slug": game.slug})}
    if ours.model_copy(update=pictures) != given.model_copy(update=pictures | renamed):
        message = _(
            "This site already has a game “%s”, and an import never alters a game. Give this one "
            "another slug with --game."
        )
        raise InputError(message % game.slug)


def _analyse(given: document.GameFile) -> Analyses:
    """The slowest part, done while other writers needn't wait."""
    printed = {
        printed_document(rule.number, rule.title, rule.text, edition.language, rule.pages)
        for _name, edition in given.editions()
        for rule in edition.rules
    }
    # A copy is analysed, so that the key doesn't keep all that is worked out on the way.
    return {each: replace(each).analyse() for each in printed}


@transaction.atomic
def _store(
    file: CheckedFile, slug: str, chosen: Mapping[str, str], analyses: Analyses
) -> ImportedGame:
    given = file.document
    refuse_what_is_down(file)
    groups = settle_groups(given.groups, chosen)
    curator = groups[given.game.curator] if given.game.curator else None
    game = Game.objects.create(
        slug=slug, title=given.game.title, about=given.game.about, curator=curator
    )
    # The public's album, so that naming a private picture of this site doesn't publish it.
    arrival = Arrival(game, Album(PUBLIC, file.pictures.values()), analyses)
    arrival.ids[Kind.GROUP].update((name, group.pk) for name, group in groups.items())
    store_books(arrival, given)
    store_sheets(arrival, given)
    link_rules(arrival, given.rules)
    _store_icons(arrival, given)
    codes = store_packets(arrival, given, {name: group.slug for name, group in groups.items()})
    return ImportedGame(game, groups, codes)


def _store_icons(arrival: Arrival, given: document.GameFile) -> None:
    for each in given.icons:
        icon = arrival.game.icons.create(
            group_id=arrival.ids.get(Kind.GROUP, each.group),
            name=each.name,
            former_names=list(each.former_names),
            label=each.label,
            picture_id=each.picture.rpartition("/")[2],
        )
        arrival.album.show_new([each.picture], icon=icon)
