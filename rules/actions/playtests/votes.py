"""Voting on an entry."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.errors import InputError
from rules.models import ErrataEntry, Vote
from rules.queries.playtests.votes import UNDER_TRIAL


@transaction.atomic
def cast_vote(actor: Viewer, entry: ErrataEntry, *, is_for: bool) -> None:
    """It replaces their earlier vote in one statement, so two at once leave one row."""
    voter = access.require_voice(actor, entry.sheet.group_id)
    access.require_readable_entry(actor, entry)
    if not entry.sheet.takes_votes or entry.status not in UNDER_TRIAL:
        raise InputError(_("Voting on this entry is closed."))
    Vote.objects.bulk_create(
        [Vote(entry=entry, voter=voter, is_for=is_for)],
        update_conflicts=True,
        unique_fields=["entry", "voter"],
        update_fields=["is_for", "cast_at"],
    )


def take_back_vote(actor: Viewer, entry: ErrataEntry) -> None:
    """Always allowed, even after voting has closed."""
    entry.votes.filter(voter=access.require_account(actor)).delete()
