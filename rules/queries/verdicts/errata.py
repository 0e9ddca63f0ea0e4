"""What the official errata that came after a house change mean for it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.queries.landing import Landed, echo_of
from rules.queries.values import EntryInfo
from rules.text.binding.splices import ALREADY_APPLIED
from rules.text.carrying.carry import SAID, Carried
from rules.text.carrying.layers import against_erratum, bases_of, clashes
from rules.text.carrying.substance import is_same
from rules.text.carrying.verdicts import Verdict
from rules.text.placement import ActiveChange


@dataclass(frozen=True, slots=True)
class Trouble:
    """A verdict that an erratum causes. `before` and `after` it are what lies beneath."""

    erratum: EntryInfo
    carried: Carried
    before: Sequence[ActiveChange] = ()
    after: Sequence[ActiveChange] = ()


class Errata:
    """`official` are the errata that are on, in order; `others` whatever a change may stand on."""

    def __init__(self, official: Sequence[Landed], others: Sequence[Landed]) -> None:
        self._official = official
        self._on_rule = _by_rule(official)
        self._others = _by_rule(others)

    def changes_of(self, erratum: EntryInfo, key: int) -> list[ActiveChange]:
        return [each.change for each in self._on_rule[key] if each.entry == erratum]

    def _bases(self, ours: Landed) -> list[ActiveChange]:
        beside = (*self._on_rule[ours.key], *self._others[ours.key])
        return bases_of(ours.change, [each.change for each in beside])

    def trouble(self, ours: Landed, printed: str | None, passed: Collection[int]) -> Trouble | None:
        """`passed` are the revisions of errata that its author has let be."""
        if ours.erratum and (echo := echo_of(ours, self._official)):
            return Trouble(echo.entry, Carried(Verdict.NOW_OFFICIAL, reason=SAID))
        if ours.change.instruction.adds_rule or (ours.change.unmatched and printed is None):
            return None
        found = self._cited(ours) if printed is None else self._printed(ours, printed)
        return next((each for each in found if each.erratum.revision_id not in passed), None)

    def _printed(self, ours: Landed, printed: str) -> Iterator[Trouble]:
        edits = [each for each in self._on_rule[ours.key] if each.change.placement]
        if ours.change.unmatched:
            is_said = ours.change.unmatched == ALREADY_APPLIED
            verdict = Verdict.NOW_OFFICIAL if is_said else Verdict.NEEDS_REVIEW
            carried = Carried(verdict, reason=SAID if is_said else ours.change.unmatched)
            for each in edits[-1:]:
                yield Trouble(each.entry, carried, (), [edit.change for edit in edits])
            return
        bases = self._bases(ours)
        before = bases
        for entry in dict.fromkeys(each.entry for each in edits):
            theirs = [e.change for e in edits if e.entry == entry and e.change not in bases]
            if not theirs:
                continue
            is_clash = clashes(ours.change, printed, [*before, *theirs])
            if is_clash or _is_later(entry, ours.entry):
                carried = against_erratum(ours.change, printed, before, theirs)
                if carried.verdict.is_open:
                    yield Trouble(entry, carried, before, [*before, *theirs])
            if not is_clash:
                before = [*before, *theirs]

    def _cited(self, ours: Landed) -> Iterator[Trouble]:
        """With no text to compare, all that can be said is that the two may meet."""
        near = [each for each in self._official if _may_meet(ours, each)]
        for each in near:
            if each.key == ours.key and _is_alike(ours.change, each.change):
                yield Trouble(each.entry, Carried(Verdict.NOW_OFFICIAL, reason=SAID))
        for each in near:
            if _is_later(each.entry, ours.entry):
                is_named = each.key == ours.key and (ours.citation.title or ours.citation.number)
                reason = (
                    _("A later official erratum cites the same rule. Check this against it.")
                    if is_named
                    else _("A later official erratum cites the same page. Check this against it.")
                )
                yield Trouble(each.entry, Carried(Verdict.NEEDS_REVIEW, reason=reason))


def _by_rule(changes: Sequence[Landed]) -> dict[int, list[Landed]]:
    found = defaultdict(list)
    for each in changes:
        found[each.key].append(each)
    return found


def _is_later(erratum: EntryInfo, ours: EntryInfo) -> bool:
    """By the dates on the two documents, or failing those by when each wording came here."""
    theirs, own = erratum.sheet.date, ours.sheet.date
    if theirs and own and theirs != own:
        return theirs > own
    return erratum.revision_id > ours.revision_id


def _may_meet(ours: Landed, theirs: Landed) -> bool:
    books = {ours.citation.book, theirs.citation.book} - {""}
    shares_a_page = len(books) < 2 and bool({*ours.citation.pages} & {*theirs.citation.pages})
    return ours.key == theirs.key or shares_a_page


def _is_alike(ours: ActiveChange, theirs: ActiveChange) -> bool:
    one, other = ours.instruction, theirs.instruction
    return (
        (one.action, one.address, one.position) == (other.action, other.address, other.position)
        and is_same(one.text, other.text)
        and is_same(one.old or "", other.old or "")
        and bool(one.text or one.address or one.deletes_rule)
    )
