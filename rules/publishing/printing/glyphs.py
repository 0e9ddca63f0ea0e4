"""Finding the characters that would print as empty boxes."""

from collections.abc import Iterable

from rules.importing.formats.sandbox import Limits, run_limited
from rules.publishing.printing.engine import missing_glyphs

_LIMITS = Limits(seconds=60)
# What this process has learnt, starting from what Typst's own fonts are known to hold.
_PRINTS = dict.fromkeys([*map(chr, range(0x180)), *"–—‘’“”…•′″−→"], True)


def unprintable(texts: Iterable[str]) -> list[str]:
    """The characters in these texts that no font on this computer has, each once."""
    used = sorted(each for each in set().union(*texts) if each.isprintable() or _is_private(each))
    if unknown := "".join(each for each in used if each not in _PRINTS):
        missing = set(run_limited(missing_glyphs, unknown, limits=_LIMITS))
        _PRINTS.update({each: each not in missing for each in unknown})
    return [each for each in used if not _PRINTS[each]]


def _is_private(character: str) -> bool:
    """Text copied from a publisher's PDF often has its symbols here."""
    return "\ue000" <= character <= "\uf8ff" or character >= "\U000f0000"
