from django.urls import URLPattern, URLResolver, include, path

from rules.views.imports import correcting, drafts

draft_pages = [
    path("", drafts.review, name="import-review"),
    path("confirm/", drafts.confirm, name="import-confirm"),
    path("discard/", drafts.discard, name="import-discard"),
    path("undo/", correcting.undo, name="import-undo"),
    path("entries/<name:key>/", correcting.entry, name="import-entry"),
    path("correct/<name:verb>/<name:about>/", correcting.correct, name="import-correct"),
]
game_pages: list[URLPattern | URLResolver] = [
    path("paste/", drafts.new, name="import-new"),
    path("sheets/<name:slug>/manage/paste/", drafts.new, name="import-next"),
    path("imports/<number:number>/", include(draft_pages)),
]
urlpatterns = [
    path("new/import/", drafts.choose_game, name="import-game"),
    path("games/<name:game>/", include(game_pages)),
]
