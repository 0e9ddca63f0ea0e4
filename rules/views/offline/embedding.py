"""Putting pictures, styles and scripts inside the one-file copy."""

import hashlib
import re
from base64 import b64encode
from collections import Counter
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils.safestring import mark_safe

from rules.access import Viewer
from rules.access.takedowns import STANDING_PICTURES
from rules.models import Picture
from rules.queries.pictures import visible_uses
from rules.queries.search.export import SEARCH_SCRIPTS
from rules.views.offline.press import files_in

_PICTURE = re.compile(r'(<img\b[^<>]*? )src="/pictures/([0-9a-f]{64})"')
_SCRIPT = re.compile(r"<script\b[^<>]*? src=[^<>]*></script>")
_HASH_IN_NAME = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
_BLANK = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
# An icon may stand in a thousand places. Past this many bytes of repeats, a style draws it.
_MOST_REPEATED_BYTES = 100_000
_OWN_FILES = ["css/one-file.css", *SEARCH_SCRIPTS, "js/offline/results.js", "js/offline/file.js"]
# A page's other scripts talk to the site.
_SELF_SUFFICIENT = ("js/score.js", "js/copy.js", "js/event.js")


def embedded(html: str, viewer: Viewer) -> tuple[str, str]:
    """This HTML with its pictures inside it, and the styles that draw the much-repeated ones.

    Any text can name any picture, so one that `viewer` may not see is left to its description.
    """
    uses = Counter(digest for _, digest in _PICTURE.findall(html))
    sources: dict[str, str] = {}
    styles: list[str] = []
    seen = visible_uses(viewer).filter(picture__in=uses).values("picture")
    for picture in Picture.objects.filter(STANDING_PICTURES, pk__in=seen).iterator(chunk_size=20):
        url = _data_url(picture.content_type, bytes(picture.data))
        sources[picture.pk] = f'src="{url}"'
        if len(url) * (uses[picture.pk] - 1) > _MOST_REPEATED_BYTES:
            mark = f'data-picture="{len(styles)}"'
            sources[picture.pk] = f'src="{_BLANK}" {mark}'
            styles.append(f'img[{mark}] {{ content: url("{url}"); }}')
    html = _PICTURE.sub(lambda found: found[1] + sources.get(found[2], ""), _SCRIPT.sub("", html))
    return html, "\n".join(styles)


def head_for(pages: str, more_styles: str) -> dict[str, Any]:
    """The styles and scripts of these pages, and a policy that lets the file load nothing else."""
    used = [_HASH_IN_NAME.sub("", url.removeprefix(settings.STATIC_URL)) for url in files_in(pages)]
    paths = [path for path in used if path.endswith(".css") or path in _SELF_SUFFICIENT]
    paths += _OWN_FILES
    style = "\n".join([*(_static(path) for path in paths if path.endswith(".css")), more_styles])
    scripts = [_static(path).replace("</", r"<\/") for path in paths if path.endswith(".js")]
    allowed = " ".join(map(_hash_source, scripts))
    return {
        "style": mark_safe(style),
        "scripts": [mark_safe(script) for script in scripts],
        "icon": _data_url("image/svg+xml", _static("icon.svg").encode()),
        "policy": "default-src 'none'; base-uri 'none'; img-src data:; "
        f"style-src {_hash_source(style)}; script-src {allowed}",
    }


def _static(path: str) -> str:
    return Path(str(finders.find(path))).read_text(encoding="utf-8")


def _data_url(content_type: str, data: bytes) -> str:
    return f"data:{content_type};base64,{b64encode(data).decode()}"


def _hash_source(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
