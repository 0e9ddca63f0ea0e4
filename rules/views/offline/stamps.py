"""Telling when a saved copy is no longer what the site would make."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language

import rules
from rules.models import PacketVersion
from rules.publishing.frozen import FrozenReading
from rules.publishing.versions import readers_of, versions_of
from rules.views.addresses import full_url

_LENGTH = 16


def stamp_of(request: HttpRequest, version: PacketVersion) -> str:
    """Of everything that a copy depends on. Browsers replace a copy whose stamp has changed."""
    packet = version.packet
    causes = (
        release(),
        full_url(request, version.get_absolute_url()),
        get_language(),
        version.published_at.isoformat(),
        packet.visibility,
        FrozenReading(version).takedown_marks,
        _quoted_marks(version),
    )
    return hashlib.sha256(repr(causes).encode()).hexdigest()[:_LENGTH]


def _quoted_marks(version: PacketVersion) -> tuple[int, ...]:
    """The takedowns on the version before, which a copy's page of what is new quotes."""
    # A version from `find_version` knows when the site has none, which spares the query.
    if version.number == 1 or not getattr(version, "takedowns", True):
        return ()
    versions = versions_of(readers_of(version), version.packet)
    before = versions.filter(number__lt=version.number).first()
    return FrozenReading(before).takedown_marks if before else ()


def file_name(request: HttpRequest, version: PacketVersion, kind: str) -> str:
    return f"{kind}-{stamp_of(request, version)}"


@cache
def release() -> str:
    """A digest of the code, templates and static files that pages are made from."""
    code = Path(rules.__file__).parent
    sources = [path for path in code.rglob("*.py") if code / "tests" not in path.parents]
    for folder in ("templates", "static"):
        sources += filter(Path.is_file, (settings.BASE_DIR / folder).rglob("*"))
    digest = hashlib.sha256()
    for path in sorted(sources):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:_LENGTH]
