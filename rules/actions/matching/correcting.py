"""A curator's word on which rule is which. Rules are named by their slugs in each edition."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.matching.handing_over import hand_over, part_from
from rules.actions.matching.rebinding import carry_again
from rules.errors import InputError
from rules.models import Edition, Rule, RuleMatch
from rules.models.lineage import DESCENTS
from rules.queries.matching.standing import matched_edition

Kind = RuleMatch.Kind


@transaction.atomic
def confirm(actor: Viewer, edition: Edition, pairs: Iterable[tuple[str, str]]) -> None:
    """Mark pairs as checked. An added rule has no old slug, and a removed one no new.

    No reader's page depends on this, so it leaves the game's counter and caches alone.
    """
    matching = _Matching(actor, edition)
    for old_slug, new_slug in pairs:
        old = matching.old(old_slug) if old_slug else None
        new = matching.new(new_slug) if new_slug else None
        if not matching.descents.filter(old=old, new=new).update(is_checked=True):
            matching.check(old, new)


@transaction.atomic
def mark_different(actor: Viewer, edition: Edition, old_slug: str, new_slug: str) -> None:
    with _correcting(actor, edition, old_slug, new_slug) as (matching, old, new):
        if old == new:
            matching.part(new)
        elif not matching.descents.filter(old=old, new=new).delete()[0]:
            raise _stale()


@transaction.atomic
def mark_same(actor: Viewer, edition: Edition, old_slug: str, new_slug: str) -> None:
    """Whatever either was paired with is left without a partner."""
    with _correcting(actor, edition, old_slug, new_slug) as (matching, old, new):
        if old != new:
            matching.descents.filter(
                Q(old=old, new=new) | Q(old=old, kind=Kind.MERGED) | Q(new=new, kind=Kind.SPLIT)
            ).delete()
            if matching.is_kept(old):
                matching.part(old)
            matching.join(old, new)
        matching.check(old, old)


@transaction.atomic
def mark_split(actor: Viewer, edition: Edition, old_slug: str, new_slug: str) -> None:
    """The new rule is one part of the old. If it is the only part so far, it is the old rule."""
    with _correcting(actor, edition, old_slug, new_slug) as (matching, old, new):
        if old == new:
            raise InputError(_("These are already one rule. Mark its other part as split from it."))
        matching.descend(Kind.SPLIT, old, matching.part(new) if matching.is_kept(new) else new)


@transaction.atomic
def mark_merged(actor: Viewer, edition: Edition, old_slug: str, new_slug: str) -> None:
    """The old rule went into the new. If it is the only one so far, the new rule is the old."""
    with _correcting(actor, edition, old_slug, new_slug) as (matching, old, new):
        if old == new:
            raise InputError(_("These are already one rule. Mark the other as merged into it."))
        if matching.is_kept(old):
            matching.part(old)
        matching.descend(Kind.MERGED, old, new)


class _Matching:
    """`touched` gathers the ids of the rules whose changes must be carried again."""

    def __init__(self, actor: Viewer, edition: Edition) -> None:
        access.require_edition_owner(actor, edition)
        locked = Edition.objects.select_for_update().filter(pk=edition.pk).first()
        if not locked or not (previous := matched_edition(actor, locked)):
            raise InputError(_("There is no earlier edition on file to match this one to."))
        self._edition, self._previous = locked, previous
        self.descents = locked.matches.filter(DESCENTS)
        self.touched: set[int] = set()

    def old(self, slug: str) -> Rule:
        return _printed(self._previous, slug)

    def new(self, slug: str) -> Rule:
        return _printed(self._edition, slug)

    def is_kept(self, rule: Rule) -> bool:
        return rule.printings.filter(edition__in=[self._previous, self._edition]).count() == 2

    def check(self, old: Rule | None, new: Rule | None) -> None:
        rule = old or new
        if rule is None or (old != new if old and new else self.is_kept(rule)):
            raise _stale()
        kind = Kind.PAIRED if old and new else Kind.REMOVED if old else Kind.ADDED
        rows = self._edition.matches
        rows.update_or_create(kind=kind, old=old, new=new, defaults={"is_checked": True})

    def part(self, rule: Rule) -> Rule:
        self._forget(rule)
        own = part_from(self._edition, rule)
        self.touched.add(own.pk)
        return own

    def join(self, old: Rule, new: Rule) -> None:
        self._forget(old, new)
        hand_over(self._edition, new, old)

    def descend(self, kind: Kind, old: Rule, new: Rule) -> None:
        self._forget(*(rule for rule in (old, new) if not self.is_kept(rule)))
        self.descents.filter(old=old, new=new).delete()
        self._edition.matches.create(kind=kind, old=old, new=new, is_checked=True)

    def pass_on_identities(self) -> None:
        """One part of a split or merge keeps the old identity, so that links and entries follow."""
        while row := next(filter(self._is_unclaimed, self._descents_touched()), None):
            old, new = row.old, row.new
            assert old
            assert new
            row.delete()
            self.join(old, new)
            if row.is_checked:
                self.check(old, old)

    def _descents_touched(self) -> Iterable[RuleMatch]:
        rows = self.descents.filter(Q(old__in=self.touched) | Q(new__in=self.touched))
        return rows.select_related("old", "new").order_by("pk")

    def _is_unclaimed(self, row: RuleMatch) -> bool:
        kin = self.descents.filter(Q(old=row.old) | Q(new=row.new)).select_related("old", "new")
        return not any(rule and self.is_kept(rule) for k in kin for rule in (k.old, k.new))

    def _forget(self, *rules: Rule) -> None:
        """What was said of a rule no longer holds once it has another partner."""
        self._edition.matches.exclude(DESCENTS).filter(Q(old__in=rules) | Q(new__in=rules)).delete()
        self.touched.update(rule.pk for rule in rules)


@contextmanager
def _correcting(
    actor: Viewer, edition: Edition, old_slug: str, new_slug: str
) -> Iterator[tuple[_Matching, Rule, Rule]]:
    edition.book.game.raise_counter()
    matching = _Matching(actor, edition)
    old, new = matching.old(old_slug), matching.new(new_slug)
    matching.touched |= {old.pk, new.pk}
    yield matching, old, new
    matching.pass_on_identities()
    carry_again(edition, matching.touched)


def _printed(edition: Edition, slug: str) -> Rule:
    if rule := Rule.objects.filter(printings__edition=edition, slug=slug).first():
        return rule
    raise _stale()


def _stale() -> InputError:
    return InputError(_("The matching has changed since this page was opened. Look at it again."))
