"""Taking an edition out of its book's line, just before it is deleted."""

from django.db.models import Q

from rules.models import Edition, Rule, RuleMatch, Thread
from rules.models.lineage import DESCENTS
from rules.queries.lineage import descents


def close_gap(edition: Edition) -> None:
    """Those that were matched to it follow its own previous edition, with its splits and merges."""
    for successor in edition.successors.all():
        if edition.previous:
            heirs = descents(edition.previous, successor)
            links = [(old, new) for old in heirs for new in sorted(heirs[old])]
            successor.matches.filter(DESCENTS).delete()
        else:
            links = list(edition.matches.filter(DESCENTS).values_list("old", "new"))
        printed = set(successor.printed_rules.values_list("rule", flat=True))
        RuleMatch.objects.bulk_create(
            RuleMatch(
                edition=successor,
                kind=RuleMatch.Kind.SPLIT if old in printed else RuleMatch.Kind.MERGED,
                old_id=old,
                new_id=new,
            )
            for old, new in links
        )
    edition.successors.update(previous=edition.previous)


def keep_threads(edition: Edition) -> None:
    """Those on a rule that will have no page are listed under the game."""
    public = edition.book.editions.filter(private_to=None).exclude(stage=Edition.Stage.WAITING)
    others = public.exclude(pk=edition.pk)
    Thread.objects.filter(edition=edition).exclude(rule__printings__edition__in=others).exclude(
        rule__changes__isnull=False
    ).update(rule=None)


def leave_no_trace(edition: Edition) -> None:
    """For one that was never published. Its slugs were never links, so the next upload gets them.

    What its editors said of it quotes it, and so stays within their group, or with no group goes.
    """
    said = Thread.objects.filter(edition=edition, private_to=None)
    if group := edition.private_to_id or edition.book.game.curator_id:
        said.update(private_to=group)
    else:
        said.delete()
    elsewhere = Edition.objects.filter(book=edition.book).exclude(pk=edition.pk)
    its_own = Rule.objects.filter(printings__edition=edition, cited_as="").exclude(
        Q(printings__edition__in=elsewhere) | Q(changes__isnull=False) | Q(threads__isnull=False)
    )
    edition.bindings.all().delete()
    its_own.delete()
