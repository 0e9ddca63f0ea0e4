from django.urls import path

from rules.urls.nesting import under_packet
from rules.views.packets import publishing, versions

urlpatterns = [
    path("packets/<name:code>/publish/", publishing.publish, name="packet-publish"),
    path("packets/<name:code>/readers/", publishing.readers, name="packet-readers"),
    path("p/<name:code>/versions/", versions.versions, name="packet-versions"),
    *under_packet([path("whats-new/", versions.news, name="packet-news")]),
]
