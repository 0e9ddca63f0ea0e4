from django.urls import include, path

from rules.views.matching import releasing, review

edition_pages = [
    path("matching/", review.matching, name="matching"),
    path("matching/partner/", review.partner, name="matching-partner"),
    path("publish/", releasing.publish, name="edition-publish"),
    path("undo/", releasing.undo, name="edition-undo"),
]
urlpatterns = [
    path("games/<name:game>/books/<name:code>/editions/<name:name>/", include(edition_pages)),
]
