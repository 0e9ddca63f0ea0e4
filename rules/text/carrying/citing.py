"""How well a citation fits a printed rule, and how it reads once that rule has moved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.text.carrying.substance import similarity
from rules.text.changes import Action, Citation, Instruction
from rules.text.citing.catalogue import Candidate
from rules.text.citing.names import number_key, title_key

# A rewrite must be this much more like one edition's words to show that it was written for them.
_CLEAR_LEAD = 0.1


@dataclass(frozen=True, slots=True)
class Fit:
    """The signs that a change was written for one edition, weightiest first."""

    alters: bool = False
    is_found: bool = False
    agreement: int = 0
    likeness: float = 0


def fit_of(
    citation: Citation, instruction: Instruction, rule: Candidate, replaced: str | None
) -> Fit:
    """`replaced` is what the change takes out there, or None if it has no effect."""
    signs = [
        (citation.pages and rule.pages, bool({*citation.pages} & {*rule.pages})),
        (citation.number, number_key(citation.number) == number_key(rule.number)),
        (citation.title, title_key(citation.title) == title_key(rule.title)),
    ]
    agreement = sum(1 if agrees else -1 for is_given, agrees in signs if is_given)
    is_rewrite = replaced and instruction.action is Action.REPLACE and not instruction.old
    likeness = similarity(instruction.text, replaced or "") if is_rewrite else 0
    return Fit(replaced is not None, True, agreement, likeness)


def best_fits(fits: Sequence[Fit]) -> list[int]:
    """The indexes of those that no other clearly beats."""
    ranks = [(fit.alters, fit.is_found, fit.agreement) for fit in fits]
    best = [at for at, rank in enumerate(ranks) if rank == max(ranks)]
    most = max(fits[at].likeness for at in best)
    return [at for at in best if most - fits[at].likeness < _CLEAR_LEAD]


def followed(citation: Citation, old: Candidate, new: Candidate) -> Citation:
    """Whatever the author gave that has changed is given as the new edition prints it."""
    is_same = (old.key, old.parent) == (new.key, new.parent)
    return replace(
        citation,
        title=new.title if citation.title and old.title != new.title else citation.title,
        number=new.number if citation.number and old.number != new.number else citation.number,
        pages=new.pages if citation.pages and old.pages != new.pages else citation.pages,
        path=citation.path if is_same else (),
    )


def has_moved(old: Candidate, new: Candidate) -> bool:
    return replace(old, pages=new.pages, text=new.text) != new
