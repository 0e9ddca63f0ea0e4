"""What a reader sees of some Markdown, without the cost of rendering it."""

import re

from rules.text.structure.gaps import GAPS

# The alternatives are tried in order. Only `escaped` and `code` hold anything that is shown.
MARKUP = re.compile(
    r"""
    (?:^|(?=[\\`!\[\]<*_|⟦]))(?:  # Passes over plain words quickly.
      \\(?P<escaped>[!-/:-@\[-`{-~])
    | ^(?:>[ ]?)?(?:```.*|~~~.*|\|(?:[ ]---[ ]\|)+)$
    | ^(?:>[ ]?)?(?:[ ]*(?:-|\d{1,9}\.)[ ]|\#{1,6}[ ])
    | ^>[ ]?
    | `(?P<code>[^`\n]+)`
    | !?\[(?=[^\[\]\n]*\]\([^()\[\n]*\))
    | \]\([^()\[\n]*\)
    | (?P<gap><br>(?:\n(?:>[ ])?)?)
    | (?<![^\s|])(?P<stars>\*+)(?![^\s|])
    | (?<=\d)(?P<times>\*)(?=\d)
    | \*+
    | (?<!\w)_++(?=\S) | (?<=[^\s_])_++(?!\w)
    | (?P<pipe>\|)
    """
    + "".join(f"| {re.escape(gap)}" for gap in GAPS)
    + ")",
    re.MULTILINE | re.VERBOSE,
)
_SPACES = re.compile("  +")


def plain_text(markdown: str) -> str:
    """The words of canonical Markdown. Blocks, items and rows keep their own lines."""
    lines = _SPACES.sub(" ", MARKUP.sub(shown, markdown)).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def shown(markup: re.Match[str]) -> str:
    """What is left on the page of one match of `MARKUP`."""
    kind = markup.lastgroup
    if kind is None:
        return ""
    return " " if kind in ("gap", "pipe") else markup[kind]
