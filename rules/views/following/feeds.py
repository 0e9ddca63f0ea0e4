"""Atom feeds. They hold what a visitor may see, whoever asks."""

import datetime
import re
import uuid
from dataclasses import dataclass
from typing import Any

from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from django.views.decorators.http import conditional_page, require_safe

from rules.access import PUBLIC
from rules.models.following import Watchable
from rules.publishing.codes import stored_code
from rules.queries.following import feeds
from rules.queries.following.feeds import Story
from rules.queries.following.watches import watchable_packets
from rules.views.addresses import full_url
from rules.views.lookups import visible_sheet
from rules.views.rulesets import game_or_404

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class _Channel:
    thing: Watchable
    title: str
    path: str
    stories: list[Story]


class _Atom(Atom1Feed):
    def latest_post_date(self) -> datetime.datetime:
        """Django dates an empty feed now, which would change its ETag at every asking."""
        begun: datetime.datetime = self.feed["begun"]
        return super().latest_post_date() if self.items else begun


class _Feed(Feed):  # type: ignore[type-arg]
    feed_type = _Atom
    author_name = "Errata"

    def __init__(self, request: HttpRequest, channel: _Channel) -> None:
        self._request, self._channel = request, channel
        thing = channel.thing
        self.title = _legal(channel.title)
        self.link = full_url(request, thing.get_absolute_url())
        self.feed_url = full_url(request, channel.path)
        self.feed_guid = _id(f"{thing._meta.model_name} feed {thing.pk}", thing.created_at)

    def feed_extra_kwargs(self, obj: _Channel) -> dict[str, Any]:
        return {"begun": self._channel.thing.created_at}

    def items(self) -> list[Story]:
        return self._channel.stories

    def item_title(self, item: Story) -> str:
        return _legal(item.kind.sentence(item.card.title))

    def item_description(self, item: Story) -> str:
        """Readers take a summary as HTML, so it is escaped once for that and once for XML."""
        texts = (item.card.place, item.card.detail, *item.paragraphs)
        return format_html_join("", "<p>{}</p>", ((_legal(text),) for text in texts if text))

    def item_link(self, item: Story) -> str:
        return full_url(self._request, item.card.url)

    def item_guid(self, item: Story) -> str:
        return _id(item.key, item.at)

    def item_pubdate(self, item: Story) -> datetime.datetime:
        return item.at

    item_updateddate = item_pubdate


@require_safe
@conditional_page
def game_feed(request: HttpRequest, game: str) -> HttpResponse:
    found = game_or_404(game)
    path = reverse("game-feed", args=[game])
    return _Feed(request, _Channel(found, found.title, path, feeds.game_stories(found)))(request)


@require_safe
@conditional_page
def sheet_feed(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    sheet = visible_sheet(PUBLIC, game, slug)
    title, path = f"{sheet.title} · {sheet.game.title}", reverse("sheet-feed", args=[game, slug])
    return _Feed(request, _Channel(sheet, title, path, feeds.sheet_stories(sheet)))(request)


@require_safe
@conditional_page
def packet_feed(request: HttpRequest, code: str) -> HttpResponse:
    packet = get_object_or_404(watchable_packets(PUBLIC), code=stored_code(code))
    stories, path = feeds.packet_stories(packet), reverse("packet-feed", args=[packet.code])
    response = _Feed(request, _Channel(packet, stories[0].card.title, path, stories))(request)
    response["X-Robots-Tag"] = "noindex"
    return response


def _id(key: str, at: datetime.datetime) -> str:
    """The same under any of the site's addresses, and unlike any other site's."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"errata {key} {at.timestamp()}").urn


def _legal(text: str) -> str:
    return _NOT_XML.sub(" ", text)
