"""Everything that the site holds about one person."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from rules import access
from rules.access import Viewer
from rules.models import EntryRevision, ErrataEntry
from rules.queries.approvals import reviews_by
from rules.queries.discussion.threads import comments_written_by
from rules.queries.following.watches import following_data
from rules.queries.groups import memberships_of
from rules.queries.moderation.reports import moderation_data
from rules.queries.playtests.personal import playtest_data
from rules.queries.suggestions import suggestions_by
from rules.queries.timeline import reasons_by

FORMAT = 1


def personal_data(viewer: Viewer) -> dict[str, Any]:
    """A revision can hold others' words, so one now hidden from its author is only counted."""
    user = access.require_account(viewer)
    theirs = Q(sheet__group__in=list(viewer.roles))
    entries = ErrataEntry.objects.filter(access.readable_entries(viewer) | theirs)
    written = EntryRevision.objects.filter(author=user)
    is_shown = access.refers_to("entry", entries)
    shown = written.filter(is_shown).select_related("entry__sheet__game")
    return {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": {
            "name": user.username,
            "email": user.email,
            "is_administrator": user.is_superuser,
            "joined_at": user.date_joined,
            "last_signed_in_at": user.last_login,
        },
        "groups": [
            {"slug": m.group.slug, "name": m.group.name, "role": m.role, "joined_at": m.created_at}
            for m in memberships_of(viewer)
        ],
        "revisions": [_revision(r) for r in shown.prefetch_related("changes").order_by("pk")],
        "comments": comments_written_by(viewer),
        **following_data(viewer),
        "reviews": reviews_by(viewer),
        "reasons": reasons_by(viewer),
        "suggestions": suggestions_by(viewer),
        "revisions_withheld": written.filter(~is_shown).count(),
        **playtest_data(viewer),
        **moderation_data(user),
    }


def _revision(revision: EntryRevision) -> dict[str, Any]:
    entry = revision.entry
    return {
        "game": entry.sheet.game.slug,
        "sheet": entry.sheet.slug,
        "entry": entry.slug,
        "number": revision.number,
        "written_at": revision.created_at,
        "title": revision.title,
        "kind": revision.kind,
        "rationale": revision.rationale,
        "questions": revision.questions,
        "examples": revision.examples,
        "changes": [
            {"citation": change.citation, "instruction": change.instruction}
            for change in sorted(revision.changes.all(), key=lambda change: change.position)
        ],
    }
