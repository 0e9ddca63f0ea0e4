"""Files as people save them, turned into clean text."""

import codecs
import re
import unicodedata
from pathlib import Path

from rules.errors import InputError

MEGABYTE = 1024 * 1024
MAX_TEXT_BYTES = 20 * MEGABYTE

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\xad\ufeff]")
_MAX_CONTROL_SHARE = 0.05


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a file of at most `limit` bytes, without ever holding more than that."""
    try:
        if path.is_dir():
            raise InputError(f"“{path}” is a folder. Name a file inside it.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (FileNotFoundError, ValueError):
        raise InputError(f"“{path}” doesn't exist. Check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"“{path}” can't be read ({error.strerror}). Check its name and permissions."
        ) from None
    if len(data) > limit:
        raise too_large(path.name, limit)
    return data


def too_large(name: str, limit: int) -> InputError:
    return InputError(
        f"“{name}” is too large: the limit is {limit // MEGABYTE} MB. Split it or make it smaller."
    )


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path, MAX_TEXT_BYTES), path.name)


def decode_text(data: bytes, name: str) -> str:
    """Return NFC text whose only control characters are tabs and `\\n` line ends."""
    text, controls = _CONTROL.subn("", _LINE_END.sub("\n", _decode(data, name)))
    if controls > max(2, len(text) * _MAX_CONTROL_SHARE):
        raise _not_text(name)
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    if not text.strip():
        raise InputError(f"“{name}” is empty. Check that it is the right file and was saved.")
    return text


def _decode(data: bytes, name: str) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(marks):
            try:
                return data.decode(encoding)
            except UnicodeDecodeError:
                raise InputError(
                    f"“{name}” is damaged or cut short. Save it again as UTF-8."
                ) from None
    if b"\0" in data or data.startswith(_BINARY_SIGNATURES):
        raise _not_text(name)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        if _is_mostly_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"“{name}” has a damaged character on line {line}. "
                "Retype it and save the file as UTF-8."
            ) from None
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        raise _not_text(name) from None


def _is_mostly_utf8(data: bytes) -> bool:
    """Reading such a file as cp1252 would garble every accent for the sake of one bad byte."""
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return sound > damaged


def _not_text(name: str) -> InputError:
    return InputError(
        f"“{name}” isn't text: it is a binary file, or its encoding is unknown. "
        "Save it as UTF-8 text or Markdown."
    )
