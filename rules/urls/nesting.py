from collections.abc import Sequence

from django.urls import URLPattern, URLResolver, include, path


def under_packet(pages: Sequence[URLPattern]) -> list[URLResolver]:
    """These pages for a packet's newest version, and for each numbered one."""
    return [
        path("p/<name:code>/", include(list(pages))),
        path("p/<name:code>/v<number:number>/", include(list(pages))),
    ]
