"""What a phone downloads."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, Request, sync_playwright


@dataclass(frozen=True)
class Transfer:
    """`size` is the bytes of every reply on the wire, headers included."""

    size: int
    requests: int


def first_views(urls: Iterable[str], **options: Any) -> list[Transfer]:
    """Each page in Chromium at 390 px, with nothing cached. `options` are a context's."""
    executable = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not executable:
        raise SystemExit("Install Chromium and put `chromium` on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        return [_first_view(browser, url, options) for url in urls]


def _first_view(browser: Browser, url: str, options: dict[str, Any]) -> Transfer:
    requests: list[Request] = []
    with browser.new_context(
        viewport={"width": 390, "height": 844}, is_mobile=True, **options
    ) as context:
        context.on("request", lambda request: requests.append(request))
        context.new_page().goto(url, wait_until="networkidle")
        sizes = [request.sizes() for request in requests]
    total = sum(each["responseHeadersSize"] + each["responseBodySize"] for each in sizes)
    return Transfer(total, len(requests))
