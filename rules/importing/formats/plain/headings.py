"""Finding the headings of a text that marks none, one paragraph to a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.importing.formats.converted import PAGE_MARK
from rules.importing.formats.titles import DEEPEST_HEADING, is_title, ranks

UNDERLINE = re.compile(r"([-=~*_])\1{2,}+")

_NUMBER = re.compile(r"(?:§ ?)?(?P<parts>[A-Z]?[0-9]{1,3}(?:\.[0-9]{1,3}){0,6})(?P<stop>[.)])? +")
_CHAPTER = re.compile(
    r"(?:chapter|part|appendix|kapitel|teil|anhang|глава|часть|приложение) (?:\d+|[ivx]+|[a-z])\b"
    r"|第.{1,3}[章部]",
    re.IGNORECASE,
)
_ITEM = re.compile(r" *+(?:- |[0-9]{1,9}[.)] )")
_NOT_A_TITLE = re.compile(r"^[#>|!\\(<]|[=|]|[a-z]{2}\. |: [^A-ZА-Я]|\]\(|\[\^|  $|[+−]\d|\d[dW]\d")
# What stands before a bare figure is a table's cell.
_FIGURE = re.compile(r"[-+−]?\d{1,4}")
_STOPS = (*'.!?。！？”"|', ".)")
_LONGEST_UNSPACED = 25


@dataclass(slots=True)
class _Line:
    """`above` counts the blank lines before it."""

    text: str
    above: int
    marks: list[str]
    underline: str = ""


def mark_headings(text: str, *, spaced: bool = True) -> str:
    """Return Markdown. In `spaced` text every paragraph is already set off by a blank line."""
    lines = list(_read(text))
    styles = {
        index: style for index in range(len(lines)) if (style := _style(lines, index)) is not None
    }
    levels = ranks(styles.values())
    under = any(line.text.startswith("# ") for line in lines)
    written = []
    for index, line in enumerate(lines):
        before = lines[index - 1].text if index else ""
        is_tight = not line.above and (spaced or _run_on(before, line.text))
        if not is_tight or index in styles or index - 1 in styles:
            written.append("")
        level = min(levels[styles[index]] + under, DEEPEST_HEADING) if index in styles else 0
        written += [*line.marks, f"{'#' * level} {line.text.strip()}" if level else line.text]
    return "\n".join(written).strip("\n") + "\n"


def _read(text: str) -> Iterator[_Line]:
    last = None
    blanks, marks = 2, []
    for line in text.split("\n"):
        if line.startswith(PAGE_MARK):
            marks.append(line)
        elif not line.strip():
            blanks += 1
        elif not UNDERLINE.fullmatch(line):
            yield (last := _Line(line, blanks, marks))
            blanks, marks = 0, []
        elif last and not blanks:
            last.underline, blanks = line[0], 1


def _run_on(before: str, line: str) -> bool:
    is_table = before.startswith("|") and line.startswith("|")
    return is_table or bool(_ITEM.match(before) and _ITEM.match(line))


def _style(lines: list[_Line], index: int) -> tuple[int, ...] | None:
    """What sets a heading apart, the grander sorting first. None for any other line."""
    line = lines[index]
    text = line.text.lstrip()
    number = _NUMBER.match(text)
    words = text[number.end() :] if number else text
    is_shouted = words.isupper() and sum(map(str.isalpha, words)) > 2
    if not is_title(words.removesuffix(":") if is_shouted else words) or index + 1 == len(lines):
        return None
    is_chapter = bool(_CHAPTER.match(text))
    if not (line.underline or is_chapter or _stands_out(lines, index, words, number)):
        return None
    if number:
        parts = number["parts"].removesuffix(".0").count(".")
        return (1, 1, parts) if not parts else (2, 0, parts)
    if line.underline == "=" or is_chapter:
        return (0, is_chapter)
    if is_shouted:
        return (1, 0)
    if line.underline:
        return (2, 0, 0)
    return (3, not lines[index + 1].above, line.above < 2 and bool(lines[index + 1].above))


def _stands_out(lines: list[_Line], index: int, words: str, number: re.Match[str] | None) -> bool:
    line, after = lines[index], lines[index + 1]
    before = lines[index - 1].text if index else "."
    if _NOT_A_TITLE.search(words) or not words[0].isalnum() or words[0].islower():
        return False
    if " " not in words and len(words) > _LONGEST_UNSPACED and not words.isascii():
        return False
    if number and number["parts"].isdecimal() and _is_item(lines, index, int(number["parts"])):
        return False
    if after.text.startswith("|") and not words.isupper() and not number and not line.above:
        return False
    if _FIGURE.fullmatch(after.text):
        return False
    if before.endswith(":") and not words.isupper():
        return False
    if before.startswith("|") and not after.above and is_title(after.text) and not words.isupper():
        return False
    if line.above:
        return not _is_one_of_many(lines, index)
    return before.endswith(_STOPS) and (
        words.isupper() or bool(number) or _opens_prose(words, after)
    )


def _is_item(lines: list[_Line], index: int, number: int) -> bool:
    """An item of a list has the next number under it, or the last one as close above it."""

    def has(line: _Line, wanted: int) -> bool:
        found = _NUMBER.match(line.text.lstrip())
        return found is not None and found["parts"] == str(wanted)

    before = lines[max(index - 1, 0)]
    is_close = not lines[index].above or bool(before.above)
    return has(lines[index + 1], number + 1) or (is_close and has(before, number - 1))


def _is_one_of_many(lines: list[_Line], index: int) -> bool:
    """Headings come up to three together. More short lines than that are a list."""
    runs = (lines[start : start + 4] for start in (index - 1, index - 2) if start >= 0)
    return any(len(run) == 4 and all(map(_is_bare, run)) for run in runs)


def _is_bare(line: _Line) -> bool:
    text = line.text
    is_marked = line.underline or text.isupper() or _NUMBER.match(text) or _CHAPTER.match(text)
    return line.above == 1 and is_title(text) and not is_marked


def _opens_prose(words: str, after: _Line) -> bool:
    is_capitalised = all(not word[0].islower() or len(word) < 5 for word in words.split())
    return is_capitalised and ":" not in words and not after.above and not is_title(after.text)
