"""Setting documents: a few at a time, and each of a version's only once."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.models import QuerySet

from rules.access import Viewer
from rules.access.takedowns import DOWN_PICTURES
from rules.errors import InputError
from rules.importing.decoding import MEGABYTE
from rules.importing.formats.sandbox import Limits, run_limited
from rules.models import Picture, PictureUse
from rules.models.locks import trying_lock
from rules.publishing.files import drop_old_files, is_stored, stored_file
from rules.publishing.frozen import FrozenReading
from rules.publishing.printing.covers import Site, packet_cover, ruleset_cover
from rules.publishing.printing.documents import Cut, Document, Paper, compose
from rules.publishing.printing.engine import set_pdf
from rules.queries.in_force import LiveReading
from rules.queries.pictures import visible_uses

TYPESETTERS = 2
LONGEST_WAIT_S = 10.0
_PAUSE_S = 0.1
# Address space, of which Typst's threads reserve far more than they use.
_LIMITS = Limits(seconds=180, memory=4096 * MEGABYTE)
# Every cut on both papers, at four addresses. Without ERRATA_URL a request chooses its address,
# so there has to be an end to what is kept.
MOST_STORED = 24

logger = logging.getLogger(__name__)


class BusyError(Exception):
    """Other PDFs were being set for as long as a request should wait."""


class TypesettingError(Exception):
    """Typst failed, or ran out of time or memory. The log says which."""


def version_pdf(
    reading: FrozenReading,
    cut: Cut,
    paper: Paper,
    site: Site,
    before_setting: Callable[[], None] = lambda: None,
) -> bytes:
    """`before_setting` runs only if the file has to be made, and may raise to prevent that."""
    version, packet = reading.version, reading.snapshot

    def make() -> bytes:
        before_setting()
        with _typesetter():
            document = compose(reading, packet_cover(version, packet, site), cut, paper, packet)
            pdf = typeset(document, PictureUse.objects.filter(version=version))
        drop_old_files(version, prefix="pdf-", keep=MOST_STORED - 1)
        return pdf

    causes = repr((site, reading.takedown_marks))
    name = f"pdf-{cut}-{paper}-{hashlib.sha256(causes.encode()).hexdigest()}"
    if is_stored(version, name):
        return stored_file(version, name, make)
    # A long book takes a while, and those who wait for it mustn't tie up the server that long.
    with _one_of([f"pdf-{version.pk}"]):
        return stored_file(version, name, make)


def ruleset_pdf(viewer: Viewer, reading: LiveReading, cut: Cut, paper: Paper, site: Site) -> bytes:
    with _typesetter():
        document = compose(reading, ruleset_cover(reading, site), cut, paper)
        return typeset(document, visible_uses(viewer))


def typeset(document: Document, uses: QuerySet[PictureUse]) -> bytes:
    """A picture that isn't among `uses` is left out, as on a page: its description stands in."""
    digests = [path.rpartition("/")[2] for path in document.pictures]
    shown = uses.filter(picture__in=digests).exclude(picture__in=DOWN_PICTURES).values("picture")
    sizes = {}
    # Ours to remove, since a typesetter that is stopped can't tidy up.
    with TemporaryDirectory() as folder:
        for picture in Picture.objects.filter(pk__in=shown).iterator(chunk_size=10):
            Path(folder, picture.digest).write_bytes(picture.data)
            size = {"file": picture.digest, "width": picture.width, "height": picture.height}
            sizes[picture.get_absolute_url()] = size
        data = json.dumps(document.data | {"pictures": sizes})
        try:
            return run_limited(set_pdf, document.layout, data, Path(folder), limits=_LIMITS)
        except InputError as error:
            # Not its title, which may be for members alone.
            logger.error("Typst couldn't set a PDF (%s): %s", document.data["kind"], error)
            raise TypesettingError from error


def _typesetter() -> AbstractContextManager[None]:
    """One of the few that all the site's processes share."""
    return _one_of([f"typesetter-{number}" for number in range(TYPESETTERS)])


@contextmanager
def _one_of(locks: Sequence[str]) -> Iterator[None]:
    deadline = time.monotonic() + LONGEST_WAIT_S
    while True:
        for lock in locks:
            with trying_lock(lock) as is_ours:
                if is_ours:
                    yield
                    return
        if time.monotonic() >= deadline:
            raise BusyError
        time.sleep(_PAUSE_S)
