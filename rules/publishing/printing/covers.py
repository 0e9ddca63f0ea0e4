"""What a document says of itself: on its cover, and at the head and foot of each page."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from rules.models import PacketVersion
from rules.publishing.codes import spoken_code
from rules.publishing.printing.qr import LONGEST_URL, qr_svg
from rules.publishing.printing.text import Data, TextWriter
from rules.publishing.snapshots import Snapshot
from rules.queries.in_force import LiveReading

_DAY = "j F Y"


@dataclass(frozen=True)
class Site:
    """The address that printed links start with.

    Without ERRATA_URL it is a guess, from the request. A local one opens on this computer alone.
    """

    origin: str
    is_guess: bool = False
    is_local: bool = False

    @property
    def warning(self) -> str:
        if self.is_local:
            return _("Other phones can't open this QR code: it works on one computer alone.")
        return _("This QR code works only on the site's own network.") if self.is_guess else ""


@dataclass(frozen=True)
class Cover:
    """`stamp` says on every page which printing it belongs to. `url` goes in the QR code."""

    title: str
    author: str
    byline: str
    facts: Sequence[str]
    stamp: str
    url: str
    invitation: str
    code: str = ""
    warning: str = ""
    logo: str = ""

    def data(self, text: TextWriter) -> Data:
        way = self.url and {"url": self.url, "qr": qr_svg(self.url)}
        return {
            "title": self.title,
            "author": self.author,
            "byline": self.byline,
            "facts": [fact for fact in self.facts if fact],
            "stamp": self.stamp,
            "way": way or None,
            "invitation": self.invitation,
            "code": self.code,
            "warning": self.warning,
            "logo": text.picture(self.logo, self.author) if self.logo else None,
        }


def packet_cover(version: PacketVersion, packet: Snapshot, site: Site) -> Cover:
    published = date_format(timezone.localdate(version.published_at), _DAY)
    return Cover(
        title=packet.title,
        author=packet.group,
        byline=f"{packet.game} · {packet.group}",
        facts=[date_format(packet.date, f"l {_DAY}") if packet.date else "", packet.venue],
        stamp=_("Version %(number)d · published %(date)s")
        % {"number": version.number, "date": published},
        url=site.origin + version.packet.get_absolute_url(),
        invitation=_("Scan for the newest version of these rules, with search."),
        code=spoken_code(version.packet.code),
        warning=site.warning,
        logo=packet.logo,
    )


def ruleset_cover(reading: LiveReading, site: Site) -> Cover:
    choices, game = reading.choices, reading.game
    query = choices.ruleset.query
    url = site.origin + game.get_absolute_url() + (f"?{query}" if query else "")
    house = [sheet.info.title for sheet in choices.sheets if not sheet.info.is_official]
    return Cover(
        title=game.title,
        author="",
        byline="",
        facts=[" · ".join(house)],
        stamp=_("As of %s") % date_format(timezone.localdate(), _DAY),
        url="" if site.is_local or len(url) > LONGEST_URL else url,
        invitation=_("Scan for these rules as they stand today, with search."),
        warning=site.warning,
    )
