"""Inline Markdown as every reader finds and writes it: links, emphasis and raised digits."""

import re

# What stands in the brackets of a link or picture, which may hold brackets of its own.
LINK_TEXT = r"(?>[^\[\]]++|\[[^\[\]]*+\])*+"
# What follows the brackets of a link or picture: `(target "optional title")`.
DESTINATION = (
    r"\([ \t]*+(?P<target><[^<>\n]*+>|(?>[^()\s]++|\([^()\n]*+\)|[ ]++(?![\"')]))*+)"
    r"""(?:[ ]++(?:"[^"\n]*+"|'[^'\n]*+'))?[ ]*+\)"""
)
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
WHITE_SPACE = re.compile(r"[ \t\n]+")
BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)+")


def wrap(text: str, opening: str, closing: str) -> str:
    """Markdown's marks must touch their words, and can't reach across paragraphs."""
    words = text.strip()
    if not words or BLANK_LINES.search(words) or "\0" in words:
        return text
    before, _, after = text.partition(words)
    return f"{before}{opening}{words}{closing}{after}"


def link_target(address: str) -> str:
    return WHITE_SPACE.sub("%20", address.strip()).replace("(", "%28").replace(")", "%29")
