"""The one-file copy: every page as a section of one document, readable without scripts."""

import re
from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.safestring import SafeString, mark_safe

from rules.access import Viewer
from rules.publishing.versions import readers_of
from rules.views import pages
from rules.views.desk import Desk
from rules.views.offline.embedding import embedded, head_for
from rules.views.offline.file_links import FileLinks
from rules.views.offline.press import Press, View, html_of
from rules.views.offline.results import search_kit
from rules.views.outlines import whole_outline
from rules.views.passages import ShownRule

_MAIN = re.compile(r"<main\b[^>]*>(.*)</main>", re.DOTALL)
_CRUMBS = re.compile(r'<nav class="crumbs".*?</nav>', re.DOTALL)
_ID = re.compile(r'(<\w[^<>]*?) id="([^"]*)"')
_FIRST_LEVEL = 2


@dataclass(frozen=True)
class Section:
    anchor: str
    html: SafeString


def packet_file(press: Press) -> bytes:
    views = dict(press.packet_pages())
    assert press.version
    if press.version.number == 1:
        del views["whats-new/"]
    return _document(press, views, readers_of(press.version))


def ruleset_file(press: Press, viewer: Viewer) -> bytes:
    def cover(desk: Desk) -> HttpResponse:
        return desk.render("offline/cover.html", {"outline": whole_outline(desk)})

    return _document(press, {"": cover, "changes/": pages.changes_page}, viewer)


def _document(press: Press, views: dict[str, View], viewer: Viewer) -> bytes:
    desk, whole = press.desk(), press.desk(is_fragment=False)
    rendered = {path: html_of(view(whole)) for path, view in views.items()}
    anchors = {path: f"page-{path.strip('/') or 'front'}" for path in rendered}
    ids: set[str] = set()
    context = {
        "sections": [Section(anchors[path], _main(html, ids)) for path, html in rendered.items()],
        "parts": [(part, _shown(desk, part.roots)) for part in desk.reading.contents.parts],
        "views": [(view, name) for view, name in pages.VIEWS.items() if view],
        "has_score": "score/" in views,
    }
    body = html_of(desk.render("offline/file_body.html", context))
    linker = FileLinks(press, anchors)
    kit = search_kit(press)
    for name in ("hits", "found"):
        kit[name] = {key: linker.relinked(html) for key, html in kit[name].items()}
    body, picture_styles = embedded(linker.relinked(body), viewer)
    head = head_for("".join(rendered.values()), picture_styles)
    return desk.render("offline/file.html", head | {"body": mark_safe(body), "kit": kit}).content


def _main(page: str, ids: set[str]) -> SafeString:
    """What a page has inside its frame. An id that an earlier page has is left to that one."""
    [main] = _MAIN.findall(page)
    own = {name for _, name in _ID.findall(main)} - ids
    ids |= own
    return mark_safe(_ID.sub(lambda m: m[0] if m[2] in own else m[1], _CRUMBS.sub("", main)))


def _shown(desk: Desk, roots: tuple[int, ...]) -> list[ShownRule]:
    reading = desk.reading
    levels: dict[int, int] = {}
    for node in reading.contents.walk(roots):
        levels[node.key] = _FIRST_LEVEL + len(reading.contents.ancestors(node))
    return [ShownRule(desk, rule, levels[rule.node.key]) for rule in reading.rules(levels)]
