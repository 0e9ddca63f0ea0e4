from django.urls import include, path

from rules.views.comparing import editions, history, rulesets

game_pages = [
    path("books/<name:code>/changes/", editions.changes, name="edition-changes"),
    path("books/<name:code>/numbers/", editions.numbers, name="edition-numbers"),
    path("rules/<name:slug>/history/", history.history, name="rule-history"),
    path("compare/", rulesets.compare, name="compare"),
]
urlpatterns = [path("games/<name:game>/", include(game_pages))]
