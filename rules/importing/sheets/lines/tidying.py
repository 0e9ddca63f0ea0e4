"""Lines rid of the marks that word processors, wikis and converters leave in them."""

import re
from collections import Counter

Line = tuple[int, str]

_CHARACTERS = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f", " ")
    | dict.fromkeys("\xad\u200b\u2060", "")
    | dict.fromkeys("\u2010\u2011", "-")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_SPLIT_LIGATURE = re.compile(
    r"(?<![\w'’-])(f(?= [il][a-z]{2})|[A-Za-z]{0,9}f[il]|[EeAa]ff|[Dd]iff|[Ss]uff)(?<![Ww]ifi)"
    r" (?=[a-z])"
)
_ESCAPED = re.compile(r"(?<!\\)\\([-.:()+!\"'~=&,?]|\[(?![^\[\]\n]{0,200}\]\()|\](?!\())")
_WIKI_PICTURE = re.compile(r"\[\[(?:File|Image):([^\[\]|\n]{1,200})[^\[\]\n]{0,300}\]\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,200}\|)?([^\[\]\n]{1,200})\]\]")
_WIKI_BOLD = re.compile(r"(?<![\w'])'''([^\n]{1,200}?)'''")
_WIKI_HEADING = re.compile(r"^(={2,6}) ?([^=\n]{1,200}?) ?\1 *$", re.MULTILINE)
_WIKI_EDIT = re.compile(r" ?\[ ?edit(?: source)? ?\]$", re.MULTILINE)
_COMMENT_MARK = re.compile(r" *(//+|#(?!#)|>|;+|--(?!-)|%+)(?: |$|(?<=/))")
_BEFORE_PAGE = r"(?=[*_]{0,2}(?:Pages?|PAGES?|P[Gg]?\.?|pg?\.) ?[0-9])"
_FLAG = re.compile(rf"^(NEW|UPDATED|REVISED|New|Updated|Revised)(?:!| [-–—])? {_BEFORE_PAGE}", re.M)
_POINTER = re.compile(
    rf"^(?:>>+|ERRATA|[»→⇒–—]|\([0-9]{{1,3}}\)|#[0-9]{{1,3}}[.:]?) {_BEFORE_PAGE}", re.M
)
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_SHARE_COMMENTED = 0.9

# Word and Google Docs show a list's depth by its mark, and the indentation is lost on pasting.
_SQUARE = re.compile(r"^( *[‘“]?)■[ \t]*(?=\S)", re.MULTILINE)
_LIST_MARKS = (
    (re.compile(r"^( *)\t*[·\uf0b7\uf0d8\uf0fc➢➤►▶□☐∙⁃][ \t]*(?=\S)", re.MULTILINE), r"\1• "),
    (re.compile(r"^[ \t]*(?:o(?:\t| {2})|○)[ \t]*(?=\S)", re.MULTILINE), "    • "),
    (re.compile(r"^[ \t]*(?:§\t|[■\uf0a7])[ \t]*(?=\S)", re.MULTILINE), "        • "),
    (re.compile(r"^[ \t]*(?:[a-h]|[ivx]{1,4})\.\t+(?=\S)", re.MULTILINE), "    • "),
    (re.compile(r"^( *\(?[a-z]\))\t+", re.MULTILINE), r"\1 "),
    (re.compile(r"^([*_]{0,2}[QA][0-9]{0,3}[:.)][*_]{0,2})\t+", re.MULTILINE), r"\1 "),
)


def tidy_lines(text: str) -> list[Line]:
    """Each line with its number. A line that held nothing but marks comes back empty."""
    text = text.replace("\xad\n", "-\n").translate(_CHARACTERS)
    text = "\n".join(_uncommented(text.split("\n")))
    text = _ESCAPED.sub(r"\1", _SPLIT_LIGATURE.sub(r"\1", text))
    text = _WIKI_LINK.sub(r"\1", _WIKI_PICTURE.sub(r"![](<\1>)", _WIKI_EDIT.sub("", text)))
    text = _WIKI_BOLD.sub(r"**\1**", text)
    text = _WIKI_HEADING.sub(lambda match: f"{'#' * len(match[1])} {match[2]}", text)
    text = _POINTER.sub("• ", _FLAG.sub(r"[\1] ", text))
    if "○" not in text:
        text = _SQUARE.sub(r"\1• ", text)
    for mark, bullet in _LIST_MARKS:
        text = mark.sub(bullet, text)
    return list(enumerate(_with_underlined_headings(text.split("\n")), 1))


def _uncommented(lines: list[str]) -> list[str]:
    """Without the comment or quotation mark that opens nearly every line, if one does."""
    marks = [_COMMENT_MARK.match(line) for line in lines]
    filled = sum(bool(line.strip()) for line in lines)
    counts = Counter(mark[1] for mark in marks if mark).most_common(1)
    if not counts or counts[0][1] < max(2, filled * _SHARE_COMMENTED):
        return lines
    return [
        line[mark.end() :] if mark and mark[1] == counts[0][0] else line
        for line, mark in zip(lines, marks, strict=True)
    ]


def _with_underlined_headings(lines: list[str]) -> list[str]:
    for at in range(1, len(lines)):
        title, rule = lines[at - 1].strip(), lines[at].strip()
        alone = at == 1 or not lines[at - 2].strip()
        if alone and _UNDERLINE.fullmatch(rule) and title[:1].isalnum() and title[-1] not in ".:”":
            lines[at - 1], lines[at] = f"{'#' if rule[0] == '=' else '##'} {title}", ""
    return lines
