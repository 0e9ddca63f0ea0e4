"""Finding @names. A name may hold spaces, so only the list of real names says where it ends."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

MOST_MENTIONS = 20
_LONGEST_NAME = 150
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_ESCAPE = re.compile(r"\\([^\w\s@]|_)")
# In these scripts the next word, or a particle, follows a name with no space.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")

Mention = tuple[str, ...]


def mentions_in(text: str) -> list[Mention]:
    """For each @, every name that it could mean, shortest first. Code mentions nobody."""
    text = _ESCAPE.sub(r"\1", _CODE.sub(" ", unicodedata.normalize("NFKC", text)))
    found: dict[Mention, None] = {}
    for sign in re.finditer(r"(?<![/\\])@(?=[^\s@])", text):
        # With a word before it, it is part of an e-mail address.
        if sign.start() and _is_in_word(text[sign.start() - 1]):
            continue
        rest = re.split(r"[@\r\n]", text[sign.end() : sign.end() + _LONGEST_NAME + 2])[0]
        if mention := tuple(_readings(" ".join(rest.split()))):
            found[mention] = None
        if len(found) == MOST_MENTIONS:
            break
    return list(found)


def names_meant(mentions: Iterable[Mention], names: Iterable[str]) -> set[str]:
    """Each means the longest of these names that fits, in any case."""
    exact = set(names)
    folded = {name.casefold(): name for name in sorted(exact)}
    meant = set()
    for mention in mentions:
        if typed := next((each for each in reversed(mention) if each.casefold() in folded), None):
            meant.add(typed if typed in exact else folded[typed.casefold()])
    return meant


def _readings(rest: str) -> Iterator[str]:
    for end in range(1, min(len(rest), _LONGEST_NAME) + 1):
        last, following = rest[end - 1], rest[end : end + 2].ljust(2)
        runs_on = _is_in_word(following[0]) or (following[0] in "_-." and _is_in_word(following[1]))
        if last != " " and (not runs_on or _is_unspaced(last)):
            yield rest[:end]


def _is_in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" and not _is_unspaced(character)


def _is_unspaced(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_UNSPACED)
