"""The blocks that stand for what nobody has typed in, in a rule that is only partly on file.

Both count as paragraphs, so a typed paragraph keeps its printed ordinal. Readers see them, but
they have no words to search or quote.
"""

ONE_PARAGRAPH = "⟦A paragraph is not on file⟧"
# Any number of paragraphs, perhaps none: nothing can be counted across it.
OPEN = "⟦Any other text is not on file⟧"
GAPS = (ONE_PARAGRAPH, OPEN)


def has_gaps(text: str) -> bool:
    return any(gap in text for gap in GAPS)
