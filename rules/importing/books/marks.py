"""Marks that carry page breaks and link targets through a file's Markdown to its outline.

They are wrapped in control characters, which decoded text never holds.
"""

import re

MARK = re.compile("\x02(?:page (?P<page>[0-9]+)|#(?P<anchor>[^\x02\x03]*))\x03")


def page_mark(page: int) -> str:
    return f"\x02page {page}\x03"


def anchor_mark(anchor: str) -> str:
    return f"\x02#{anchor}\x03"


def has_page_marks(markdown: str) -> bool:
    return "\x02page " in markdown
