"""The buttons that vote on an entry."""

import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.actions.allowances import Allowance
from rules.actions.playtests.votes import cast_vote, take_back_vote
from rules.errors import InputError
from rules.models import ErrataEntry
from rules.queries.playtests.votes import poll_of
from rules.views.lookups import visible_entry
from rules.views.requests import wants_fragment
from rules.views.throttling import wait_for
from rules.views.writing import signed_in

# Enough to go through the longest sheet at one sitting.
VOTES = Allowance("vote", 200, datetime.timedelta(minutes=10))


@signed_in
def vote(request: HttpRequest, viewer: Viewer, game: str, slug: str) -> HttpResponse:
    """Its query string is the reader's ruleset, which they get back. A GET only leads there."""
    entry = visible_entry(viewer, game, slug)
    query, refusal = request.GET.urlencode(), ""
    if request.method == "POST":
        try:
            _vote(request, viewer, entry)
        except InputError as error:
            refusal = str(error)
        if wants_fragment(request):
            context = {"entry": entry, "poll": poll_of(viewer, entry), "query": query}
            return render(request, "playtests/_votes.html", context | {"refusal": refusal})
    if refusal:
        messages.warning(request, refusal)
    return redirect(f"{entry.get_absolute_url()}{'?' if query else ''}{query}#votes")


def _vote(request: HttpRequest, viewer: Viewer, entry: ErrataEntry) -> None:
    """Each button names the vote that it leaves, so sending one twice does no harm."""
    choice = request.POST.get("vote")
    if choice not in ("for", "against", "none"):
        raise InputError(_("Vote for or against."))
    if wait_for(request, VOTES):
        raise InputError(_("That is a lot of votes in a short time. Try again in a few minutes."))
    if choice == "none":
        take_back_vote(viewer, entry)
    else:
        cast_vote(viewer, entry, is_for=choice == "for")
