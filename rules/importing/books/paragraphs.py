"""Which lines open a numbered paragraph, judged by their looks and by their neighbours."""

from rules.importing.books.headings import Heading
from rules.importing.books.lines import Line
from rules.importing.books.numbering import Numbered, Parts, follows, is_inside, read_number
from rules.text.citing.names import exact_key

_SENTENCE_ENDS = (".", ":", "!", "?", "。", "|", "<br>")


def numbered_paragraphs(lines: list[Line], headings: dict[int, Heading]) -> dict[int, Numbered]:
    """Both dictionaries are keyed by position in `lines`."""
    candidates = _candidates(lines, headings)
    order = sorted([*candidates, *headings])
    found: dict[int, Numbered] = {}
    sequence = _Sequence()
    for index, after in zip(order, [*order[1:], -1], strict=False):
        if index in headings:
            sequence = _Sequence(headings[index].parts or sequence.previous)
        elif sequence.take(candidates[index], candidates.get(after), _opens(lines, index)):
            found[index] = candidates[index]
    return found


class _Sequence:
    """The numbers met since the last heading."""

    def __init__(self, previous: Parts = ()) -> None:
        self.previous = previous
        self._next_whole: int | None = None
        self._next_item: int | None = None

    def take(self, numbered: Numbered, after: Numbered | None, opens: bool) -> bool:
        """Whether the next candidate is a rule. `after` is the one that comes after it."""
        if numbered.whole:
            taken = self._take_whole(numbered, after)
        else:
            taken = self._fits(numbered, after, opens)
        if taken:
            self.previous, self._next_item = numbered.parts, None
        return taken

    def _take_whole(self, numbered: Numbered, after: Numbered | None) -> bool:
        """“100. General” is an item in a list, unless 100.1 comes next or 99 was a rule."""
        value = int(numbered.number)
        leads = _is_first_inside(after, numbered) and numbered.parts != self.previous[:1]
        continues = numbered.marked and value == self._next_whole != self._next_item
        if leads or continues:
            self._next_whole = value + 1
        else:
            self._next_item = value + 1
        return leads or continues

    def _fits(self, numbered: Numbered, after: Numbered | None, opens: bool) -> bool:
        if not (numbered.dotted or numbered.marked):
            return False
        if follows(numbered.parts, self.previous):
            in_sentence = not numbered.marked and numbered.rest[:1].islower()
            return not in_sentence or (opens and not numbered.measures)
        if numbered.convincing:
            return opens or (after is not None and follows(after.parts, numbered.parts))
        # 4d6) is no roll of dice in a book that has just had a rule 4d).
        return opens and numbered.marked and self.previous[:2] == numbered.parts[:2]


def _is_first_inside(inner: Numbered | None, outer: Numbered) -> bool:
    if inner is None or not (inner.dotted and inner.convincing):
        return False
    return is_inside(inner.parts, outer.parts) and follows(inner.parts, outer.parts)


def _candidates(lines: list[Line], headings: dict[int, Heading]) -> dict[int, Numbered]:
    """Lines that open with a number, but for a contents list that repeats the headings."""
    listed = {(heading.number, exact_key(heading.title)) for heading in headings.values()}
    return {
        index: numbered
        for index, line in enumerate(lines)
        if not (line.level or line.code)
        and (numbered := read_number(line.text))
        and (numbered.number, exact_key(numbered.rest)) not in listed
    }


def _opens(lines: list[Line], index: int) -> bool:
    """False where a wrapped sentence may have put a cross-reference at the start of the line."""
    before = lines[index - 1] if index else Line("")
    if not before.text or before.level or before.text.endswith("  "):
        return True
    if lines[index].text.lstrip().startswith(("-", "*", "+", "•")):
        return True
    return before.text.rstrip(' *_)"”’').endswith(_SENTENCE_ENDS)
