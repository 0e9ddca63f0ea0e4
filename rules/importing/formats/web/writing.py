"""Lines as Markdown, with the lists and headings that only their looks gave away."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.importing.formats.titles import BULLET, DEEPEST_HEADING, is_title, ranks
from rules.importing.formats.web.lines import TITLE, Line
from rules.importing.formats.web.runs import without_opening, words_of, write_runs
from rules.text.structure.blocks import DEEPEST_LIST, INDENT

_LARGER = 1.12
_MOST_HEADINGS_IN_A_BOX = 2
_LISTED_NUMBER = re.compile(r"[0-9]{1,9}[.)]")
_LABEL = re.compile(r"[0-9]{1,9}[.)]|\(?(?:[A-Za-z]{1,5}|[0-9]{1,3})\)|[A-Za-z]{1,5}\.")
_OPENS_A_BLOCK = re.compile(r"[#>|]")


def write_lines(lines: list[Line], *, is_book: bool) -> str:
    for line in lines:
        _take_label(line)
    _open_large_boxes(lines)
    if sum(line.setting.level > 0 for line in lines) < 2:
        _find_headings(lines, by_weight=is_book)
    _put_title_on_top(lines)
    return "".join(_write(lines)).strip() + "\n"


def _take_label(line: Line) -> None:
    """Word, and people, make lists of paragraphs that start with a bullet or number."""
    if line.label or line.block or line.setting.level:
        return
    words = words_of(line.runs)
    first = words.partition(" ")[0]
    if line.setting.is_labelled and not line.follows_break:
        # In a symbol font, any one letter is a bullet.
        if len(first) == 1 and not first.isdecimal():
            line.label = "•"
        elif _LABEL.fullmatch(first):
            line.label = first
        else:
            line.setting = replace(line.setting, depth=0)
    elif bullet := BULLET.match(words):
        line.label, first = "•", bullet[0].strip()
        line.setting = replace(line.setting, depth=line.setting.depth + 1)
    if line.label:
        line.runs = without_opening(line.runs, first)


def _open_large_boxes(lines: list[Line]) -> None:
    """A quotation with many headings was only a way to indent the page."""
    headings = Counter(line.setting.box for line in lines if line.setting.level)
    for line in lines:
        if line.setting.box and headings[line.setting.box] > _MOST_HEADINGS_IN_A_BOX:
            line.setting = replace(line.setting, box=0)


def _find_headings(lines: list[Line], *, by_weight: bool) -> None:
    """In a sheet, a bold line is more often a citation than a heading."""
    sizes: Counter[float] = Counter()
    for line in lines:
        for run in line.runs:
            sizes[run.look.size] += len(run.text) * (not run.look.verbatim)
    body = max(sizes, key=lambda size: sizes[size], default=0)
    found = {}
    for index, line in enumerate(lines):
        looks = [run.look for run in line.runs if any(map(str.isalnum, run.text))]
        words = words_of(line.runs)
        if not looks or not is_title(words) or not _stands_alone(lines, index):
            continue
        size, bold = min(look.size for look in looks), all(look.bold for look in looks)
        if size >= body * _LARGER or (by_weight and bold):
            parts = words.partition(" ")[0].strip(".").count(".") if words[0].isdigit() else 0
            found[index] = (-size, not bold, parts, not words.isupper())
    levels = ranks(found.values())
    above = max((line.setting.level for line in lines), default=0)
    for index, style in found.items():
        level = min(max(above, 0) + levels[style], DEEPEST_HEADING)
        lines[index].setting = replace(lines[index].setting, level=level)


def _stands_alone(lines: list[Line], index: int) -> bool:
    line = lines[index]
    if line.setting.level or line.setting.box or line.follows_break or line.label == "•":
        return False
    after = lines[index + 1 : index + 2]
    return not (line.label and any(o.label and o.setting == line.setting for o in after))


def _put_title_on_top(lines: list[Line]) -> None:
    if lines and lines[0].setting.level == TITLE:
        for line in lines:
            if level := line.setting.level:
                line.setting = replace(line.setting, level=min(max(level, 0) + 1, DEEPEST_HEADING))


def _write(lines: list[Line]) -> Iterator[str]:
    before: Line | None = None
    depths: list[int] = []
    for line in lines:
        setting = line.setting
        is_same_box = before is not None and before.setting.box == setting.box
        was_listed = bool(depths) and is_same_box
        is_listed = bool(line.label or (setting.depth and was_listed)) and not setting.level
        if not is_listed or not was_listed:
            depths = []
        if is_listed and line.label:
            depths = [*(depth for depth in depths if depth < setting.depth), setting.depth]
        quote = "> " if setting.box else ""
        if is_listed and was_listed:
            yield "\n" if line.label else "  \n"
        elif line.follows_break and before and not (before.setting.level or is_listed):
            yield "\n\n" if setting.level else "  \n"
        else:
            yield "\n>\n" if quote and is_same_box else "\n\n"
        yield "".join(f"{page}\n" for page in dict.fromkeys(line.pages))
        indent = INDENT * min(len(depths) - bool(line.label), DEEPEST_LIST)
        yield quote + (indent + _text(line)).replace("\n", f"\n{quote}")
        before = line


def _text(line: Line) -> str:
    if line.block:
        return "".join(f"{{: #{anchor}}}\n\n" for anchor in line.anchors) + line.block
    anchors = "".join(f"{{: #{anchor}}}" for anchor in line.anchors)
    if level := line.setting.level:
        number = "" if line.label in ("", "•") else f"{line.label} "
        return f"{'#' * level} {number}{write_runs(line.runs, 'bold')}{anchors}"
    text = write_runs(line.runs) + anchors
    if not line.label:
        return f"\\{text}" if _OPENS_A_BLOCK.match(text) else text
    if _LISTED_NUMBER.fullmatch(line.label):
        return f"{line.label} {text}"
    return f"- {text}" if line.label == "•" else f"- {line.label} {text}"
