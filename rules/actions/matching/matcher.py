"""Which earlier rules a draft's rules are, worked out before any transaction if need be."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Q

from rules import access
from rules.importing.drafts import DraftRule
from rules.models import Book, Edition, Group, RuleMatch
from rules.queries.lineage import printed_candidates
from rules.text.citing.catalogue import Candidate
from rules.text.matching import Fate, Pairing, identities, pair_rules

_DESCENTS = {Fate.SPLIT: RuleMatch.Kind.SPLIT, Fate.MERGED: RuleMatch.Kind.MERGED}


@dataclass
class Inheritance:
    """`ids` maps places in the draft to `Rule` ids, and `pairings` are with `previous`."""

    ids: dict[int, int] = field(default_factory=dict)
    previous: Edition | None = None
    pairings: Sequence[Pairing] = ()


class Matcher:
    """Matches one draft to a book's editions, and remembers the answers.

    Call `inherit` before the import's transaction, and the import itself has nothing left to
    match, unless the book has changed in between.
    """

    def __init__(self, rules: Sequence[DraftRule]) -> None:
        self.outline = outline_of(rules)
        self._by_place: dict[tuple[int, str], list[Pairing]] = {}

    def inherit(self, book: Book, private_to: Group | None) -> Inheritance:
        heritage = Inheritance()
        seen: set[int] = set()
        latest, others = _forerunners(book, private_to)
        for earlier in (*latest, *others):
            keys = list(earlier.printed_rules.order_by("position").values_list("rule", flat=True))
            unseen = set(keys) - seen
            is_previous = not heritage.previous and earlier in latest and not earlier.is_partial
            if not is_previous and (not unseen or len(heritage.ids) == len(self.outline)):
                continue
            pairings = self._pair(earlier, keys)
            if is_previous:
                heritage.previous, heritage.pairings = earlier, pairings
            elif earlier in others:
                # A rule that returns isn't offered for review, so there must be no doubt of it.
                pairings = [pairing for pairing in pairings if not pairing.is_doubtful]
            found = {key: pk for key, pk in identities(pairings).items() if pk in unseen}
            heritage.ids = found | heritage.ids
            seen |= unseen
        return heritage

    def _pair(self, earlier: Edition, keys: list[int]) -> list[Pairing]:
        """Remembered by place, which unlike an identity can't change unless the digest does."""
        memo = (earlier.pk, earlier.digest)
        if memo not in self._by_place:
            rules = printed_candidates(earlier)
            places: dict[int | None, int] = {rule.key: at for at, rule in enumerate(rules)}
            self._by_place[memo] = [
                replace(pairing, old=places.get(pairing.old))
                for pairing in pair_rules(rules, self.outline)
            ]
        ids: dict[int | None, int] = dict(enumerate(keys))
        return [replace(pairing, old=ids.get(pairing.old)) for pairing in self._by_place[memo]]


def outline_of(rules: Sequence[DraftRule]) -> list[Candidate]:
    """A draft's rules with their parents, keyed by their place in the book."""
    outline: list[Candidate] = []
    above: list[int] = []
    for key, rule in enumerate(rules):
        del above[rule.depth :]
        parent = above[-1] if above else None
        outline.append(Candidate(key, rule.title, rule.number, rule.pages, parent, rule.text))
        above.append(key)
    return outline


def store_matching(edition: Edition, pairings: Sequence[Pairing], ids: Sequence[int]) -> None:
    """Keep the splits, merges and doubts. `ids` are the edition's rules, in order."""
    rows = []
    for pairing in pairings:
        if pairing.old is None or pairing.new is None:
            continue
        new = ids[pairing.new]
        if new == pairing.old:
            kind = RuleMatch.Kind.PAIRED if pairing.is_doubtful else None
        else:
            kind = _DESCENTS.get(pairing.change)
        if kind:
            rows.append(
                RuleMatch(
                    edition=edition,
                    kind=kind,
                    old_id=pairing.old,
                    new_id=new,
                    certainty=pairing.certainty,
                )
            )
    RuleMatch.objects.bulk_create(rows, batch_size=1000)


def _forerunners(book: Book, private_to: Group | None) -> tuple[list[Edition], list[Edition]]:
    """The editions that its readers have now, and then the rest, newest first.

    A group's own comes before the public one, so that its members' links last.
    """
    theirs = access.known_editions(access.PUBLIC) | Q(private_to=private_to)
    editions = list(book.editions.filter(theirs).exclude(digest="").order_by("-pk"))
    own = [each for each in editions if each.private_to_id and each.is_published]
    latest = own[:1] + [each for each in editions if each.pk == book.default_edition_id]
    return latest, [each for each in editions if each not in latest]
