from django.urls import path

from rules.urls.nesting import under_packet
from rules.views.packets import reading

urlpatterns = [
    *under_packet(
        [
            path("", reading.packet, name="packet"),
            path("rules/<name:slug>/", reading.rule, name="packet-rule"),
            path("changes/", reading.changes, name="packet-changes"),
            path("search/", reading.search, name="packet-search"),
            path("outline/", reading.outline, name="packet-outline"),
        ]
    ),
]
