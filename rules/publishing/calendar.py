"""An event as an iCalendar file (RFC 5545)."""

import datetime
import re
import uuid
from collections.abc import Iterator

from rules.models import PacketVersion
from rules.models.packets import Audience
from rules.publishing.snapshots import Snapshot

_LINE_BYTES = 75
_SPECIAL = re.compile(r"[\\;,]")


def calendar_file(version: PacketVersion, event: Snapshot, link: str) -> bytes:
    """It lasts all day, since a schedule's times are free text with no time zone.

    Every version has the same UID and a higher SEQUENCE, so a calendar updates its entry.
    """
    assert event.date
    schedule = (f"{slot.time} {slot.what}".strip() for slot in event.schedule)
    about = [f"{event.game} · {event.group}", link, *schedule, event.contact]
    fields = {
        "UID": uuid.uuid5(uuid.NAMESPACE_URL, f"errata:packet:{version.packet.code}"),
        "SEQUENCE": version.number - 1,
        "DTSTAMP": f"{version.published_at.astimezone(datetime.UTC):%Y%m%dT%H%M%SZ}",
        # With no end, it takes that one day.
        "DTSTART;VALUE=DATE": event.date.isoformat().replace("-", ""),
        "SUMMARY": _text(event.title),
        "LOCATION": _text(event.venue),
        "DESCRIPTION": _text("\n".join(filter(None, about))),
        "URL": link,
        "CLASS": "PRIVATE" if version.readers == Audience.MEMBERS else "",
    }
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Errata//Event packet//EN",
        "BEGIN:VEVENT",
        *(f"{name}:{value}" for name, value in fields.items() if value != ""),
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return b"".join(piece + b"\r\n" for line in lines for piece in _folded(line))


def _text(text: str) -> str:
    return r"\n".join(_SPECIAL.sub(r"\\\g<0>", text).splitlines())


def _folded(line: str) -> Iterator[bytes]:
    """The limit is in bytes, and a fold mustn't split a character."""
    piece = b""
    for character in map(str.encode, line):
        if len(piece) + len(character) > _LINE_BYTES:
            yield piece
            piece = b" "
        piece += character
    yield piece
