from django.urls import path

from rules.views.following import feeds, inbox, watching

urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/<number:pk>/", inbox.open_notice, name="notice"),
    path("inbox/following/", inbox.following, name="following"),
    path("unsubscribe/<name:token>/", inbox.unsubscribe, name="unsubscribe"),
    path("games/<name:game>/watch/", watching.game, name="game-watch"),
    path("games/<name:game>/feed.atom", feeds.game_feed, name="game-feed"),
    path("games/<name:game>/sheets/<name:slug>/watch/", watching.sheet, name="sheet-watch"),
    path("games/<name:game>/sheets/<name:slug>/feed.atom", feeds.sheet_feed, name="sheet-feed"),
    path("packets/<name:code>/watch/", watching.packet, name="packet-watch"),
    path("packets/<name:code>/feed.atom", feeds.packet_feed, name="packet-feed"),
]
