"""Carrying changes over afresh, after a correction to the matching."""

from collections.abc import Collection

from django.db.models import Q

from rules.actions.binding.binder import bind_changes
from rules.actions.binding.shelf import Shelf
from rules.models import Binding, Edition
from rules.queries.lineage import ancestry


def carry_again(edition: Edition, rules: Collection[int]) -> None:
    """Redo what crossed between this edition and those before it, on these rules.

    A change that was written on this edition's words, or that its author has decided, stays on
    those words. One that had found no place may now have one.
    """
    previous = dict(edition.book.editions.values_list("pk", "previous"))
    family = [pk for pk in previous if edition.pk in ancestry(pk, previous)]
    in_book = Binding.objects.filter(edition__book=edition.book)
    on_them = Q(change__in=in_book.filter(rule__in=rules).values("change"))
    crossed = in_book.filter(Q(edition__in=family) | Q(carried_from__in=family), decision="")
    stale = crossed.filter((on_them & ~Q(verdict="")) | (~Q(reason="") & Q(passed=[])))
    Binding.objects.filter(pk__in=list(stale.values_list("pk", flat=True))).delete()
    bind_changes(Shelf(edition.book.game))
