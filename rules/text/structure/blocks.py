"""Canonical Markdown, the one form in which text is stored, and its blocks."""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass
from enum import StrEnum

from rules.text.structure.tables import format_table, is_delimiter, parse_table

BREAK = "<br>"
INDENT = "    "
DEEPEST_LIST = 8
CJK = "\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
CJK_LETTER = re.compile(f"[{CJK}]")

_ITEM = re.compile(r" *(?:(?P<number>[0-9]{1,9})[.)] |[-*+] |[•◦▪‣●] ?) *(?P<text>\S.*)")
_CANONICAL_ITEM = re.compile(r"(?:-|[0-9]{1,9}\.) ")
_HEADING = re.compile(r"#{1,6} +\S")
FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_RULE_LINE = re.compile(r"([-*_=])(?: *\1){2,}")
_PICTURE = re.compile(r"!\[(?:\\.|[^\]\\\n])*\]\([^()\s]*\)")
_BOX_MARKS = re.compile(r"(?: *>)+ ?")
_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")
_SPACES = re.compile(" {2,}")
# Nobody who starts a line with "**Range:**" means it to run on from the line above.
_BEFORE_A_LABEL = re.compile(r"\n(?=\*\*[^*\n]{1,40}(?::\*\*|\*\*:))")
_SOFT_WRAP_IN_CJK = re.compile(f"(?<=[{CJK}])\n(?=[{CJK}])")


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    LIST = "list"
    TABLE = "table"
    BOX = "box"
    PICTURE = "picture"
    HEADING = "heading"
    CODE = "code"


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_blocks(canonical: str) -> tuple[Block, ...]:
    blocks = []
    start = 0
    for text in canonical.split("\n\n"):
        if text:
            blocks.append(Block(kind_of(text), text, start))
        start += len(text) + 2
    return tuple(blocks)


def join_blocks(*texts: str) -> str:
    """Texts one after another, leaving out those that are empty."""
    return "\n\n".join(filter(None, texts))


def kind_of(block: str) -> BlockKind:
    if block.startswith(">"):
        return BlockKind.BOX
    if block.startswith("|"):
        return BlockKind.TABLE
    if _CANONICAL_ITEM.match(block):
        return BlockKind.LIST
    if _HEADING.match(block):
        return BlockKind.HEADING
    if FENCE.match(block.partition("\n")[0]):
        return BlockKind.CODE
    return BlockKind.PICTURE if _PICTURE.fullmatch(block) else BlockKind.PARAGRAPH


def normalise(markdown: str) -> str:
    """Markdown as people type it, made canonical."""
    text = _CONTROL.sub("", _LINE_END.sub("\n", markdown)).expandtabs(len(INDENT))
    text = unicodedata.normalize("NFC", text)
    # Joining lines can make a new block: a lone dash and the line after it are a list item.
    for _ in range(5):
        before, text = text, "\n\n".join(_read_blocks(deque(text.split("\n"))))
        if text == before:
            break
    return text


def _read_blocks(lines: deque[str]) -> list[str]:
    blocks = []
    while lines:
        line = lines[0].strip()
        if not line or _RULE_LINE.fullmatch(line):
            lines.popleft()
        elif fence := FENCE.match(line):
            blocks.append(_read_code(lines, fence[0]))
        elif line.startswith(">"):
            blocks.append(_read_box(lines))
        elif _HEADING.match(line):
            blocks.append(_joined([lines.popleft()], " "))
        elif _ITEM.match(line):
            blocks.append(_read_list(lines))
        elif _opens_table(lines):
            blocks.append(_read_table(lines))
        else:
            blocks.append(_read_paragraph(lines))
    return [block for block in blocks if block]


def _opens_table(lines: deque[str]) -> bool:
    if lines[0].lstrip().startswith("|"):
        return True
    return "|" in lines[0] and len(lines) > 1 and is_delimiter(lines[1])


def _ends_prose(lines: deque[str]) -> bool:
    """Whether the next line is blank, or opens a block other than a list or a paragraph."""
    line = lines[0].strip()
    if not line or line.startswith(">") or _RULE_LINE.fullmatch(line):
        return True
    return bool(_HEADING.match(line) or FENCE.match(line)) or _opens_table(lines)


def _read_code(lines: deque[str], fence: str) -> str:
    code = [lines.popleft().strip()]
    while lines and not (line := lines.popleft().rstrip()).lstrip().startswith(fence):
        if line:
            code.append(line)
    return "\n".join([*code, fence])


def _read_box(lines: deque[str]) -> str:
    inner: deque[str] = deque()
    while lines and (marks := _BOX_MARKS.match(lines[0].lstrip())):
        inner.append(lines.popleft().lstrip()[marks.end() :])
    text = "\n\n".join(_read_blocks(inner))
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n")) if text else ""


def _read_table(lines: deque[str]) -> str:
    rows = [lines.popleft()]
    while lines and "|" in lines[0] and not lines[0].lstrip().startswith(">"):
        rows.append(lines.popleft())
    cells = parse_table("\n".join(rows))
    if not any(map(any, cells)):
        return ""
    return format_table([[_joined([cell], BREAK) for cell in row] for row in cells])


def _read_paragraph(lines: deque[str]) -> str:
    own = [lines.popleft()]
    while lines and not _ends_prose(lines) and not _interrupts(own[-1], lines[0]):
        own.append(lines.popleft())
    return _joined(own, BREAK + "\n")


def _interrupts(previous: str, line: str) -> bool:
    """Whether a list starts here. A wrapped sentence may well put its last number first."""
    item = _ITEM.match(line)
    if not item:
        return False
    return item["number"] in (None, "1") or previous.rstrip().endswith((".", ":", "*", BREAK))


def _joined(lines: list[str], hard_break: str) -> str:
    """Lines as one run of text, parted only where their author asked for a break."""
    marked = [_with_break_tag(line) for line in lines[:-1]] + [lines[-1].strip()]
    text = _BEFORE_A_LABEL.sub(BREAK, "\n".join(marked))
    text = _SOFT_WRAP_IN_CJK.sub("", text).replace("\n", " ")
    parts = (part.strip() for part in _BREAK_TAG.split(_SPACES.sub(" ", text)))
    return hard_break.join(filter(None, parts))


def _with_break_tag(line: str) -> str:
    if line.endswith("\\") and not line.endswith("\\\\"):
        return line[:-1].strip() + BREAK
    return line.strip() + (BREAK if line.endswith("  ") else "")


def _read_list(lines: deque[str]) -> str:
    indents: list[int] = []
    numbers: list[int | None] = []
    items: list[tuple[str, list[str]]] = []
    parted = False
    while lines:
        line = lines[0]
        indent = len(line) - len(line.lstrip())
        if not line.strip():
            parted = True
            lines.popleft()
            continue
        item = None if _RULE_LINE.fullmatch(line.strip()) else _ITEM.match(line.lstrip())
        if item:
            depth = min(sum(indent >= outer + 2 for outer in indents), DEEPEST_LIST)
            number = int(item["number"]) if item["number"] else None
            if items and not depth and _opens_another_list(numbers[0], number, parted):
                break
            if number is not None and depth < len(numbers) and (last := numbers[depth]):
                number = max(number, last + 1)
            indents[depth:], numbers[depth:] = [indent], [number]
            mark = "- " if number is None else f"{number}. "
            items.append((INDENT * depth + mark, [item["text"]]))
        elif _ends_prose(lines) or (parted and indent < indents[0] + 2):
            break
        else:
            items[-1][1].append(BREAK + line if parted else line)
        parted = False
        lines.popleft()
    texts = ((mark, _joined(own, BREAK)) for mark, own in items)
    return "\n".join(mark + text for mark, text in texts if text)


def _opens_another_list(last: int | None, number: int | None, parted: bool) -> bool:
    if last is None or number is None:
        return last is not number
    return parted and number == 1 and last > 1
