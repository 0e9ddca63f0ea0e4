from django.urls import path

from rules.urls.nesting import under_packet
from rules.views.packets import finding, reading

urlpatterns = [
    path("p/", finding.find, name="packet-find"),
    *under_packet(
        [
            path("", reading.packet, name="packet"),
            path("rules/<name:slug>/", reading.rule, name="packet-rule"),
            path("changes/", reading.changes, name="packet-changes"),
            path("search/", reading.search, name="packet-search"),
            path("outline/", reading.outline, name="packet-outline"),
            path("event.ics", finding.calendar, name="packet-calendar"),
        ]
    ),
]
