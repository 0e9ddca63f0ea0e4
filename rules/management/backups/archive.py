"""A backup's file: gzipped lines of JSON, which docs/backups.md describes."""

import datetime
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import IO, Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from rules.errors import InputError

FORMAT = "errata-backup"
VERSION = 1

_OPENING = f'{{"format":"{FORMAT}",'.encode()
_LONGEST_HEADER = 1024 * 1024
_BATCH_BYTES = 1024 * 1024
# Twice as quick as the usual 6, for a file that is a few parts in a hundred larger.
_COMPRESSION = 4

_Shape = TypeVar("_Shape")
Row = list[Any]


@dataclass(frozen=True)
class Header:
    release: str
    made_at: datetime.datetime
    migrations: tuple[str, ...]


@dataclass(frozen=True)
class Heading:
    """Comes before a table's rows. `last_id` is the highest that it ever gave out."""

    table: str
    columns: list[str]
    last_id: int | None


@dataclass(frozen=True)
class Summary:
    header: Header
    headings: list[Heading]
    rows: int

    def facts(self) -> dict[str, Any]:
        """What `--json` says of a backup."""
        release, made_at = self.header.release, self.header.made_at
        return {
            "release": release,
            "made_at": made_at,
            "tables": len(self.headings),
            "rows": self.rows,
        }


def write(
    file: IO[bytes], header: Header, tables: Iterable[tuple[Heading, Iterable[Row]]]
) -> Summary:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    digest, headings, count = hashlib.sha256(), [], 0
    with gzip.GzipFile("", "wb", _COMPRESSION, file, mtime=0) as packed:

        def put(value: Any) -> None:
            line = f"{encode(value)}\n".encode()
            digest.update(line)
            packed.write(line)

        made_at = header.made_at.isoformat()
        put({"format": FORMAT, "version": VERSION} | asdict(header) | {"made_at": made_at})
        for heading, rows in tables:
            headings.append(heading)
            put(asdict(heading))
            for row in rows:
                put(row)
                count += 1
        put({"rows": count, "sha256": digest.hexdigest()})
    return Summary(header, headings, count)


def looks_like_backup(file: IO[bytes]) -> bool:
    try:
        return gzip.GzipFile(fileobj=file, mode="rb").read(len(_OPENING)) == _OPENING
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


class Archive:
    """A backup that is open for reading. Every pass through it ends by checking its checksum."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.name = name
        self._file = file
        with self._unpacking() as packed:
            self.header = self._read_header(packed.readline(_LONGEST_HEADER))

    def verify(self) -> Summary:
        headings, count = dict[str, Heading](), 0
        for heading, lines in self._batches():
            headings[heading.table] = heading
            count += len(lines)
        return Summary(self.header, list(headings.values()), count)

    def batches(self) -> Iterator[tuple[Heading, list[Row]]]:
        """Each table's rows, about a megabyte at a time."""
        for heading, lines in self._batches():
            try:
                rows = [json.loads(line) for line in lines]
            except ValueError as error:
                raise self.damaged(_("a row of %s isn't JSON") % heading.table) from error
            yield heading, rows

    def damaged(self, cause: str) -> InputError:
        message = _("%(name)s is corrupt: %(cause)s. Use another copy, or an earlier backup.")
        return InputError(message % {"name": self.name, "cause": cause})

    def _batches(self) -> Iterator[tuple[Heading, list[bytes]]]:
        with self._unpacking() as packed:
            digest = hashlib.sha256(packed.readline())
            heading, lines, size, count = None, list[bytes](), 0, 0
            for line in packed:
                is_row = line.startswith(b"[")
                if heading and (not is_row or size > _BATCH_BYTES):
                    yield heading, lines
                    lines, size = [], 0
                if not line.endswith(b"\n"):
                    break
                if heading and is_row:
                    lines.append(line)
                    size += len(line)
                    count += 1
                elif line.startswith(b'{"rows":'):
                    ending = {"rows": count, "sha256": digest.hexdigest()}
                    if self._parse(line, dict[str, Any]) != ending or packed.read(1):
                        raise self.damaged(_("its checksum doesn't match"))
                    return
                else:
                    heading = self._parse(line, Heading)
                digest.update(line)
            raise EOFError

    def _read_header(self, line: bytes) -> Header:
        if not line.startswith(_OPENING):
            raise self._foreign()
        stated = self._parse(line, dict[str, Any])
        if stated.get("version") != VERSION:
            raise InputError(
                _(
                    "%(name)s is in backup format %(version)s, from a newer release (%(release)s). "
                    "Upgrade Errata, then restore it."
                )
                % ({"version": "?", "release": "?"} | stated | {"name": self.name})
            )
        return self._parse(line, Header)

    def _parse(self, line: bytes, shape: type[_Shape]) -> _Shape:
        try:
            return TypeAdapter(shape).validate_json(line)
        except ValidationError as error:
            raise self.damaged(_("one of its lines can't be read")) from error

    def _foreign(self) -> InputError:
        return InputError(_("%s isn't a backup. Give a file that `backup` made.") % self.name)

    @contextmanager
    def _unpacking(self) -> Iterator[gzip.GzipFile]:
        self._file.seek(0)
        if not (start := self._file.read(2)):
            raise InputError(_("%s is empty, so it isn't a backup.") % self.name)
        if start != b"\x1f\x8b":
            raise self._foreign()
        self._file.seek(0)
        try:
            with gzip.GzipFile(fileobj=self._file, mode="rb") as packed:
                yield packed
        except EOFError as error:
            message = _("%s is cut off: its end is missing. Copy it again, or use an earlier one.")
            raise InputError(message % self.name) from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise self.damaged(_("it can't be unpacked (%s)") % error) from error
