"""New wording that an ellipsis marks as a fragment: it replaces only the part that it matches."""

from rules.text.binding.replacements import replace_inline
from rules.text.binding.resemblance import likeness
from rules.text.binding.splices import Splice
from rules.text.placement import MissError, Size
from rules.text.structure.outline import Outline, Part
from rules.text.structure.quotes import ELLIPSES, without_ellipses, words_of
from rules.text.structure.sentences import final_stop, split_sentences

_UNCLEAR = (
    "The new wording is a fragment, and it isn't clear which words it replaces. "
    "Give the whole sentence, or quote the old words."
)
_LONGEST_ANCHOR = 12


def replace_fragment(outline: Outline, within: Part, fragment: str) -> list[Splice]:
    """The words beside an ellipsis are unchanged, so they show where the fragment belongs."""
    new = without_ellipses(fragment)
    start, end = _anchors(outline, within, fragment)
    anchor = start if start is not None else (end or 1) - 1
    sentences = outline.sentences_at(anchor)
    most = len(split_sentences(new))
    if start is None:
        starts = [each.start for each in sentences if within.start <= each.start <= anchor]
        start = _best(outline, new, [(first, anchor + 1) for first in starts[-most:]])[0]
        new = new.rstrip(",;:")
    if end is None:
        ends = [each.end for each in sentences if anchor < each.end <= within.end]
        end = _best(outline, new, [(start, last) for last in ends[:most]])[1]
        if final_stop(new) is None and (stop := final_stop(outline.text[start:end])):
            end = start + stop
    touched = [each for each in sentences if each.start < end and start < each.end]
    if not touched or end > sentences[-1].end:
        raise MissError(_UNCLEAR)
    # It claims its sentences: mixed with a word swap, they would be ones that nobody wrote.
    claim = Splice(touched[0].start, touched[-1].end, "", Size.SENTENCE, keeps=True)
    return [replace_inline(outline, start, end, new, Size.WORDS), claim]


def _anchors(outline: Outline, within: Part, fragment: str) -> tuple[int | None, int | None]:
    """Where the fragment starts if an ellipsis opens it, and where it ends if one closes it."""
    wanted = words_of(without_ellipses(fragment))
    words = outline.wording.words(within.body, within.end)
    start = end = None
    if fragment.startswith(ELLIPSES):
        words = words[_longest_match([word for word, _, _ in words], wanted) :]
        start = words[0][1]
    if fragment.endswith(ELLIPSES):
        words.reverse()
        end = words[_longest_match([word for word, _, _ in words], wanted[::-1])][2]
    return start, end


def _longest_match(words: list[str], wanted: list[str]) -> int:
    """The one place where the most of the first `wanted` words follow each other."""
    places: list[int] = []
    for length in range(1, min(len(wanted), _LONGEST_ANCHOR) + 1):
        tried = places or range(len(words))
        longer = [at for at in tried if words[at : at + length] == wanted[:length]]
        if not longer:
            break
        places = longer
    if len(places) != 1:
        raise MissError(_UNCLEAR)
    return places[0]


def _best(outline: Outline, new: str, stretches: list[tuple[int, int]]) -> tuple[int, int]:
    if not stretches:
        raise MissError(_UNCLEAR)
    words = words_of(new)
    return max(stretches, key=lambda stretch: likeness(words, outline.text[slice(*stretch)]))
