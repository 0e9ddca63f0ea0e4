"""Names for links, made from titles. They keep the letters of any script."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from rules.text.citing.catalogue import Candidate, Catalogue

# Two names, a code, a counter and a group's slug must fit in a rule's slug together.
_LONGEST = 55
_LONGEST_CODE = 8
_APOSTROPHES = re.compile("['‘’ʼ]")


def _is_kept(character: str) -> bool:
    # Marks are the vowels of scripts such as Devanagari and Thai.
    return character.isalnum() or unicodedata.category(character) in ("Mn", "Mc")


def slugify(title: str) -> str:
    """Empty when the title has no letter or digit. Never holds two hyphens in a row."""
    text = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", title)).lower()
    words = "".join(character if _is_kept(character) else " " for character in text).split()
    slug = "-".join(word for word in words if any(map(str.isalnum, word)))
    return slug if len(slug) <= _LONGEST else slug[: _LONGEST + 1].rsplit("-", 1)[0][:_LONGEST]


def is_slug(text: str) -> bool:
    words = re.split("[-_]", text)
    return text == text.lower() and all(word and all(map(_is_kept, word)) for word in words)


def title_from_slug(slug: str) -> str:
    return " ".join(word.capitalize() for word in re.split("[-_]", slug))


class SlugPool:
    """Hands out slugs that nothing has yet."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._counters: dict[str, int] = {}

    def __contains__(self, slug: str) -> bool:
        return slug in self._taken

    def claim(self, choices: Sequence[str], suffix: str = "") -> str:
        """The first choice that is free, or else the last with a counter."""
        slug = next((c for c in choices if c + suffix not in self), choices[-1])
        while slug + suffix in self:
            count = self._counters[choices[-1]] = self._counters.get(choices[-1], 1) + 1
            slug = f"{choices[-1]}-{count}"
        self._taken.add(slug + suffix)
        return slug + suffix


def rule_slug_choices(rules: Sequence[Candidate], code: str) -> dict[int, tuple[str, ...]]:
    """The slugs that each rule of a book would like, best first.

    Rules that go by their bare name are listed first, so that they get first pick.
    """
    book, prefix = Catalogue(rules), slugify(code[:_LONGEST_CODE]) or "book"
    slugs = {name: slugify(name) for name in {n for r in rules for n in (r.title, r.number)}}
    names = {rule.key: slugs[rule.title] or slugs[rule.number] or "rule" for rule in rules}
    namesakes = defaultdict(list)
    for rule in rules:
        namesakes[names[rule.key]].append(rule)
    bare, qualified = {}, {}
    for name, group in namesakes.items():
        above = {rule.key: [names[a.key] for a in book.ancestors(rule)] for rule in group}
        rivals = _without_twins(group)
        primary = _primary(rivals)
        shared = Counter(ancestor for rule in rivals for ancestor in set(above[rule.key]))
        for rule in dict.fromkeys([*rivals, *group]):
            ancestors = [a for a in above[rule.key] if a != name] or above[rule.key]
            nearest = min(ancestors, key=lambda ancestor: shared[ancestor] > 1, default="")
            longer = [f"{nearest}-{name}"] if nearest else []
            if rule is primary:
                bare[rule.key] = (name, *longer, f"{prefix}-{name}")
            else:
                qualified[rule.key] = (*longer, f"{prefix}-{(longer or [name])[0]}")
    return bare | qualified


def _without_twins(namesakes: list[Candidate]) -> list[Candidate]:
    """A heading and its namesake directly inside it count as one: the outer, unless it is empty."""
    by_key = {rule.key: rule for rule in namesakes}
    spare = set()
    for rule in namesakes:
        if rule.parent is not None and (outer := by_key.get(rule.parent)):
            spare.add(outer.key if rule.text and not outer.text else rule.key)
    return [rule for rule in namesakes if rule.key not in spare]


def _primary(rivals: list[Candidate]) -> Candidate | None:
    """The only rule of its name, or else the first that has no ancestor to be known by."""
    if len(rivals) == 1:
        return rivals[0]
    return next((rule for rule in rivals if rule.parent is None), None)
