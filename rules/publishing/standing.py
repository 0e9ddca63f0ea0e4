"""Whether anything has happened to a packet that could change what its pages say."""

from collections.abc import Hashable

from django.db import connection

from rules.models import Packet, PacketVersion, Takedown
from rules.publishing.codes import stored_code

# Raw, because building this query in the ORM takes longer than the rest of a kept page's request.
# An id can come round again after a restore; with its moment, it can't.
_STANDING = f"""
    SELECT packet.visibility, packet.takes_feedback, newest.id, newest.published_at,
        (SELECT SUM(mark) FROM {Takedown._meta.db_table})
    FROM {Packet._meta.db_table} packet
    JOIN {PacketVersion._meta.db_table} newest ON newest.packet_id = packet.id
    WHERE packet.code = %s
    ORDER BY newest.number DESC
    LIMIT 1
"""


def standing_of(code: str) -> Hashable | None:
    """A value that changes whenever a visitor's view of this packet may; None if unpublished.

    It grants nothing. Whatever else can alter or hide a published page must be added here.
    """
    with connection.cursor() as cursor:
        cursor.execute(_STANDING, [stored_code(code)])
        row = cursor.fetchone()
    return tuple(row) if row else None
