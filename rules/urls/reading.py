from django.urls import include, path, re_path

from rules.views import games, packets, pictures, sheets

game_pages = [
    path("", games.contents, name="game"),
    path("rules/<name:slug>/", games.rule, name="rule"),
    path("changes/", games.changes, name="changes"),
    path("search/", games.search, name="search"),
    path("switches/", games.switches, name="switches"),
    path("outline/", games.outline, name="outline"),
    path("sheets/<name:slug>/", sheets.sheet, name="sheet"),
    path("entries/<name:slug>/", sheets.entry, name="entry"),
]
packet_pages = [
    path("", packets.packet, name="packet"),
    path("rules/<name:slug>/", packets.rule, name="packet-rule"),
    path("changes/", packets.changes, name="packet-changes"),
    path("search/", packets.search, name="packet-search"),
    path("outline/", packets.outline, name="packet-outline"),
]
urlpatterns = [
    path("", games.home, name="home"),
    path("games/<name:game>/", include(game_pages)),
    path("p/<name:code>/", include(packet_pages)),
    path("p/<name:code>/v<number:number>/", include(packet_pages)),
    re_path(r"^pictures/(?P<digest>[0-9a-f]{64})$", pictures.picture, name="picture"),
    path("api/v1/", include("rules.api.urls")),
]
