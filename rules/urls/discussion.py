from django.urls import include, path

from rules.views.discussion import comments, forums, threads

_SUBJECTS = {
    "game": "games/<name:game>/",
    "rule": "games/<name:game>/rules/<name:slug>/",
    "entry": "games/<name:game>/entries/<name:slug>/",
    "sheet": "games/<name:game>/sheets/<name:slug>/",
    "packet": "p/<name:slug>/",
}
thread_pages = [
    path("", threads.thread, name="thread"),
    path("resolve/", threads.resolve, name="thread-resolve"),
    path("answer/", threads.answer, name="thread-answer"),
    path("comments/<number:number>/", comments.comment, name="comment"),
    path("comments/<number:number>/history/", comments.history, name="comment-history"),
    path("comments/<number:number>/edit/", comments.edit, name="comment-edit"),
    path("comments/<number:number>/delete/", comments.delete, name="comment-delete"),
]
urlpatterns = [
    *(
        path(f"{root}discussion/{page}", view, {"kind": kind}, name=f"{kind}-{name}")
        for kind, root in _SUBJECTS.items()
        for page, view, name in [
            ("", forums.threads, "discussion"),
            ("new/", forums.new_thread, "new-thread"),
        ]
    ),
    path("threads/<name:token>/", include(thread_pages)),
]
