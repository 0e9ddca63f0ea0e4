"""Telling code from prose, so that nothing inside code is read as markup."""

import re
from collections.abc import Callable, Iterator

CODE_SPAN = r"(?<![`\\])(?:``(?!`)[^\n]{1,500}?``|`[^`\n]{1,500}+`)"

_FENCE = re.compile(r"^[ \t>]*+(`{3,}+(?=[^`\n]*+$)|~{3,}+(?=[^~\n]*+$))(.*)$", re.MULTILINE)


def split_fences(markdown: str) -> Iterator[tuple[str, bool]]:
    """Yield pieces that join up to the text, each with whether it is a fenced code block.

    A fence that is never closed is prose: it mustn't swallow the rest of a book.
    """
    position = 0
    opening: re.Match[str] | None = None
    for fence in _FENCE.finditer(markdown) if "```" in markdown or "~~~" in markdown else ():
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            yield markdown[position : opening.start()], False
            yield markdown[opening.start() : fence.end()], True
            position, opening = fence.end(), None
    yield markdown[position:], False


def outside_fences(markdown: str, convert: Callable[[str], str]) -> str:
    return "".join(text if code else convert(text) for text, code in split_fences(markdown))


class ProsePattern:
    """A pattern that never matches inside code. Its groups must be named."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._alone = re.compile(pattern, flags)
        self._with_code = re.compile(f"(?P<code>{CODE_SPAN})|{pattern}", flags)

    def sub(self, replace: Callable[[re.Match[str]], str], markdown: str) -> str:
        def convert(text: str) -> str:
            # Most books have no code, and a pattern with one opening scans much faster.
            if "`" not in text:
                return self._alone.sub(replace, text)
            return self._with_code.sub(lambda match: match["code"] or replace(match), text)

        return outside_fences(markdown, convert)
