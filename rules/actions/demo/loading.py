"""Loading the demo that `fixtures/demo.toml` lists, and removing it."""

import datetime
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rules.access import OPERATOR
from rules.actions.books.storing import import_book
from rules.actions.demo.proposal import delete_idle_accounts, has_real_voices, load_proposal
from rules.actions.packets.publishing import publish_packet
from rules.actions.pictures.icons import add_icon
from rules.actions.pictures.storing import delete_unused_pictures
from rules.actions.sheets.storing import import_sheet
from rules.importing.books import read_book
from rules.importing.decoding import read_text
from rules.importing.drafts import Doubt
from rules.importing.pictures import encode_icon
from rules.importing.sheets import read_sheet
from rules.models import (
    Alphabetical,
    Edition,
    EntryRevision,
    FrozenRule,
    Game,
    Group,
    PacketVersion,
    RevisionFate,
    SiteFlag,
    VersionRule,
)
from rules.publishing.plans import read_plan

# Raised as the load ends, so whatever is newer than the flag is somebody's own.
_LOADED = "demo-loaded"


@dataclass(frozen=True, slots=True)
class Removal:
    """The titles of the demo's games and the names of its groups, by what became of them."""

    removed_games: tuple[str, ...] = ()
    kept_games: tuple[str, ...] = ()
    kept_groups: tuple[str, ...] = ()


@transaction.atomic
def load_demo_once() -> bool:
    """Load the demo if the site is new and has never had it. Returns whether it did."""
    if Game.objects.exists() or Group.objects.exists():
        return False
    # Of two servers that start together, the second waits here and then finds the flag.
    _, is_first = SiteFlag.objects.get_or_create(name=_LOADED)
    if is_first:
        load_demo()
    return is_first


def demo_loaded_at() -> datetime.datetime | None:
    return SiteFlag.objects.filter(name=_LOADED).values_list("raised_at", flat=True).first()


def keep_demo_away() -> None:
    """For a site whose rows were replaced, and which may so look new again."""
    if not Game.objects.exists() and not Group.objects.exists():
        SiteFlag.objects.get_or_create(name=_LOADED)


@transaction.atomic
def load_demo() -> tuple[Doubt, ...]:
    """Load the demo, and return the importers' doubts about it."""
    manifest = tomllib.loads(read_text(_fixture("demo.toml")))
    groups = {
        slug: Group.objects.create(slug=slug, name=name, is_demo=True)
        for slug, name in manifest["groups"].items()
    }
    doubts = tuple(doubt for game in manifest["games"] for doubt in _load_game(game, groups))
    doubts += load_proposal(_fixture("proposal"))
    SiteFlag.objects.update_or_create(name=_LOADED, defaults={"raised_at": timezone.now()})
    return doubts


def _fixture(name: str) -> Path:
    return Path(settings.FIXTURES_DIR, name)


def _load_game(listed: Mapping[str, Any], groups: Mapping[str, Group]) -> Iterator[Doubt]:
    game = Game.objects.create(
        slug=listed["slug"],
        title=listed["title"],
        about=listed["about"],
        curator=groups[listed["curator"]],
        is_demo=True,
    )
    for icon in listed.get("icons", ()):
        picture = encode_icon(_fixture(icon["file"]).read_bytes(), icon["file"])
        add_icon(OPERATOR, game, game.curator, icon["name"], icon["label"], picture)
    for book in listed.get("books", ()):
        text = read_book([_fixture(book["file"])])
        yield from import_book(OPERATOR, game, text, code=book["code"]).doubts
    for sheet in listed["sheets"]:
        path = _fixture(sheet["file"])
        draft = read_sheet(read_text(path), path.parent)
        yield from import_sheet(OPERATOR, game, draft, group=groups[sheet["group"]]).doubts
    for name in listed.get("packets", ()):
        plan = read_plan(read_text(_fixture(name)))
        publish_packet(OPERATOR, plan.model_copy(update={"visibility": "public"}))
    for book in listed.get("later_editions", ()):
        text = read_book([_fixture(book["file"])])
        yield from text.doubts
        # Entries that need a look are what this edition is there to show, so they are no doubts.
        import_book(OPERATOR, game, text, code=book["code"])


@transaction.atomic
def remove_demo() -> Removal:
    """Delete the demo, except for games and groups that somebody has since built on."""
    if not (loaded_at := demo_loaded_at()):
        return Removal()
    removed, kept = list[str](), list[str]()
    for game in Game.objects.filter(is_demo=True).order_by(Alphabetical("title"), "pk"):
        # Takes the game's lock, so nothing is added between the check and the deletion.
        game.raise_counter()
        if _has_own_content(game, loaded_at) or has_real_voices(game):
            kept.append(game.title)
        else:
            removed.append(game.title)
            _delete_game(game)
    _delete_idle_groups()
    delete_idle_accounts()
    groups = Group.objects.filter(is_demo=True).order_by(Alphabetical("name"))
    return Removal(tuple(removed), tuple(kept), tuple(group.name for group in groups))


def _has_own_content(game: Game, loaded_at: datetime.datetime) -> bool:
    newer = Q(created_at__gt=loaded_at)
    additions = (
        game.sheets.filter(newer | ~Q(group__is_demo=True)),
        game.packets.filter(newer | Q(group__is_demo=False)),
        game.icons.filter(newer),
        Edition.objects.filter(newer, book__game=game),
        EntryRevision.objects.filter(newer, entry__sheet__game=game),
        PacketVersion.objects.filter(packet__game=game, published_at__gt=loaded_at),
    )
    return any(rows.exists() for rows in additions)


def _delete_game(game: Game) -> None:
    """Pictures and frozen rules are shared between games, so only those left unused go too."""
    VersionRule.objects.filter(version__packet__game=game).purge()
    PacketVersion.objects.filter(packet__game=game).purge()
    game.packets.all().delete()
    game.delete()
    FrozenRule.objects.filter(uses=None).purge()
    delete_unused_pictures()


def _delete_idle_groups() -> None:
    keepers = RevisionFate.objects.exclude(kept_by=None).values("kept_by")
    Group.objects.filter(
        is_demo=True,
        memberships=None,
        curated_games=None,
        private_editions=None,
        sheets=None,
        packets=None,
    ).exclude(pk__in=keepers).delete()
