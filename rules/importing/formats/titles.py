"""What headings and list items look like where nothing marks them."""

import re
from collections.abc import Iterable
from typing import TypeVar

DEEPEST_HEADING = 6
BULLET = re.compile(r"[•◦▪▫‣●○■□·・➢►▶\uf0a7\uf0b7] *+(?=\S)|[-*+–] ++(?=\S)")

Style = TypeVar("Style", bound=tuple[float, ...])

_LONGEST, _MOST_WORDS = 80, 12
_SENTENCE_END = re.compile(r"[.,;:。、，：…][\"”’»)）」*_]*+$")


def is_title(text: str) -> bool:
    if len(text) > _LONGEST or text.count(" ") >= _MOST_WORDS or _SENTENCE_END.search(text):
        return False
    return any(map(str.isalpha, text)) and not BULLET.match(text)


def ranks(styles: Iterable[Style]) -> dict[Style, int]:
    """A heading level for each style, the one that sorts first being the highest."""
    return {style: min(rank, DEEPEST_HEADING) for rank, style in enumerate(sorted(set(styles)), 1)}
