from django.urls import URLPattern, URLResolver, include, path

from rules.views.managing import deleting, parts, preview, sheets

managing = [
    path("", parts.manage, name="sheet-manage"),
    path("details/", sheets.details, name="sheet-details"),
    path("public/", sheets.privacy, {"private": False}, name="sheet-public"),
    path("private/", sheets.privacy, {"private": True}, name="sheet-private"),
    path("adopt/", sheets.adopt, name="sheet-adopt"),
    path("download/", sheets.download, name="sheet-download"),
    path("preview/", preview.preview, name="sheet-preview"),
    path("delete/", deleting.delete, name="sheet-delete"),
    path("delete/<name:part>/", deleting.delete, name="part-delete"),
    path("move/<name:part>/", parts.move_to, name="part-move"),
    path("new-section/", parts.section, name="section-new"),
    path("sections/<name:part>/", parts.section, name="section-edit"),
    path("new-mod/", parts.mod, name="mod-new"),
    path("mods/<name:part>/", parts.mod, name="mod-edit"),
]
game_pages: list[URLPattern | URLResolver] = [
    path("new-sheet/", sheets.new, name="sheet-new"),
    path("deleted/", deleting.deleted, name="deleted"),
    path("sheets/<name:slug>/manage/", include(managing)),
    path("entries/<name:slug>/settings/", parts.entry_settings, name="entry-settings"),
]
urlpatterns = [path("games/<name:game>/", include(game_pages))]
