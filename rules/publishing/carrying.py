"""The rulings that a packet's next version carries over from its last."""

from dataclasses import replace
from functools import cached_property

from django.db.models import QuerySet

from rules.models import Packet, PacketVersion
from rules.models.packets import Audience
from rules.publishing.frozen import FrozenReading
from rules.queries.comparison import counterparts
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
        rulings = self.last.rulings if self.last else ()
        earlier = self.last_seen.rulings if rulings and self.last_seen else ()
        seen = {(ruling.made_at, ruling.text) for ruling in earlier}
        return [ruling for ruling in rulings if (ruling.made_at, ruling.text) not in seen]

    def rulings_in(self, reading: Reading, *, with_members: bool = False) -> tuple[Ruling, ...]:
        """The last version's, on the new one's rules. One whose rule is gone becomes general."""
        if not self.last or not self.last.rulings:
            return ()
        keys: dict[int | None, int] = {
            old: new
            for old, new in counterparts(self.last, reading).items()
            if not reading.is_removed(reading.contents[new])
        }
        left_out = [] if with_members else self.members_rulings
        kept = (ruling for ruling in self.last.rulings if ruling not in left_out)
        return tuple(self._moved(ruling, keys.get(ruling.rule)) for ruling in kept)

    def _moved(self, ruling: Ruling, key: int | None) -> Ruling:
        """It keeps the name of a rule that is gone, unless only members could read that."""
        assert self.last
        gone = None if key else self.last.contents.get(ruling.rule)
        may_name = self.last.version.audience in (Audience.PUBLIC, self._audience)
        return replace(ruling, rule=key, about=gone.label if gone and may_name else ruling.about)


def _newest(versions: QuerySet[PacketVersion]) -> FrozenReading | None:
    version = versions.defer("snapshot", "plan").order_by("-number").first()
    return FrozenReading(version) if version else None
