"""Headings that interrupt an alphabetical list, as a creature's profile does a list of spells.

Converted books often give such a heading a higher level than the items around it. It would then
become the parent of every item that follows.
"""

from collections import Counter
from collections.abc import Sequence

from rules.importing.books.section import Section
from rules.text.citing.names import fold_words

# Enough items in order that it can't be chance.
_ITEMS_BEFORE, _ITEMS_AFTER = 5, 3
# One heading alone may really part the list, as "Spells N to Z" does.
_SHORTEST, _LONGEST = 2, 8


def tuck_in_interludes(sections: Sequence[Section]) -> None:
    """Lower each interlude, so that it belongs to the item before it."""
    headings = [section for section in sections if section.level]
    uses = Counter((heading.level, heading.title) for heading in headings)
    parts = {key for key, count in uses.items() if count > 1}
    # The headings so far at each open level, outermost first.
    runs: list[list[Section]] = []
    for index, heading in enumerate(headings):
        if runs and heading.level < runs[-1][0].level:
            _tuck_in(runs[-1], headings[index : index + _LONGEST + _ITEMS_AFTER], parts)
        while runs and heading.level < runs[-1][0].level:
            runs.pop()
        if not runs or heading.level > runs[-1][0].level:
            runs.append([])
        runs[-1].append(heading)


def _tuck_in(run: list[Section], ahead: list[Section], parts: set[tuple[int, str]]) -> None:
    level = run[-1].level
    # The interlude's own title may have the items' level, and only its parts a higher one.
    strays = [] if _in_order(run[-2:]) else run[-1:]
    before = run[-_ITEMS_BEFORE - len(strays) : len(run) - len(strays)]
    for end in range(1, len(ahead) - _ITEMS_AFTER + 1):
        after = ahead[end : end + _ITEMS_AFTER]
        are_items = all(h.level == level and (level, h.title) not in parts for h in after)
        if are_items and len(before) == _ITEMS_BEFORE and _in_order([*before, *after]):
            interlude = [*strays, *ahead[:end]]
            if len(interlude) >= _SHORTEST and all(h.has_text and not h.number for h in interlude):
                for heading in interlude:
                    heading.level = level + (1 if heading is interlude[0] else 2)
                del run[len(run) - len(strays) :]
            return


def _in_order(headings: Sequence[Section]) -> bool:
    names = [fold_words(heading.title) for heading in headings]
    return names == sorted(names)
