"""What a phone downloads."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, Request, sync_playwright

PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "is_mobile": True}


@dataclass(frozen=True)
class Transfer:
    """`size` is the bytes of every reply on the wire, headers included."""

    size: int
    requests: int


@contextmanager
def chromium() -> Iterator[Browser]:
    executable = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not executable:
        raise SystemExit("Install Chromium and put `chromium` on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


def first_views(urls: Iterable[str], **options: Any) -> list[Transfer]:
    with chromium() as browser:
        return [transfer(browser, url, **options) for url in urls]


def transfer(browser: Browser, url: str, *, until: str = "body", **options: Any) -> Transfer:
    """A page at 390 px with nothing cached, once it shows `until`. `options` are a context's."""
    requests: list[Request] = []
    with browser.new_context(**PHONE, **options) as context:
        context.on("request", lambda request: requests.append(request))
        (page := context.new_page()).goto(url, wait_until="networkidle")
        page.locator(until).first.wait_for(timeout=120_000)
        sizes = [request.sizes() for request in requests]
    total = sum(each["responseHeadersSize"] + each["responseBodySize"] for each in sizes)
    return Transfer(total, len(requests))
