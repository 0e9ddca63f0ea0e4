"""Published packets. The docstrings here are the API's documentation."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from ninja.errors import HttpError

from rules.actions.checks import quote
from rules.api import schemas
from rules.api.parameters import Result
from rules.api.routes import read
from rules.publishing.frozen import FrozenReading
from rules.publishing.scoring import Awards, score
from rules.publishing.snapshots import Snapshot
from rules.publishing.versions import find_version
from rules.views.requests import viewer_of

router = Router(tags=["Packets"])


@read(router, "{code}/", schemas.Packet)
def get_packet(request: HttpRequest, code: str) -> schemas.Packet:
    """A packet's newest version."""
    return _packet(_reading(request, code))


@read(router, "{code}/v{int:number}/", schemas.Packet)
def get_version(request: HttpRequest, code: str, number: int) -> schemas.Packet:
    """One version of a packet, which never changes."""
    return _packet(_reading(request, code, number))


@read(router, "{code}/score/", Awards)
def score_game(request: HttpRequest, code: str, result: Query[Result]) -> Awards:
    """Both players' points for a game, by the newest version's scoring."""
    return _awards(_reading(request, code), result)


@read(router, "{code}/v{int:number}/score/", Awards)
def score_game_by_version(
    request: HttpRequest, code: str, number: int, result: Query[Result]
) -> Awards:
    """Both players' points for a game, by one version's scoring."""
    return _awards(_reading(request, code, number), result)


def _reading(request: HttpRequest, code: str, number: int | None = None) -> FrozenReading:
    if version := find_version(viewer_of(request), code, number):
        return FrozenReading(version)
    if number is None:
        raise HttpError(404, _("No packet has the code “%s”. Check it.") % quote(code))
    message = _("There is no such version of a packet “%s”. Check the code and the number.")
    raise HttpError(404, message % quote(code))


def _packet(reading: FrozenReading) -> schemas.Packet:
    packet = schemas.Packet(
        code=reading.version.packet.code,
        version=reading.version.number,
        title=reading.snapshot.title,
        event=_event(reading.snapshot),
        mods=[
            schemas.Mod(slug=mod.slug, title=mod.title, label=reading.labels.get(mod.slug))
            for mod in reading.snapshot.mods
        ],
        rules=[schemas.Rule.of(rule, reading.labels) for rule in reading.changed_rules()],
        scoring=reading.snapshot.scoring,
    )
    if reading.rulings:
        packet.rulings = [
            schemas.Ruling.of(each, reading.contents.get(each.rule)) for each in reading.rulings
        ]
    if reading.takedown_notices:
        packet.notices = list(reading.takedown_notices)
    return packet


def _event(snapshot: Snapshot) -> schemas.Event:
    details = {name: getattr(snapshot, name) for name in schemas.Event.model_fields}
    slugs = {"game": snapshot.game_slug, "group": snapshot.group_slug}
    return schemas.Event.model_validate(details | slugs)


def _awards(reading: FrozenReading, result: Result) -> Awards:
    if reading.snapshot.scoring is None:
        raise HttpError(404, _("This packet has no scoring. Ask its organiser."))
    return score(reading.snapshot.scoring, **result.model_dump())
