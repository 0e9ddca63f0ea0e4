"""Files that are made from a version once, and then served from the database."""

import time
from collections.abc import Callable

from rules.models import PacketVersion, VersionFile
from rules.models.locks import trying_lock
from rules.outages import UNWRITABLE, skipped_during

_LONGEST_WAIT_S = 120
_PAUSE_S = 0.05


def stored_file(version: PacketVersion, name: str, make: Callable[[], bytes]) -> bytes:
    """`name` must differ whenever the bytes would, as they do with the site's address.

    When a hall asks at once, one request makes the file and the others wait for it. Files of
    other kinds don't wait: a name's kind is its first word, as in "pdf-sign".
    """
    lock = f"version-{version.pk}-{name.partition('-')[0]}"
    deadline = time.monotonic() + _LONGEST_WAIT_S
    while (data := read_file(version, name)) is None:
        with trying_lock(lock) as is_ours:
            if (is_ours or time.monotonic() > deadline) and not is_stored(version, name):
                made = VersionFile(version=version, name=name, data=make())
                with skipped_during(*UNWRITABLE):
                    VersionFile.objects.bulk_create([made], ignore_conflicts=True)
                return bytes(made.data)
        time.sleep(_PAUSE_S)
    return data


def read_file(version: PacketVersion, name: str) -> bytes | None:
    stored = VersionFile.objects.filter(version=version, name=name)
    data = stored.values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def is_stored(version: PacketVersion, name: str) -> bool:
    return VersionFile.objects.filter(version=version, name=name).exists()


def drop_old_files(version: PacketVersion, *, prefix: str, keep: int = 3) -> None:
    """Each release and each address of the site makes a file anew, and they mustn't pile up."""
    files = VersionFile.objects.filter(version=version, name__startswith=prefix)
    old = list(files.order_by("-pk").values_list("pk", flat=True)[keep:])
    with skipped_during(*UNWRITABLE):
        VersionFile.objects.filter(pk__in=old).delete()
