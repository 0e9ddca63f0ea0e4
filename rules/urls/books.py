from django.urls import URLPattern, URLResolver, include, path

from rules.views.books import excerpts, jobs, names, printed, uploads

edition_pages = [
    path("", printed.edition_settings, name="edition"),
    path("remove/", printed.removal, name="edition-remove"),
    path("write/", printed.new_rule, name="printed-rule-new"),
    path("rules/<name:slug>/", printed.correction, name="printed-rule-correct"),
    path("rules/<name:slug>/remove/", printed.rule_removal, name="printed-rule-remove"),
]
book_pages: list[URLPattern | URLResolver] = [
    path("", names.books, name="books"),
    path("new/", names.new_book, name="book-new"),
    path("upload/", uploads.upload, name="book-upload"),
    path("uploads/<number:number>/", uploads.preview, name="book-preview"),
    path("uploads/<number:number>/outline/", uploads.outline, name="book-outline"),
    path("uploads/<number:number>/discard/", uploads.discard, name="book-discard"),
    path("jobs/<number:number>/", jobs.progress, name="book-job"),
    path("jobs/<number:number>/retry/", jobs.retry, name="book-job-retry"),
    path("jobs/<number:number>/discard/", jobs.discard, name="book-job-discard"),
    path("<name:code>/edit/", names.book_settings, name="book-edit"),
    path("<name:code>/write/", printed.first_rule, name="printed-rule-first"),
    path("<name:code>/editions/<name:name>/", include(edition_pages)),
]
game_pages: list[URLPattern | URLResolver] = [
    path("edit/", names.game_settings, name="game-edit"),
    path("books/", include(book_pages)),
    path("entries/<name:slug>/printed/", excerpts.change_printed, name="change-printed"),
]
urlpatterns = [
    path("new/game/", names.new_game, name="game-new"),
    path("games/<name:game>/", include(game_pages)),
]
