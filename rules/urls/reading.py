from django.urls import include, path, re_path

from rules.views import directory, games, pictures, sheets

game_pages = [
    path("", games.contents, name="game"),
    path("rules/<name:slug>/", games.rule, name="rule"),
    path("changes/", games.changes, name="changes"),
    path("search/", games.search, name="search"),
    path("switches/", games.switches, name="switches"),
    path("outline/", games.outline, name="outline"),
    path("sheets/", directory.sheets, name="sheets"),
    path("sheets/<name:slug>/", sheets.sheet, name="sheet"),
    path("entries/<name:slug>/", sheets.entry, name="entry"),
]
urlpatterns = [
    path("", directory.home, name="home"),
    path("games/<name:game>/", include(game_pages)),
    re_path(r"^pictures/(?P<digest>[0-9a-f]{64})$", pictures.picture, name="picture"),
    re_path(r"^pictures/(?P<digest>[0-9a-f]{64})/small$", pictures.picture, {"is_small": True}),
    path("api/v1/", include("rules.api.urls")),
]
