from django.urls import include, path

from rules.views.playtests import feedback, reports, votes

entry_pages = [
    path("vote/", votes.vote, name="entry-vote"),
    path("playtests/", reports.reports, name="entry-playtests"),
    path("playtests/new/", reports.new, name="playtest-new"),
    path("packets/", reports.packets, name="entry-packets"),
]
urlpatterns = [
    path("games/<name:game>/entries/<name:slug>/", include(entry_pages)),
    path("playtests/<number:number>/", reports.report, name="playtest"),
    path("playtests/<number:number>/edit/", reports.edit, name="playtest-edit"),
    path("playtests/<number:number>/delete/", reports.delete, name="playtest-delete"),
    path("p/<name:code>/feedback/", feedback.give, name="packet-feedback"),
    path("packets/<name:code>/feedback/", feedback.summary, name="packet-replies"),
]
