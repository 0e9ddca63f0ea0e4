from django.urls import include, path

from rules.views.approvals import entries, queue

entry_pages = [
    path("status/", entries.status, name="entry-status"),
    path("review/", entries.review, name="entry-review"),
    path("timeline/", entries.timeline, name="entry-timeline"),
]
urlpatterns = [
    path("games/<name:game>/entries/<name:slug>/", include(entry_pages)),
    path("groups/<name:slug>/queue/", queue.queue, name="group-queue"),
]
