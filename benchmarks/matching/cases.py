"""Two editions with the right answer, their disguises, and the score of a matching."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from rules.text.citing.catalogue import Candidate
from rules.text.matching import Fate, Pairing, identities

Link = tuple[int, int]


@dataclass(frozen=True)
class Case:
    """`pairs` are old and new keys of the same rule, and `parts` those of splits and merges.

    Unless `is_complete`, a pair of two rules that the answer doesn't mention can't be judged.
    """

    old: Sequence[Candidate]
    new: Sequence[Candidate]
    pairs: set[Link]
    reworded: set[Link]
    parts: set[Link] = field(default_factory=set)
    is_complete: bool = True


def hidden(case: Case) -> Case:
    def hide(rules: Sequence[Candidate]) -> list[Candidate]:
        return [replace(rule, title="", number="") for rule in rules]

    return replace(case, old=hide(case.old), new=hide(case.new))


def shifted(case: Case) -> Case:
    """Each new rule takes the title and number of the one before it."""
    donors = [*case.new[-1:], *case.new[:-1]]
    new = [
        replace(rule, title=donor.title, number=donor.number)
        for rule, donor in zip(case.new, donors, strict=True)
    ]
    return replace(case, new=new)


DISGUISES: dict[str, Callable[[Case], Case]] = {
    "kept": lambda case: case,
    "shifted": shifted,
    "hidden": hidden,
}


def wrong_pairs(case: Case, pairings: Sequence[Pairing]) -> tuple[set[Link], set[Link]]:
    """The pairs that can be judged, and those of them that are wrong."""
    right = case.pairs | case.parts
    olds, news = {old for old, _ in right}, {new for _, new in right}
    judged = {
        (old, new)
        for new, old in identities(pairings).items()
        if case.is_complete or old in olds or new in news
    }
    return judged, judged - right


def score(case: Case, pairings: Sequence[Pairing]) -> Counter[str]:
    judged, wrong = wrong_pairs(case, pairings)
    links = {(pairing.old, pairing.new): pairing for pairing in pairings}
    parts = {link for link, p in links.items() if p.change in (Fate.SPLIT, Fate.MERGED)}
    unchanged = (case.pairs - case.reworded) & judged
    return Counter(
        reworded=len(case.reworded),
        paired=len(case.reworded & judged),
        judged=len(judged),
        wrong=len(wrong),
        wrong_doubted=sum(links[link].is_doubtful for link in wrong),
        doubted=sum(links[link].is_doubtful for link in judged),
        parts=len(case.parts),
        parts_found=len(parts & case.parts),
        parts_claimed=len(parts),
        unchanged=len(unchanged),
        called_reworded=sum(links[link].change is Fate.REWORDED for link in unchanged),
    )
