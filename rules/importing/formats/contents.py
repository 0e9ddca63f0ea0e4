"""Leaving out a book's contents list, which would otherwise repeat every heading."""

import re

from rules.importing.formats.converted import PAGE_MARK

CONTENTS_TITLES = frozenset(
    {"contents", "tableofcontents", "inhalt", "inhaltsverzeichnis", "содержание", "оглавление"}
    | {"目次", "sommaire", "tabledesmatières", "índice", "indice", "contenido", "inhoud"}
)
_LEADER = re.compile(r"(?:\.{4}|(?:\. ){3}\.|……)[. …]{0,200}+\s?[0-9ivx]{1,5}\s*+$")
_LINKED = re.compile(r"\s*+(?:- |\d++\. )?\[[^\[\]]++\]\(#[^()]*+\)[ \d]*+")
_NOT_WORDS = re.compile(r"\]\([^()]*+\)|\{: #[^{}]*+\}|[\W\d_]")
_LONGEST_LINE = 200
_SHORTEST_LIST = 3
# Further in, a list of links is more likely a list of spells or units.
_FRONT_LINES = 30


def without_contents(text: str) -> str:
    lines = text.split("\n")
    keys = [_key(line) for line in lines]
    last = {key: index for index, key in enumerate(keys)}
    kept: list[str] = []
    index = 0
    while index < len(lines):
        is_named = keys[index] in CONTENTS_TITLES
        is_linked = len(kept) < _FRONT_LINES and _LINKED.fullmatch(lines[index])
        end = index
        if is_named or is_linked or (keys[index] and _LEADER.search(lines[index])):
            end = _end_of_list(lines, keys, last, index + is_named)
        if sum(map(bool, keys[index + is_named : end])) >= _SHORTEST_LIST:
            kept += [line for line in lines[index:end] if line.startswith(PAGE_MARK)]
        else:
            end = max(end, index + 1)
            kept += lines[index:end]
        index = end
    return "\n".join(kept)


def _key(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        return "?"
    return "" if line.startswith(PAGE_MARK) else _NOT_WORDS.sub("", line).casefold()


def _end_of_list(lines: list[str], keys: list[str], last: dict[str, int], start: int) -> int:
    """Each entry has leader dots or comes again later. The book starts where the first does."""
    first, end = "", start
    for index in range(start, len(lines)):
        line, key = lines[index], keys[index]
        if not key:
            continue
        comes_again = key not in ("?", first) and last[key] > index and not line.startswith("#")
        if not comes_again and not _LEADER.search(line[-_LONGEST_LINE:]):
            break
        first, end = first or key, index + 1
    return end
