"""A sample sheet as it would be once copied out of a PDF, with its readings left in place."""

import re
import textwrap
from collections.abc import Callable

from benchmarks.sheets.readings import MARK

Copy = Callable[[str], str]

_MARKDOWN = re.compile(r"^#+ |^> ?|\*\*|(?<!\w)\*(?=\S)|(?<=\S)\*")
_WRAP = re.compile(r"[a-z,]\n[a-z]")
_PAGE_LENGTH = 23


def _each_line(sample: str, alter: Copy) -> str:
    return "\n".join(line if line.startswith(MARK) else alter(line) for line in sample.split("\n"))


def bare(sample: str) -> str:
    """With no Markdown and no blank lines."""
    return re.sub(r"\n\s*\n", "\n", _each_line(sample, lambda line: _MARKDOWN.sub("", line)))


def wrapped(sample: str, width: int) -> str:
    """A sheet that is wrapped already keeps its own width."""

    def wrap(line: str) -> str:
        if line.startswith("|") or "\t" in line:
            return line
        return textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False)

    return sample if len(_WRAP.findall(sample)) > 3 else _each_line(sample, wrap)


def paged(sample: str) -> str:
    """With a running head wherever a page is full."""
    lines, count = [], 0
    for line in sample.split("\n"):
        if not line.startswith(MARK):
            count += 1
            if count % _PAGE_LENGTH == 0:
                lines.append(f"SKY GAMES – RULES UPDATE {count // _PAGE_LENGTH}")
        lines.append(line)
    return "\n".join(lines)


COPIES: dict[str, Copy] = {
    "bare": bare,
    "narrow": lambda sample: wrapped(bare(sample), 45),
    "wide": lambda sample: wrapped(bare(sample), 70),
    "paged": lambda sample: paged(wrapped(bare(sample), 55)),
}
