"""Which stored entry, section or mod each one of a new document continues."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from rules.actions.binding.citations import cited_as
from rules.importing.drafts import DraftEntry
from rules.text.citing.names import exact_key

_ALIKE = 55
_NEARLY_THE_SAME = 85
_COMPARED = 600
_TOO_SHORT_TO_TELL = 40


@dataclass(frozen=True, slots=True)
class Likeness:
    """What something is known by. `rules` is what it is about, and `places` where exactly."""

    title: str
    rules: frozenset[object]
    places: frozenset[object]
    wording: str


def likeness_of(entry: DraftEntry) -> Likeness:
    places = [(cited_as(c.citation), c.citation.path[-1:], c.instruction) for c in entry.changes]
    texts = [text for _, _, said in places for text in (said.old, said.text) if text]
    return Likeness(
        exact_key(entry.title),
        frozenset((rule, path) for rule, path, _ in places),
        frozenset(
            (rule, path, said.action, said.address, said.old)
            for rule, path, said in places
            if said.text or said.address or said.deletes_rule
        ),
        " ".join([*texts, *(item.question for item in entry.questions)])[:_COMPARED],
    )


def pair(old: Mapping[int, Likeness], new: Mapping[int, Likeness]) -> dict[int, int]:
    """Map new keys to old ones, one to one. Of equally good old ones, the first is taken."""
    twins = defaultdict(list)
    for key in reversed(list(old)):
        twins[old[key]].append(key)
    pairs = {key: twins[item].pop() for key, item in new.items() if twins[item]}
    taken = set(pairs.values())
    rest = {key: item for key, item in old.items() if key not in taken}
    offers = _offers(rest, {key: item for key, item in new.items() if key not in pairs})
    for _, new_key, old_key in sorted(offers, key=lambda offer: -offer[0]):
        if new_key not in pairs and old_key not in taken:
            pairs[new_key] = old_key
            taken.add(old_key)
    return pairs


def _offers(old: dict[int, Likeness], new: dict[int, Likeness]) -> Iterator[tuple[float, int, int]]:
    sharing = defaultdict(list)
    for key, item in old.items():
        for trait in (item.title, *item.rules):
            sharing[trait].append(key)
    wordings = {
        k: item.wording for k, item in old.items() if len(item.wording) > _TOO_SHORT_TO_TELL
    }
    for key, item in new.items():
        rivals = [other for trait in (item.title, *item.rules) for other in sharing[trait]]
        if not rivals:
            found = process.extractOne(
                item.wording, wordings, scorer=fuzz.ratio, score_cutoff=_NEARLY_THE_SAME
            )
            if found:
                yield found[1], key, found[2]
        for other in dict.fromkeys(rivals):
            if score := _score(old[other], item):
                yield score, key, other


def _score(old: Likeness, new: Likeness) -> float:
    """Zero for two things that only happen to be about the same rule."""
    wording = fuzz.ratio(old.wording, new.wording)
    title, place = old.title == new.title, bool(old.places & new.places)
    if not (title or place or wording >= _ALIKE):
        return 0
    return wording + 50 * title + 40 * place + 30 * bool(old.rules & new.rules)
