from django.urls import include, path, register_converter

from rules.urls.converters import NameConverter, NumberConverter

register_converter(NameConverter, "name")
register_converter(NumberConverter, "number")

urlpatterns = [
    path("", include("rules.urls.reading")),
    path("", include("rules.urls.accounts")),
    path("", include("rules.urls.approvals")),
    path("", include("rules.urls.assembling")),
    path("", include("rules.urls.books")),
    path("", include("rules.urls.comparing")),
    path("", include("rules.urls.discussion")),
    path("", include("rules.urls.editor")),
    path("", include("rules.urls.following")),
    path("", include("rules.urls.history")),
    path("", include("rules.urls.imports")),
    path("", include("rules.urls.matching")),
    path("", include("rules.urls.moderation")),
    path("", include("rules.urls.offline")),
    path("", include("rules.urls.packets")),
    path("", include("rules.urls.pictures")),
    path("", include("rules.urls.playtests")),
    path("", include("rules.urls.printing")),
    path("", include("rules.urls.publishing")),
    path("", include("rules.urls.rulings")),
    path("", include("rules.urls.scoring")),
    path("", include("rules.urls.sheets")),
    path("", include("rules.urls.takedowns")),
    path("", include("rules.urls.triage")),
    path("", include("rules.urls.suggestions")),
    path("", include("rules.urls.crawlers")),
]
