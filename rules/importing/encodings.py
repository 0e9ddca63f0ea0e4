"""Telling how a file with no byte order mark was encoded, where that can be told."""

import re

_SAMPLE = 200_000
_HIGH = re.compile(rb"[\x80-\xff]")
# Western words have an accent or two among plain letters. Other alphabets are all high bytes.
_FOREIGN_WORD = re.compile(rb"[\xc0-\xd6\xd8-\xf6\xf8-\xff]{4,}+")
_KANA = re.compile("[\u3041-\u30fa]")
_JAPANESE = {"cp932": "Shift-JIS", "euc_jp": "EUC-JP"}
_FEWEST_KANA = 3


def unmarked_utf16(data: bytes) -> str | None:
    """Spaces and line ends, in any script, put their zero bytes on the same side."""
    sample = data[:_SAMPLE]
    if len(data) % 2 or b"\0" not in sample:
        return None
    scores = {}
    for encoding in ("utf-16-le", "utf-16-be"):
        text = sample.decode(encoding, "replace")
        if "\0" not in text and text.count("\ufffd") <= 1:
            scores[encoding] = sum(map(text.count, " \r\n。"))
    best = max(scores, key=lambda encoding: scores[encoding], default=None)
    return best if best and scores[best] else None


def foreign_encoding(data: bytes) -> str | None:
    """Describe the old encoding that this seems to be in, if cp1252 would make nonsense of it."""
    sample = data[:_SAMPLE]
    high = len(_HIGH.findall(sample))
    for encoding, label in _JAPANESE.items():
        text = sample.decode(encoding, "replace")
        kana = len(_KANA.findall(text))
        if kana >= max(_FEWEST_KANA, high // 10) and text.count("\ufffd") <= 1:
            return f"{label} (Japanese)"
    if sum(map(len, _FOREIGN_WORD.findall(sample))) * 2 > high:
        return "Windows-1251 (Cyrillic), or another old encoding that isn't Western"
    return None
