"""The service workers' entry scripts, and what makes a packet installable."""

import json
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from rules.queries.search.export import SEARCH_SCRIPTS
from rules.views.offline.stamps import release
from rules.views.packets.lookups import version_or_404
from rules.views.requests import viewer_of

ICONS = {192: "icons/192.png", 512: "icons/512.png"}
_PAGE_COLOUR = "#fbf9f4"
_SHORT_NAME_LENGTH = 24


@require_safe
def packet_worker(request: HttpRequest) -> HttpResponse:
    own = ["shelf", "saving", "results", "copy", "worker"]
    return _importing([*SEARCH_SCRIPTS, *(f"js/offline/{name}.js" for name in own)])


@require_safe
def form_worker(request: HttpRequest) -> HttpResponse:
    return _importing(["js/offline/saving.js", "js/offline/form-worker.js"])


def _importing(scripts: Sequence[str]) -> HttpResponse:
    """A worker's URL must never change, and a static file's does with each edit."""
    urls = json.dumps([static(script) for script in scripts])
    source = f"// Release {release()}\nimportScripts(...{urls});\n"
    return HttpResponse(source, "text/javascript")


@require_safe
def manifest(request: HttpRequest, code: str) -> HttpResponse:
    version = version_or_404(viewer_of(request), code)
    home = version.packet.get_absolute_url()
    described = {
        "id": home,
        "name": version.title,
        "short_name": Truncator(version.title).chars(_SHORT_NAME_LENGTH),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": [
            {"src": static(path), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
            for size, path in ICONS.items()
            for use in ("any", "maskable")
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")
