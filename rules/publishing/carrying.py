"""The rulings that a packet's next version carries over from its last."""

from dataclasses import replace
from functools import cached_property

from django.db.models import QuerySet

from rules.models import Packet, PacketVersion
from rules.models.packets import Audience
from rules.publishing.frozen import FrozenReading
from rules.queries.comparing.readings import counterparts
from rules.queries.reading import Reading
from rules.queries.values import Ruling


class Past:
    """A packet's versions, as they bear on a new one for `audience`."""

    def __init__(self, packet: Packet, audience: Audience) -> None:
        self._versions, self._audience = packet.versions, audience

    @cached_property
    def last(self) -> FrozenReading | None:
        return _newest(self._versions.all())

    @cached_property
    def last_seen(self) -> FrozenReading | None:
        """The last version that the new one's readers may see."""
        if self._audience is Audience.PUBLIC:
            return _newest(self._versions.filter(audience=Audience.PUBLIC))
        return self.last

    @cached_property
    def members_rulings(self) -> list[Ruling]:
        """Those of the last version that the new one's readers have never been shown."""
        if not self.last or not self.last.rulings:
            return []
        earlier = self.last_seen.published.rulings if self.last_seen else ()
        seen = {(ruling.made_at, ruling.text) for ruling in earlier}
        pairs = zip(self.last.published.rulings, self.last.rulings, strict=True)
        return [shown for ruling, shown in pairs if (ruling.made_at, ruling.text) not in seen]

    def rulings_in(self, reading: Reading, *, with_members: bool = False) -> tuple[Ruling, ...]:
        """The last version's, on the new one's rules. One whose rule is gone becomes general.

        They are as published, since a takedown may be lifted.
        """
        if not self.last or not self.last.rulings:
            return ()
        published = FrozenReading(self.last.version, as_published=True)
        keys: dict[int | None, int] = {
            old: new
            for old, new in counterparts(published, reading).items()
            if not reading.is_removed(reading.contents[new])
        }
        left_out = [] if with_members else self.members_rulings
        return tuple(
            replace(self._moved(shown, keys.get(ruling.rule)), text=ruling.text)
            for ruling, shown in zip(published.rulings, self.last.rulings, strict=True)
            if shown not in left_out
        )

    def _moved(self, ruling: Ruling, key: int | None) -> Ruling:
        """It keeps the name of a rule that is gone, unless only members could read that.

        The name is the one shown today: nothing would hide it in a version that lacks its book.
        """
        assert self.last
        if key:
            return replace(ruling, rule=key, about="")
        gone = self.last.contents.get(ruling.rule)
        may_name = self.last.version.audience in (Audience.PUBLIC, self._audience)
        return replace(ruling, rule=None, about=gone.label if gone and may_name else ruling.about)


def _newest(versions: QuerySet[PacketVersion]) -> FrozenReading | None:
    version = versions.defer("snapshot", "plan").order_by("-number").first()
    return FrozenReading(version) if version else None
