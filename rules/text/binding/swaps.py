"""Changing, deleting and adding words within a sentence, with capitals and spacing mended."""

import re
from dataclasses import replace

from rules.text.binding.addresses import CHECK_THE_EDITION
from rules.text.binding.emphasis import outside_marks
from rules.text.binding.replacements import replace_inline
from rules.text.binding.splices import ALREADY_APPLIED, Splice, as_inline
from rules.text.changes import Step
from rules.text.placement import Case, Mending, MissError, Size
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import fold, without_ellipses
from rules.text.structure.sentences import STOPS, final_stop, space_between
from rules.text.wording import count

FIRST_LETTER = re.compile(r"""[\s*_"'“‘«„(\[]*+(\w)""")
MOST_INSTANCES = 300
_PUNCTUATION = tuple(",;:" + STOPS)


def swap_words(outline: Outline, within: Part, step: Step, old: str, new: str) -> list[Splice]:
    """Change quoted words to new ones, or to none."""
    old, new = without_ellipses(old), without_ellipses(new)
    if old.endswith((".", ",")) and not outline.wording.find(old, within.start, within.end):
        old, new = old[:-1], new.removesuffix(old[-1])
    places = find_words(outline, within, step, old, new)
    if not new:
        return [_delete(outline, start, end) for start, end in places]
    return [
        replace_inline(outline, start, end, _fitted(outline, start, end, old, new), Size.WORDS)
        for start, end in places
    ]


def find_words(
    outline: Outline, within: Part, step: Step, old: str, result: str
) -> list[tuple[int, int]]:
    """Where a step's words are, leaving out any that already read as the `result`."""
    if not fold(old):
        raise MissError("The change doesn't say which words it means. Quote them.")
    found = outline.wording.find(old, within.start, within.end)
    done = outline.wording.find(result, within.start, within.end)
    if len(fold(result)) > len(fold(old)):
        inside = {offset for start, end in done for offset in range(start, end)}
        found = [(start, end) for start, end in found if not {start, end - 1} <= inside]
    if not found:
        absent = f"The quoted words aren't where the change says they are. {CHECK_THE_EDITION}"
        raise MissError(ALREADY_APPLIED if done else absent)
    if step.every and len(found) > MOST_INSTANCES:
        raise MissError(
            f"The quoted words appear over {MOST_INSTANCES} times. Replace the whole rule instead."
        )
    if step.every or (len(found) == 1 and step.index is None):
        return found
    if step.index and abs(step.index) <= len(found):
        return [found[step.index - 1 if step.index > 0 else step.index]]
    times = "only once" if len(found) == 1 else f"{count(len(found))} times"
    raise MissError(
        f"The quoted words appear {times}. Quote more of the sentence, or say “every instance”."
    )


def add_words(outline: Outline, offset: int, new: str, *, leads: bool) -> Splice:
    """Add words before the word that starts at an offset, or after the one that ends there."""
    text = outline.text
    opens = leads and outline.wording.opens_sentence(offset)
    offset = outside_marks(text, offset)
    new = as_inline(outline, offset, without_ellipses(new))
    if not leads:
        if text.startswith(_PUNCTUATION, offset):
            new = new.removesuffix(text[offset])
        return Splice(offset, offset, space_between(text[:offset], new) + new, Size.WORDS)
    mending = Mending()
    if opens and _starts_upper(text, offset):
        new = recased(new, Case.UPPER)
        if final_stop(new) is None and not outline.wording.is_a_name(offset):
            mending = Mending(next_case=Case.LOWER)
    new += space_between(new, text[offset:])
    return Splice(offset, offset, new, Size.WORDS, leads=True, mending=mending)


def recased(text: str, case: Case) -> str:
    first = FIRST_LETTER.match(text)
    if not first:
        return text
    letter = first[1].upper() if case is Case.UPPER else first[1].lower()
    return text[: first.start(1)] + letter + text[first.end() :]


def _starts_upper(text: str, offset: int = 0) -> bool:
    first = FIRST_LETTER.match(text, offset)
    return first is not None and first[1].isupper()


def _fitted(outline: Outline, start: int, end: int, old: str, new: str) -> str:
    """New words with the capital and the stop that this place calls for."""
    text = outline.text
    if new.endswith(".") and not old.endswith("."):
        following = text[outside_marks(text, end) :][:2]
        is_abbreviation = re.search(r"\b(?:ft|lb|in|etc|\w\.\w)\.$", new[-6:])
        if following.startswith(".") or (following.strip("\n |") and not is_abbreviation):
            new = new[:-1]
    if _starts_upper(text, start):
        return recased(new, Case.UPPER) if outline.wording.opens_sentence(start) else new
    if _starts_upper(old) and new[1:] == new[1:].lower():
        return recased(new, Case.LOWER)
    return new


def _delete(outline: Outline, start: int, end: int) -> Splice:
    text = outline.text
    opens = outline.wording.opens_sentence(start) and _starts_upper(text, start)
    ends_sentence = final_stop(text[start:end]) is not None
    splice = replace_inline(outline, start, end, "", Size.WORDS)
    if not splice.text:
        start, end = _with_stranded_punctuation(text, splice.start, splice.end, opens=opens)
        splice = replace(splice, start=start, end=end)
    return replace(splice, mending=Mending(Case.UPPER if opens and not ends_sentence else None))


def _with_stranded_punctuation(text: str, start: int, end: int, *, opens: bool) -> tuple[int, int]:
    if text[start - 1 : start] + text[end : end + 1] in ("()", "“”", "‘’", '""'):
        return start - 1, end + 1
    if opens and text.startswith(_PUNCTUATION, end):
        return start, end + 1
    if text.endswith(", ", 0, start) and text.startswith(_PUNCTUATION, end):
        return start - 2, end
    return start, end
