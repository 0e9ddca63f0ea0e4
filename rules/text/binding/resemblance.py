"""What new wording is a rewrite of, which shows when an author has cited the wrong place."""

from rapidfuzz.distance import Indel

from rules.text.changes import Unit
from rules.text.placement import MissError
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import words_of
from rules.text.wording import noun, ordinal

# Shares of words in common: enough to be a rewrite of a part, and enough of a lead to be sure.
RESEMBLES = 0.6
CLEAR_LEAD = 0.25
# Short sentences and bullets are often alike by design.
_FEWEST_WORDS = 5


def likeness(words: list[str], markdown: str) -> float:
    return Indel.normalized_similarity(words, words_of(markdown))


def check_resemblance(outline: Outline, cited: Part, new: str) -> None:
    """Refuse new wording that is plainly a rewrite of another unit of its kind: a miscount."""
    words = words_of(new)
    if cited.unit is Unit.PARAGRAPH:
        parts = outline.paragraphs(outline.rule)
    elif cited.unit in (Unit.SENTENCE, Unit.BULLET) and len(words) >= _FEWEST_WORDS:
        parts = (outline.sentences if cited.unit is Unit.SENTENCE else outline.bullets)(
            outline.rule
        )
    else:
        return
    others = [
        (likeness(words, outline.text_of(part)), number)
        for number, part in enumerate(parts, start=1)
        if part.end <= cited.start or cited.end <= part.start
    ]
    best, number = max(others, default=(0, 0))
    if best >= RESEMBLES and best - likeness(words, outline.text_of(cited)) >= CLEAR_LEAD:
        raise MissError(
            f"The new wording looks like a rewrite of the {ordinal(number)} {noun(cited.unit)}, "
            "not of the one cited. Cite that one, or quote the words that are to be replaced."
        )


def restated_paragraph(printed: str, new: str) -> int | None:
    """The ordinal of the paragraph that new wording resembles more than it does the whole rule."""
    outline, words = Outline(printed), words_of(new)
    scores = [
        (likeness(words, outline.text_of(paragraph)), number)
        for number, paragraph in enumerate(outline.paragraphs(outline.rule), start=1)
    ]
    best, number = max(scores, default=(0, 0))
    is_part = best >= RESEMBLES and best - likeness(words, printed) >= CLEAR_LEAD / 2
    return number if is_part else None
