"""What an administrator can take down, found by the keys that reports use."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from rules import access
from rules.access import PUBLIC, Viewer
from rules.models import Book, Edition, Game, Packet, PacketVersion, Picture, Report, Sheet
from rules.models.moderation import kind_of
from rules.queries.pictures import visible_digests

Thing = Book | Edition | Sheet | Packet | Picture

_KEY = re.compile("[0-9]{1,18}")


@dataclass(frozen=True)
class Target:
    """`title` says nothing that the viewer may not read. `group_id` answers for the thing."""

    thing: Thing
    title: str
    game: Game | None = None
    group_id: int | None = None

    @property
    def kind(self) -> str:
        return str(self.thing._meta.model_name)


def find_target(viewer: Viewer, kind: str, key: str) -> Target | None:
    """Something private is found only once it is reported, or a public packet holds its text."""
    thing: Thing | None = None
    if kind == "picture":
        thing = Picture.objects.defer("data").filter(pk=key).first()
    elif kind == "packet":
        thing = Packet.objects.filter(code=key).first()
    elif kind in _NUMBERED and _KEY.fullmatch(key):
        thing = _NUMBERED[kind](int(key))
    if thing is None or not (is_known(viewer, thing) or _is_exposed(thing)):
        return None
    return target_of(viewer, thing)


def target_of(viewer: Viewer, thing: Thing) -> Target:
    is_named = is_known(viewer, thing)
    match thing:
        case Book():
            title = _("Every edition of %s") % thing
            return Target(thing, title, thing.game, thing.game.curator_id)
        case Edition():
            game, label = thing.book.game, thing.label if is_named else _("a private edition")
            return Target(
                thing, f"{thing.book} ({label})", game, thing.private_to_id or game.curator_id
            )
        case Sheet():
            title = thing.title if is_named else _("A private or deleted sheet")
            return Target(thing, title, thing.game, thing.group_id)
        case Packet():
            versions = thing.versions.filter(access.known_versions(viewer)).order_by("-number")
            newest = versions.values_list("title", flat=True).first()
            return Target(thing, newest or _("Packet %s") % thing.code, thing.game, thing.group_id)
    return Target(thing, _("Picture %s") % thing.pk[:8])


def is_known(viewer: Viewer, thing: Thing) -> bool:
    """Whether they could read it, were it not down."""
    match thing:
        case Book():
            return thing.editions.exists() or _is_frozen(thing)
        case Edition():
            return Edition.objects.filter(access.known_editions(viewer), pk=thing.pk).exists()
        case Sheet():
            return Sheet.objects.filter(access.known_sheets(viewer), pk=thing.pk).exists()
        case Packet():
            versions = thing.versions.filter(access.known_versions(viewer))
            return viewer.belongs_to(thing.group_id) or versions.exists()
    return bool(visible_digests(viewer, [thing.pk]))


def reported_thing(report: Report) -> tuple[str, str] | None:
    """The kind and key for `find_target`, if a report is about something that can go down."""
    if report.kind == "packet":
        code = Packet.objects.filter(pk=report.key).values_list("code", flat=True).first()
        return ("packet", code) if code else None
    kind = {"book": "edition", "sheet": "sheet", "picture": "picture"}.get(report.kind)
    if report.kind == "entry":
        sheet = Sheet.objects.filter(entries=int(report.key)).values_list("pk", flat=True).first()
        return ("sheet", str(sheet)) if sheet else None
    if report.kind == "rule":
        printing = Book.objects.filter(editions__printed_rules__rule=int(report.key))
        book = printing.filter(editions__private_to=None).values_list("pk", flat=True).first()
        return ("book", str(book)) if book else None
    return (kind, report.key) if kind else None


def _is_exposed(thing: Thing) -> bool:
    if isinstance(thing, Book):
        return False
    about = Q(kind=kind_of(thing), key=str(thing.pk))
    if isinstance(thing, Sheet):
        entries = thing.entries.values_list("pk", flat=True)
        about |= Q(kind="entry", key__in=[str(pk) for pk in entries])
    return Report.objects.filter(about).exists() or (isinstance(thing, Sheet) and _is_frozen(thing))


def _is_frozen(thing: Book | Sheet) -> bool:
    if isinstance(thing, Book):
        return any(b["id"] == thing.pk and b["edition_id"] for b in _frozen(thing.game, "books"))
    return any(sheet["id"] == thing.pk for sheet in _frozen(thing.game, "sheets"))


def _frozen(game: Game, part: str) -> Iterator[dict[str, Any]]:
    versions = PacketVersion.objects.filter(access.known_versions(PUBLIC), packet__game=game)
    for held in versions.values_list(f"snapshot__{part}", flat=True).iterator():
        yield from held


_NUMBERED: dict[str, Callable[[int], Thing | None]] = {
    "book": lambda pk: Book.objects.filter(pk=pk).first(),
    "edition": lambda pk: Edition.objects.filter(pk=pk).first(),
    "sheet": lambda pk: Sheet.objects.filter(pk=pk).first(),
}
