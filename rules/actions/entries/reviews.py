"""Reviewing a wording, and saying how many approvals a group wants."""

from django.db import transaction
from django.utils.translation import gettext as _

from rules import access
from rules.access import Viewer
from rules.actions.entries.timeline import checked_reason
from rules.actions.notifying import Kind, tell
from rules.actions.people.members import lock_group
from rules.errors import InputError
from rules.models import EntryRevision, ErrataEntry, Group, Review
from rules.models.approvals import Verdict
from rules.queries.approvals import reviewer_count, under_review


@transaction.atomic
def review_wording(
    actor: Viewer, revision: EntryRevision, verdict: Verdict, note: str = ""
) -> Review:
    """It replaces whatever they said of this revision before."""
    review = store_review(actor, revision, verdict, note)
    kind = Kind.APPROVED if verdict is Verdict.APPROVE else Kind.CHANGES_ASKED
    tell(actor, kind, revision, [revision.author], occasion=review.pk)
    return review


def store_review(
    actor: Viewer, revision: EntryRevision, verdict: Verdict, note: str = ""
) -> Review:
    """For an action that tells the author in its own words."""
    # Only the entry is locked: a review changes nothing that readers have cached.
    entry = ErrataEntry.objects.select_for_update(no_key=True).get(pk=revision.entry_id)
    group, note = entry.sheet.group, checked_reason(note)
    access.require_reviewer(actor, entry.sheet.group_id, revision.author_id)
    reviewer = access.require_voice(actor, entry.sheet.group_id)
    if group is None or not group.approvals_needed:
        raise InputError(_("This group doesn't ask for approvals, so there is nothing to review."))
    if not under_review(actor).filter(pk=revision.pk).exists():
        raise InputError(
            _("That wording was changed or decided while you were reading. Read this again.")
        )
    if verdict is Verdict.CHANGES and not note:
        raise InputError(_("Say what should change."))
    theirs = revision.reviews.filter(reviewer=reviewer, is_latest=True)
    if repeated := theirs.filter(verdict=verdict, note=note).first():
        return repeated
    theirs.update(is_latest=False)
    return revision.reviews.create(
        reviewer=reviewer, group=group, verdict=verdict, note=note, is_private=entry.is_hidden
    )


@transaction.atomic
def set_approvals(actor: Viewer, group: Group, count: int) -> None:
    """What is accepted already stays so."""
    access.require_owner(actor, group)
    lock_group(group)
    most = max(reviewer_count(group) - 1, 0)
    if count > most and count != group.approvals_needed:
        message = _(
            "Nobody approves their own wording, so this group can ask for %d at most. For more, "
            "add editors first."
        )
        raise InputError(message % most)
    group.approvals_needed = count
    group.save(update_fields=["approvals_needed"])
