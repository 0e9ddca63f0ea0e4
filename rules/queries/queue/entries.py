"""Suggestions, wordings and proposals that wait for a group. Nothing is in two piles."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.models import EntryRevision, Suggestion
from rules.models.approvals import IN_FORCE
from rules.models.suggestions import State
from rules.queries.approvals import ON_TRIAL, newest_pending, tallied, under_review
from rules.queries.queue.piles import Pile, Waiting
from rules.queries.suggestions import visible_suggestions
from rules.queries.vocabulary import word

_GROUP = "entry__sheet__group"
_SHORT = Q(approvals__lt=F("needed"))


def suggestions(viewer: Viewer) -> Pile:
    rows = visible_suggestions(viewer).filter(state=State.OPEN).order_by("updated_at")
    return Pile("suggestions", _("Suggestions"), rows, "sheet__group", _suggestion)


def short_of_approvals(viewer: Viewer) -> Pile:
    asked = under_review(viewer).filter(entry__status__in=(*ON_TRIAL, *IN_FORCE))
    return Pile("approvals", _("Short of approvals"), _rows(asked).filter(_SHORT), _GROUP, _wording)


def pending_wordings(viewer: Viewer) -> Pile:
    rows = _rows(newest_pending(viewer)).filter(~_SHORT | ~Q(entry__status__in=IN_FORCE))
    return Pile("pending", _("Pending wordings"), rows, _GROUP, _wording)


def proposals(viewer: Viewer) -> Pile:
    rows = _rows(under_review(viewer).filter(entry__status__in=ON_TRIAL)).filter(~_SHORT)
    return Pile("proposals", _("Proposals to decide"), rows, _GROUP, _wording)


def _rows(revisions: QuerySet[EntryRevision]) -> QuerySet[Any]:
    return tallied(revisions).select_related("entry__sheet__game").order_by("created_at", "pk")


def _suggestion(suggestion: Suggestion) -> Waiting:
    what = _("New wording") if suggestion.base_id else _("New entry")
    details = (suggestion.sheet.title, what, str(suggestion.author or ""))
    url = suggestion.get_absolute_url()
    return Waiting(suggestion.title, url, " · ".join(filter(None, details)), suggestion.updated_at)


def _wording(revision: Any) -> Waiting:
    entry, url = revision.entry, revision.entry.get_absolute_url()
    is_edit = revision.pk != entry.live_revision_id
    details = [entry.sheet.title, _("New wording") if is_edit else word(entry.status)]
    if revision.asks and (not is_edit or entry.status in IN_FORCE):
        details.append(_("Approvals: %(approvals)d of %(needed)d") % vars(revision))
        url = reverse("entry-review", args=[entry.sheet.game.slug, entry.slug])
    elif is_edit:
        url = reverse("entry-history", args=[entry.sheet.game.slug, entry.slug])
    return Waiting(revision.title, url, " · ".join(details), revision.created_at)
