"""The `key: value` lines between two `---` lines that may open a file.

Only the flat part of YAML is read, and every value stays a string. A YAML parser would turn the
edition `1.10` into 1.1 and the language `no` into False, and refuse a title with a colon in it.
"""

import json
import re

FrontMatter = dict[str, str | list[str]]

_KEY = re.compile(r"(\w[\w -]{0,60}):(?:[ \t]+(.*))?")
_ITEM = re.compile(r"""\s*+("(?>[^"\\]|\\.)*+"|'(?>[^']|'')*+'|[^,]++)""")
_BLOCK_MARKS = frozenset({"|", "|-", "|+", ">", ">-", ">+"})


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """Return the fields, and the text with their lines blanked so that line numbers hold."""
    unmarked = text.lstrip("\ufeff")
    if not unmarked.lstrip().startswith("---"):
        return {}, text
    lines = [line.rstrip() for line in unmarked.split("\n")]
    start = next(index for index, line in enumerate(lines) if line)
    end = next((i for i in range(start + 1, len(lines)) if lines[i] in ("---", "...")), None)
    if lines[start] != "---" or end is None:
        return {}, text
    fields = _read_fields(lines[start + 1 : end])
    if not fields:
        return {}, text
    return fields, "\n" * end + "\n".join(["", *unmarked.split("\n")[end + 1 :]])


def _read_fields(lines: list[str]) -> FrontMatter:
    """Return nothing when the lines are prose that happens to sit between two rule lines."""
    groups: list[tuple[str, str, list[str]]] = []
    for line in lines:
        if not line or line.startswith("#"):
            continue
        if match := _KEY.fullmatch(line):
            groups.append((match[1].strip().lower(), match[2] or "", []))
        elif groups and line.startswith((" ", "\t", "- ")):
            groups[-1][2].append(line.strip())
        else:
            return {}
    return {key: _read_value(first, rest) for key, first, rest in groups}


def _read_value(first: str, rest: list[str]) -> str | list[str]:
    if first in _BLOCK_MARKS:
        return ("\n" if first.startswith("|") else " ").join(rest)
    if not first and rest and all(line.startswith("- ") for line in rest):
        return [_unquote(line[2:]) for line in rest]
    value = " ".join([first, *rest]).strip()
    if value.startswith("[") and value.endswith("]"):
        return [_unquote(item) for item in _ITEM.findall(value[1:-1].strip())]
    return _unquote(value)


def _unquote(value: str) -> str:
    value = value.strip()
    if len(value) < 2 or value[0] != value[-1] or value[0] not in "\"'":
        return value
    if value[0] == "'":
        return value[1:-1].replace("''", "'")
    try:
        unescaped = str(json.loads(value))
    except ValueError:
        return value[1:-1]
    return unescaped if unescaped.replace("\n", "").isprintable() else value[1:-1]
