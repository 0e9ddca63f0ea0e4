from django.urls import include, path

from rules.views.suggestions import answering, writing

sheet_pages = [
    path("suggest/", writing.new_entry, name="sheet-suggest"),
    path("suggest/rule-names/", writing.rule_names, name="suggestion-rule-names"),
    path("suggestions/", answering.of_sheet, name="sheet-suggestions"),
]
urlpatterns = [
    path("games/<name:game>/sheets/<name:slug>/", include(sheet_pages)),
    path(
        "games/<name:game>/entries/<name:slug>/suggest/", writing.new_wording, name="entry-suggest"
    ),
    path("suggestions/<number:pk>/", answering.page, name="suggestion"),
    path("suggestions/<number:pk>/revise/", writing.revision, name="suggestion-revise"),
]
