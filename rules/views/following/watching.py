"""The small page that starts or stops watching one thing. Watch buttons post to it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from rules.access import PUBLIC
from rules.actions.following import choices
from rules.errors import InputError
from rules.models import Watch
from rules.models.following import Watchable
from rules.publishing.codes import stored_code
from rules.queries.following.watches import may_watch, watchable_packets
from rules.views.lookups import visible_sheet
from rules.views.requests import viewer_of, way_back
from rules.views.rulesets import game_or_404


def game(request: HttpRequest, game: str) -> HttpResponse:
    found = game_or_404(game)
    return _page(request, found, found.title, reverse("game-feed", args=[game]))


def sheet(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    found = visible_sheet(viewer_of(request), game, slug)
    return _page(request, found, found.title, reverse("sheet-feed", args=[game, slug]))


def packet(request: HttpRequest, code: str) -> HttpResponse:
    found = get_object_or_404(watchable_packets(viewer_of(request)), code=stored_code(code))
    title = found.title  # type: ignore[attr-defined]
    return _page(request, found, title, reverse("packet-feed", args=[found.code]))


def _page(request: HttpRequest, thing: Watchable, title: str, feed: str) -> HttpResponse:
    """A visitor sees it too: the feed needs no account."""
    user = viewer_of(request).user
    if request.method == "POST":
        return _choose(request, thing, title)
    context = {
        "thing": thing,
        "type": thing._meta.model_name,
        "title": title,
        "feed": feed if may_watch(PUBLIC, thing) else "",
        "is_watching": user is not None and user.watches.filter(**Watch.on(thing)).exists(),
    }
    return render(request, "following/watch.html", context)


def _choose(request: HttpRequest, thing: Watchable, title: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    viewer = viewer_of(request)
    try:
        if request.POST.get("watch") == "off":
            choices.unwatch(viewer, thing)
            messages.success(request, _("You have stopped watching “%s”.") % title)
        else:
            choices.watch(viewer, thing)
            messages.success(request, _("News of “%s” will come to your inbox.") % title)
    except InputError as error:
        messages.error(request, str(error))
    return HttpResponseRedirect(way_back(request.POST) or request.get_full_path())
