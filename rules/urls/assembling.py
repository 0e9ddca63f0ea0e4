from django.urls import URLPattern, URLResolver, include, path

from rules.views.packets.assembling import choosing, details, home, preview, starting

previews = [
    path("", preview.front, name="packet-preview"),
    path("rules/<name:slug>/", preview.rule, name="packet-preview-rule"),
    path("changes/", preview.changes, name="packet-preview-changes"),
    path("search/", preview.search, name="packet-preview-search"),
    path("outline/", preview.outline, name="packet-preview-outline"),
]
packet_pages: list[URLPattern | URLResolver] = [
    path("", home.home, name="packet-edit"),
    path("delete/", home.delete, name="packet-delete"),
    path("details/", details.details, name="packet-details"),
    path("sections/new/", details.section, name="packet-section"),
    path("sections/<number:number>/", details.section, name="packet-section"),
    path("sections/move/", details.move_section, name="packet-section-move"),
    path("rules/", choosing.rules, name="packet-choices"),
    path("preview/", include(previews)),
]
urlpatterns = [
    path("packets/new/", starting.new, name="packet-new"),
    path("packets/<name:code>/", include(packet_pages)),
]
