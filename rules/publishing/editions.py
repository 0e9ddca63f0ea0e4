"""The editions that a packet's draft could move on to."""

from dataclasses import dataclass

from rules.access import Viewer
from rules.models import Game, Packet, PacketVersion
from rules.publishing.frozen import FrozenReading
from rules.publishing.plans import Plan, plan_of, revised
from rules.queries.catalogue import catalogue
from rules.queries.choices import Choices
from rules.queries.values import BookInfo


@dataclass(frozen=True, slots=True)
class Upgrade:
    """One book, in the edition that is named and in the newer one."""

    now: BookInfo
    newer: BookInfo

    @property
    def name(self) -> str:
        """What a link calls the newer edition."""
        return f"{self.newer.code}:{self.newer.edition}"


def upgrades(choices: Choices, *, is_for_members: bool) -> list[Upgrade]:
    """A group's own edition is offered to a packet for its members, or that is on one already.

    Any other packet would lose its book's text by it.
    """
    if not choices.asked.editions:
        return []
    public = _defaults(Viewer.audience(None), choices.game)
    offers = (
        (now, shelved.default if is_for_members or now.is_private else public.get(now.id))
        for now, shelved in zip(choices.books, choices.catalogue.books, strict=True)
    )
    return [
        Upgrade(now, newer)
        for now, newer in offers
        if newer and newer.is_whole and now.edition_id and now.edition_id < (newer.edition_id or 0)
    ]


def draft_upgrades(packet: Packet, plan: Plan, choices: Choices) -> list[Upgrade]:
    return upgrades(choices, is_for_members=(plan.visibility or packet.visibility) == "members")


def published_plan(packet: Packet, version: PacketVersion) -> Plan:
    """A draft that has since been kept on the version's own edition doesn't differ from it."""
    plan, drafted = Plan.model_validate(version.plan or packet.plan), plan_of(packet).editions
    if drafted.keys() <= plan.editions.keys():
        return plan
    read = {(book.code, book.edition) for book in FrozenReading(version).books}
    return revised(plan, editions=dict(drafted.items() & read) | plan.editions)


def _defaults(viewer: Viewer, game: Game) -> dict[int, BookInfo]:
    return {book.cited.id: book.default for book in catalogue(viewer, game).books}
