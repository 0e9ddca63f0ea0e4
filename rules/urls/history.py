from django.urls import include, path

from rules.views import copying, history

entry_pages = [
    path("history/", history.history, name="entry-history"),
    path("history/<number:number>/", history.decide, name="entry-revision"),
    path("copy/", copying.copy_entry, name="entry-copy"),
    path("original/", copying.original, name="entry-original"),
]
urlpatterns = [
    path("games/<name:game>/entries/<name:slug>/", include(entry_pages)),
    path("games/<name:game>/sheets/<name:slug>/copy/", copying.copy_sheet, name="sheet-copy"),
]
