"""Giving one printed rule another identity, with all that hangs on its text."""

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Replace

from rules.actions.books.identities import claim_identity, suffix_of
from rules.actions.search import index_printed_rules
from rules.models import Edition, Rule, Thread
from rules.queries.lineage import printed_candidates
from rules.text.citing.slugs import rule_slug_choices


def part_from(edition: Edition, was: Rule) -> Rule:
    """Give a rule an identity of its own: the one it had before a correction, if there was one."""
    choices = rule_slug_choices(printed_candidates(edition), edition.book.code)[was.pk]
    slugs = [choice + suffix_of(edition) for choice in choices]
    now = _aliases(edition, was).filter(slug__in=slugs).first() or claim_identity(edition, choices)
    now.merged_into = None
    now.save(update_fields=["merged_into"])
    hand_over(edition, was, now)
    return now


def hand_over(edition: Edition, was: Rule, now: Rule) -> None:
    """What the edition prints as `was` becomes `now`, there and in the editions that follow it."""
    _rename(edition, was, now)
    _aliases(edition, was).update(merged_into=now)
    if was.printings.exists():
        return
    is_used = was.cited_as or was.changes.exists() or was.threads.exists()
    if edition.is_waiting and not is_used:
        was.delete()
    else:
        Rule.objects.filter(Q(pk=was.pk) | Q(merged_into=was)).update(merged_into=now)


def _aliases(edition: Edition, rule: Rule) -> QuerySet[Rule]:
    """The slugs that corrections to this keeper's editions have left leading to a rule."""
    aliases = Rule.objects.filter(merged_into=rule, book=edition.book, printings=None)
    if edition.private_to:
        return aliases.filter(slug__endswith=suffix_of(edition))
    return aliases.exclude(slug__contains="--")


def _rename(edition: Edition, was: Rule, now: Rule) -> None:
    printed = edition.printed_rules
    # A later edition may print both, one of them having returned. They then stay as they are.
    if printed.filter(rule=now).exists():
        return
    if printed.filter(rule=was).update(rule=now):
        printed.filter(parent=was).update(parent=now)
        link, relinked = f"](../{was.slug}/)", f"](../{now.slug}/)"
        printed.filter(text__contains=link).update(
            text=Replace("text", Value(link), Value(relinked), output_field=TextField())
        )
        edition.bindings.filter(rule=was, change__rule__added_by=None).update(rule=now)
        edition.bindings.filter(beside=was).update(beside=now)
        Thread.objects.filter(edition=edition, rule=was).update(rule=now)
        edition.matches.filter(new=was).update(new=now)
        index_printed_rules(edition, [was.pk, now.pk])
    for successor in edition.successors.select_related("book"):
        successor.matches.filter(old=was).update(old=now)
        _rename(successor, was, now)
