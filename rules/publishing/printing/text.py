"""Rule text as plain data for the typesetter, from the same trees that pages are written from.

A block is `{"tag", ...}`, and `typst/blocks.typ` has a way to set each tag.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from html import unescape
from typing import Any

from rules.publishing.printing.tables import fitted_tables
from rules.queries.reading import Reading
from rules.text.citing.references import OPAQUE, Reference
from rules.text.contents import Node as RuleNode
from rules.text.diff import BlockDiff
from rules.text.icons import ICON, slot, slot_name
from rules.text.markup.comparing import Comparison
from rules.text.markup.parsing import Source, parse_blocks
from rules.text.markup.tree import Node, Run
from rules.text.markup.writing import linked_runs

Data = dict[str, Any]

_PICTURE = re.compile(r'<img src="(?P<url>[^"]*)" alt="(?P<alt>[^"]*)"')
# Typst refuses a longer link, and would take the whole document with it.
_LONGEST_URL = 2000


def anchor(node: RuleNode) -> str:
    return f"rule{node.key}"


def line(tag: str, words: str, **details: Any) -> Data:
    """A block of words in which nothing is markup."""
    return {"tag": tag, "runs": [{"text": words}], **details}


def heading(words: str, level: int, **details: Any) -> Data:
    return {"tag": "heading", "words": words, "level": level, "listed": True, **details}


class TextWriter:
    """Writes for one document. References become links to the rules `inside` it.

    `pictures` gathers the path of each picture and icon that was written.
    """

    def __init__(self, reading: Reading, inside: Collection[int] = ()) -> None:
        self.reading, self.inside = reading, inside
        self.pictures: set[str] = set()

    def markdown(self, text: str, at: RuleNode | None = None, changed: bytes = b"") -> list[Data]:
        return self.blocks(parse_blocks(Source(text, changed)), at)

    def diff(self, block: BlockDiff, at: RuleNode) -> list[Data]:
        old, new = parse_blocks(Source(block.old)), parse_blocks(Source(block.new))
        return self.blocks(Comparison().merge(old, new), at)

    def with_icons(self, words: str) -> list[Data]:
        """Plain words, such as those that a swap quotes, as runs."""
        pieces = enumerate(ICON.split(words))
        runs = (Run(OPAQUE, html=slot(piece)) if n % 2 else Run(piece) for n, piece in pieces)
        return [self._run(run) for run in runs]

    def picture(self, url: str, alt: str) -> Data:
        self.pictures.add(url)
        return {"picture": url, "alt": alt}

    def blocks(self, nodes: Iterable[Node], at: RuleNode | None = None) -> list[Data]:
        return [block for node in nodes for block in self._blocks(node, at)]

    def _blocks(self, node: Node, at: RuleNode | None) -> Iterator[Data]:
        if node.tag == "table":
            for table, columns in fitted_tables(node):
                rows = [self.blocks(row.children, at) for row in table.children]
                has_head = any(cell["tag"] == "th" for cell in rows[0])
                yield {"tag": "table", "rows": rows, "columns": columns, "has_head": has_head}
            return
        runs = node.runs if node.tag == "pre" else self._linked(node.runs, at)
        block: Data = {"tag": node.tag, "runs": [self._run(run) for run in runs]}
        if node.children:
            block["children"] = self.blocks(node.children, at)
        if node.number is not None:
            block["number"] = node.number
        yield block

    def _linked(self, runs: Sequence[Run], at: RuleNode | None) -> Iterator[Run]:
        def link(reference: Reference) -> str | None:
            node = self.reading.contents.follow(reference, at)
            if node is None or node == at or node.key not in self.inside:
                return None
            return None if self.reading.is_removed(node) else f"#{anchor(node)}"

        return linked_runs(runs, link)

    def _run(self, run: Run) -> Data:
        data = self._content(run)
        for style in run.styles:
            if style.url.startswith("#"):
                data["anchor"] = style.url[1:]
            elif style.tag != "a":
                data[style.tag] = True
            elif len(style.url.encode()) <= _LONGEST_URL:
                data["url"] = style.url
        if run.mark:
            data["mark"] = run.mark.value
        return data

    def _content(self, run: Run) -> Data:
        if name := slot_name(run.html):
            if icon := self.reading.icon(name.lower()):
                return self.picture(icon.url, icon.label) | {"icon": True}
            return {"text": f"{{{name}}}"}
        if picture := _PICTURE.match(run.html):
            return self.picture(picture["url"], unescape(picture["alt"]))
        return {"text": run.text}
