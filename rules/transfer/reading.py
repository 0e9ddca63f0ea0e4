"""Reading a game file that anyone may have written."""

import codecs
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from django.utils.translation import gettext as _
from pydantic_core import from_json

from rules.errors import InputError
from rules.importing.decoding import MEGABYTE
from rules.importing.drafts import DraftPicture
from rules.importing.pictures import encode_picture
from rules.transfer.document import FORMAT, VERSION, GameFile, Picture
from rules.transfer.faults import Path, reading, refusal
from rules.transfer.placements import check_placements

LARGEST_FILE = 500 * MEGABYTE

_LARGEST_NUMBER = 2**63 - 1
_DIGEST = re.compile(rb"(?<=/pictures/)[0-9a-f]{64}")


@dataclass(frozen=True, slots=True)
class CheckedFile:
    """`pictures` are encoded again, and go by the digests that the file gave them."""

    document: GameFile
    pictures: dict[str, DraftPicture]


def looks_like_game_file(file: IO[bytes]) -> bool:
    return f'"{FORMAT}"'.encode() in file.read(100)


def read_game_file(data: bytes) -> CheckedFile:
    data = data.removeprefix(codecs.BOM_UTF8)
    values = _values_in(data)
    _check_kind(values)
    if fault := next(_unstorable(values, ()), None):
        raise refusal([fault])
    with reading():
        document = GameFile.model_validate_json(data, strict=True)
        pictures = dict(_pictures(document))
        # Only now are the names known that its references may use.
        names = document.names()
        document = GameFile.model_validate_json(data, strict=True, context=names)
        check_placements(document)
        if any(digest != picture.digest for digest, picture in pictures.items()):
            document = _renamed(document, pictures)
    return CheckedFile(document, pictures)


def _values_in(data: bytes) -> Any:
    if not data.lstrip().startswith(b"{"):
        raise _other_kind()
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        message = _("It is cut off or damaged, and isn't valid JSON: %s. Export or copy it again.")
        raise refusal([((), message % error)]) from None


def _check_kind(values: dict[str, Any]) -> None:
    if "format" not in values and {"game", "group", "title"} <= values.keys():
        raise InputError(_("This is a packet file, not a game file. Use publish_packet."))
    if values.get("format") != FORMAT:
        raise _other_kind()
    if isinstance(version := values.get("version"), int) and version > VERSION:
        message = _(
            "This game file is in version %(theirs)d of the format, and this release reads up to "
            "version %(ours)d. Upgrade this site."
        )
        raise InputError(message % {"theirs": version, "ours": VERSION})


def _other_kind() -> InputError:
    return InputError(
        _(
            "This isn't a game file, which export_game writes. For a backup use restore, for a "
            "rulebook import_book, and for errata import_sheet."
        )
    )


def _unstorable(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """What no database takes, wherever it stands."""
    if isinstance(value, str) and "\0" in value:
        yield path, _("This has a NUL character.")
    elif isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER:
        yield path, _("This number is too large.")
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from _unstorable(each, (*path, index))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _unstorable(key if "\0" in key else each, (*path, key))


def _pictures(document: GameFile) -> Iterator[tuple[str, DraftPicture]]:
    for index, picture in enumerate(document.pictures):
        digest = picture.path.rpartition("/")[2]
        if hashlib.sha256(picture.data).hexdigest() != digest:
            raise refusal([(("pictures", index), _("Its data doesn't match its digest."))])
        try:
            yield digest, encode_picture(picture.data, picture.path)
        except InputError as error:
            raise refusal([(("pictures", index), str(error))]) from None


def _renamed(document: GameFile, pictures: dict[str, DraftPicture]) -> GameFile:
    """Another release may encode a picture otherwise. Digests have one length: nothing shifts."""
    digests = {old.encode(): picture.digest.encode() for old, picture in pictures.items()}
    text = document.model_dump_json(exclude={"pictures"}).encode()
    renamed = GameFile.model_validate_json(_DIGEST.sub(lambda m: digests.get(m[0], m[0]), text))
    encoded = {each.digest: each.data for each in pictures.values()}
    held = tuple(Picture(path=f"/pictures/{digest}", data=data) for digest, data in encoded.items())
    return renamed.model_copy(update={"pictures": held})
