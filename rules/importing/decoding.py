"""Files as people save them, turned into clean text."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from rules.errors import InputError
from rules.importing.encodings import foreign_encoding, unmarked_utf16

MEGABYTE = 1024 * 1024
MAX_TEXT_BYTES = 20 * MEGABYTE
# Pasted text is read as a file of this name.
PASTED_NAME = "Pasted text.txt"

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# A terminal's colour code goes whole, or its digits would be left behind.
_CONTROL = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f]")
# Joiners mean something in emoji and in scripts such as Persian, but not after a European letter.
_INVISIBLE = re.compile(
    "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc\ud800-\udfff]"
    "|(?<![\u0590-\U0010ffff])[\u200c\u200d]+"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f]")
# Browsers read these labels as the larger encodings that authors really used.
_AS_BROWSERS_READ = {"shift_jis": "cp932", "gb2312": "gb18030", "euc_kr": "cp949"}
_LEGACY = re.compile(r"cp(?:125[013-8]|9\d\d|866|874)|iso8859-(?!1$)|koi8|euc|gb|big5|mac-")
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


def decode_text(data: bytes, name: str, *, declared: str = "", keep_pages: bool = False) -> str:
    """Return clean text. A form feed is a line end, unless `keep_pages`.

    `declared` is the encoding that the file claims. It counts only if the file isn't Unicode.
    """
    text = _decode(data, name, declared)
    if _CONTROL.subn("", text)[1] > max(2, len(text) * _MAX_CONTROL_SHARE):
        raise _not_text(name)
    text = "\f".join(map(clean_text, text.split("\f") if keep_pages else [text]))
    if not text.strip():
        raise InputError(f"“{name}” is empty. Check that it is the right file and was saved.")
    return text


def clean_text(text: str) -> str:
    """NFC, with plain spaces, nothing invisible, and no control characters but tabs and `\\n`."""
    text = _CONTROL.sub("", _LINE_END.sub("\n", text))
    if text.isascii():
        return text
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)).replace("\u2011", "-")
    return unicodedata.normalize("NFC", text)


def _decode(data: bytes, name: str, declared: str) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(marks):
            try:
                return data.decode(encoding)
            except UnicodeDecodeError:
                raise InputError(
                    f"“{name}” is damaged or cut short. Save it again as UTF-8."
                ) from None
    if wide := unmarked_utf16(data):
        return data.decode(wide, "replace")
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
    return _decode_legacy(data, name, declared)


def _decode_legacy(data: bytes, name: str, declared: str) -> str:
    with suppress(LookupError, UnicodeDecodeError):
        encoding = codecs.lookup(declared).name
        if _LEGACY.match(encoding := _AS_BROWSERS_READ.get(encoding, encoding)):
            return data.decode(encoding)
    if seeming := foreign_encoding(data):
        raise InputError(f"“{name}” seems to be saved as {seeming}. Save it again as UTF-8.")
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
