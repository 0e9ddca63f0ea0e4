"""Whether a rule that kept its identity is the same, moved or reworded."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence

from rules.text.citing.catalogue import Candidate
from rules.text.citing.names import exact_key, number_key
from rules.text.citing.references import find_mentions
from rules.text.matching.values import Fate
from rules.text.structure.gaps import has_gaps
from rules.text.structure.plain import plain_text

_TYPOGRAPHY = str.maketrans("‘’ʼ“”„«»–—−‐", '\'\'\'"""""----', "\u00ad\u200b")
_NUMBER = re.compile(r"((?<![A-Za-z\d])[A-Z]?\d++(?>\.\d++|[a-z]{1,2}\d*+(?![a-z]))*+)")
_SURELY_A_RULE = re.compile(r"\d{3}\.\d.*|\w+\.\d+[.a-z].*")
# Fewer unchanged texts than this can't show that a book's titles are mere labels.
_MANY = 10


def fate_of_pairs(
    old: Sequence[Candidate], new: Sequence[Candidate], matches: Mapping[int, int]
) -> dict[int, Fate]:
    """Same, moved or reworded, for each new key that `matches` maps to an old key.

    Formatting, links' targets and references that follow a renumbered rule aren't rewording. A new
    title is, unless most titles changed over unchanged texts: those are labels, like numbers.
    """
    olds = {rule.key: rule for rule in old}
    pairs = [(olds[matches[rule.key]], rule) for rule in new if rule.key in matches]
    wording = _Wording(old, new, pairs)
    kept = {now.key for was, now in pairs if wording.is_kept(was.text, now.text)}
    retitled = {now.key for was, now in pairs if exact_key(was.title) != exact_key(now.title)}
    are_labels = len(kept) >= _MANY and len(kept & retitled) > len(kept) / 2
    fates = {}
    for was, now in pairs:
        parent = None if now.parent is None else matches.get(now.parent, "new")
        is_moved = number_key(was.number) != number_key(now.number) or was.parent != parent
        if now.key not in kept or (now.key in retitled and not are_labels):
            fates[now.key] = Fate.REWORDED
        else:
            fates[now.key] = Fate.MOVED if is_moved or now.key in retitled else Fate.SAME
    return fates


class _Wording:
    def __init__(
        self,
        old: Sequence[Candidate],
        new: Sequence[Candidate],
        pairs: Sequence[tuple[Candidate, Candidate]],
    ) -> None:
        self._old_numbers = {number_key(rule.number) for rule in old}
        self._new_numbers = {number_key(rule.number) for rule in new}
        self._became: dict[str, set[str]] = defaultdict(set)
        for was, now in pairs:
            self._became[number_key(was.number)].add(number_key(now.number))

    def is_kept(self, old: str, new: str) -> bool:
        if old == new:
            return True
        if not (has_gaps(old) or has_gaps(new) or _start_alike(old, new)):
            return False
        before, after = _read(old), _read(new)
        if _unspaced(before) == _unspaced(after):
            return True
        if (has_gaps(old) and _is_within(before, after)) or (
            has_gaps(new) and _is_within(after, before)
        ):
            return True
        return self._is_renumbered(before, after)

    def _is_renumbered(self, before: str, after: str) -> bool:
        # Words and numbers by turns.
        olds, news = _NUMBER.split(before), _NUMBER.split(after)
        if len(olds) != len(news) or _unspaced("|".join(olds[::2])) != _unspaced(
            "|".join(news[::2])
        ):
            return False
        cited = _references(before)
        end = 0
        for old, new in zip(olds, news, strict=True):
            end += len(old)
            if _unspaced(old) == _unspaced(new):
                continue
            kind, is_sure = cited.get(end, ("", False))
            # In unspaced scripts a number touches the next word, so it is never seen as a mention.
            if not kind and "." in old and not before[end : end + 1].isascii():
                kind = "number"
            is_sure = is_sure or bool(_SURELY_A_RULE.fullmatch(old))
            if kind != "page" and not ((kind or is_sure) and self._follows(old, new, is_sure)):
                return False
        return True

    def _follows(self, old: str, new: str, is_sure: bool) -> bool:
        """A reference that can't be checked, since its rule isn't on file, is taken to follow."""
        old, new = number_key(old), number_key(new)
        if old in self._old_numbers and new in self._new_numbers:
            return new in self._became.get(old, ())
        return is_sure


def _references(text: str) -> dict[int, tuple[str, bool]]:
    """By where it ends, what each mention of a number or page names, and whether it surely does."""
    return {
        end: (reference.kind, mention.meant is not None)
        for mention in find_mentions(text)
        for end, reference in mention.readings
        if reference.kind in ("number", "page")
    }


def _read(markdown: str) -> str:
    return unicodedata.normalize("NFKC", plain_text(markdown)).translate(_TYPOGRAPHY)


def _start_alike(old: str, new: str) -> bool:
    """A quick look at the first lines, which spares reading most rewritten rules to the end."""
    before, after = (_unspaced(_NUMBER.sub("", _read(t.partition("\n")[0]))) for t in (old, new))
    return before.startswith(after) or after.startswith(before)


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _is_within(part: str, whole: str) -> bool:
    unspaced = _unspaced(whole)
    return all(_unspaced(line) in unspaced for line in part.splitlines())
