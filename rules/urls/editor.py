from django.urls import path

from rules.views.editor import pages

urlpatterns = [
    path("games/<name:game>/rules/<name:slug>/change/", pages.change_rule, name="rule-change"),
    path("games/<name:game>/write/", pages.new_entry, name="entry-new"),
    path("games/<name:game>/entries/<name:slug>/edit/", pages.edit, name="entry-edit"),
    path("games/<name:game>/rule-names/", pages.rule_names, name="rule-names"),
]
