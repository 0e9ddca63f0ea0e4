"""Two trees merged into one that shows what went and what came."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rules.text.diff import Edit, Pair, align, diff_words, split_words
from rules.text.markup.tree import Mark, Node, Run

Word = tuple[Run, ...]

_MOST_CHANGE = 0.6
# In a few words, any change is a large share, yet is still easiest to read in place.
_FEW_WORDS = 4
_CELLS = ("td", "th")


@dataclass(frozen=True, slots=True)
class Comparison:
    """Shows deletions, insertions or both. With one alone, the result is that side's own text."""

    deletions: bool = True
    insertions: bool = True

    def merge(self, old: Sequence[Node], new: Sequence[Node]) -> tuple[Node, ...]:
        merged: list[Node] = []
        went: list[Node] = []
        came: list[Node] = []
        for before, after in _paired(old, new):
            if before and after and (node := self._merge_pair(before, after)):
                merged += [*self._replace(went, came), node]
                went, came = [], []
            else:
                went += [before] if before else []
                came += [after] if after else []
        return (*merged, *self._replace(went, came))

    def _replace(self, old: Sequence[Node], new: Sequence[Node]) -> list[Node]:
        return [
            *(node.marked(Mark.DELETED) for node in old if self.deletions),
            *(node.marked(Mark.INSERTED) for node in new if self.insertions),
        ]

    def _merge_pair(self, old: Node, new: Node) -> Node | None:
        """One element for both, or `None` where old followed by new reads better."""
        shown = new if self.insertions else old
        if old.tag != new.tag or _only_renumbered(old, new):
            return None
        if (old.runs, old.children) == (new.runs, new.children):
            return shown
        if old.tag == "table":
            return self._merge_tables(old, new)
        runs = self._merge_runs(old.runs, new.runs)
        if runs is None:
            if not (old.tag in _CELLS or (old.children and new.children)):
                return None
            runs = self._replace_runs(old.runs, new.runs)
        return replace(shown, runs=runs, children=self.merge(old.children, new.children))

    def _merge_runs(self, old: Sequence[Run], new: Sequence[Run]) -> tuple[Run, ...] | None:
        before, after = _words(old), _words(new)
        edits = diff_words(before, after, _text)
        if _is_rewritten(edits, list(map(_text, before)), list(map(_text, after))):
            return None
        runs: list[Run] = []
        for edit in edits:
            went = list(chain.from_iterable(before[i] for i in edit.old))
            came = list(chain.from_iterable(after[j] for j in edit.new))
            runs += self._replace_runs(went, came) if edit.changed else came
        return tuple(runs)

    def _replace_runs(self, old: Sequence[Run], new: Sequence[Run]) -> tuple[Run, ...]:
        return (
            *(run._replace(mark=Mark.DELETED) for run in old if self.deletions),
            *(run._replace(mark=Mark.INSERTED) for run in new if self.insertions),
        )

    def _merge_tables(self, old: Node, new: Node) -> Node | None:
        if not old.children or not new.children or _has_header(old) != _has_header(new):
            return None
        columns = [
            (i, j)
            for i, j in _pair_columns(old, new)
            if (self.deletions and i is not None) or (self.insertions and j is not None)
        ]
        head = int(_has_header(old))
        pairs = chain(
            zip(old.children[:head], new.children[:head], strict=True),
            _paired(old.children[head:], new.children[head:]),
        )
        rows: list[Node] = []
        for before, after in pairs:
            if before and after and (_has_header_cells(before) or _share_a_cell(before, after)):
                rows.append(self._merge_row(before, after, columns))
                continue
            if before and self.deletions:
                rows.append(self._merge_row(before, None, columns).marked(Mark.DELETED))
            if after and self.insertions:
                rows.append(self._merge_row(None, after, columns).marked(Mark.INSERTED))
        return Node("table", children=tuple(rows))

    def _merge_row(self, old: Node | None, new: Node | None, columns: list[Pair]) -> Node:
        cells: list[Node] = []
        for i, j in columns:
            before = old.children[i : i + 1] if old and i is not None else ()
            after = new.children[j : j + 1] if new and j is not None else ()
            cells += self.merge(before, after) or [Node("td")]
        return Node("tr", children=tuple(cells))


def _paired(old: Sequence[Node], new: Sequence[Node]) -> Iterator[tuple[Node | None, Node | None]]:
    if len(old) == len(new) == 1:
        yield old[0], new[0]
        return
    for i, j in align([node.text for node in old], [node.text for node in new]):
        yield None if i is None else old[i], None if j is None else new[j]


def _only_renumbered(old: Node, new: Node) -> bool:
    """A number isn't text that can be marked, so such a change would otherwise go unseen."""
    return (
        old.tag == "ol"
        and [item.number for item in old.children] != [item.number for item in new.children]
        and old.text == new.text
    )


def _has_header(table: Node) -> bool:
    return _has_header_cells(table.children[0])


def _has_header_cells(row: Node) -> bool:
    return any(cell.tag == "th" for cell in row.children)


def _share_a_cell(old: Node, new: Node) -> bool:
    """Or at least a word: rows with nothing in common are two rows, not one edited."""
    before, after = ({w for w in split_words(row.text) if w[-1].isalnum()} for row in (old, new))
    return bool(before & after) or not before or not after


def _pair_columns(old: Node, new: Node) -> list[Pair]:
    before, after = _columns(old), _columns(new)
    if _has_header(old):
        return align([column[0] for column in before], [column[0] for column in after])
    if len(before) == len(after):
        return [(i, i) for i in range(len(before))]
    return align([" ".join(column) for column in before], [" ".join(column) for column in after])


def _columns(table: Node) -> list[tuple[str, ...]]:
    return list(
        zip(*([cell.text for cell in row.children] for row in table.children), strict=False)
    )


def _words(runs: Sequence[Run]) -> list[Word]:
    """Each word with its formatting, so that a change of formatting alone is a change."""
    words: list[Word] = []
    index = offset = 0
    for text in split_words(_text(runs)):
        pieces = []
        while text:
            run = runs[index]
            piece = run.text[offset : offset + len(text)]
            pieces.append(Run(piece, run.styles, run.html))
            text, offset = text[len(piece) :], offset + len(piece)
            if offset == len(run.text):
                index, offset = index + 1, 0
        words.append(tuple(pieces))
    return words


def _text(runs: Sequence[Run]) -> str:
    return "".join(run.text for run in runs)


def _is_rewritten(edits: list[Edit], old: list[str], new: list[str]) -> bool:
    """Whether most of the text was replaced. Only adding, or only cutting, rewrites nothing."""
    kept = sum(len(old[i].strip()) for edit in edits if not edit.changed for i in edit.old)
    sizes = [sum(len(word.strip()) for word in side) for side in (old, new)]
    if not kept:
        return any(sizes)
    if max(sum(word[-1].isalnum() for word in side) for side in (old, new)) <= _FEW_WORDS:
        return False
    return kept < 0.9 * min(sizes) and 1 - 2 * kept / sum(sizes) > _MOST_CHANGE
