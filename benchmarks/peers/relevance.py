"""How often each site's first result is the rule that was wanted."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from urllib.parse import quote, unquote

from playwright.sync_api import Page

from benchmarks.browser import chromium
from benchmarks.changes import search_path
from benchmarks.peers.building import Built
from benchmarks.peers.queries import Query, make_queries
from benchmarks.report import Figure

QUERIES = 100

_OUR_HIT = re.compile(r'<ol class="hits">\s*<li><a href="[^"]*/rules/([^/"]+)/')
_WIKI_HIT = re.compile(r'<small class="muted">([^<]+)</small>')


def right_rule_first(built: Built, random: Random) -> Iterator[Figure]:
    queries = make_queries(built.rules, QUERIES, random)
    articles = {path: slug for slug, path in built.wiki.paths.items()}
    with built.ours.serving() as site:
        ours = [_first(_OUR_HIT, site.text(search_path(query.text))) for query in queries]
    with built.wiki.serving() as site:
        pages = (site.text(f"/_search/?q={quote(query.text)}") for query in queries)
        wiki = [articles.get(_first(_WIKI_HIT, page), "") for page in pages]
    with built.mkdocs.serving() as site, chromium() as browser:
        (page := browser.new_page()).goto(site.origin)
        docs = [_first_in_mkdocs(page, query.text) for query in queries]
    peers = [_score("django-wiki", queries, wiki), _score("MkDocs", queries, docs)]
    yield from peers
    yield _score("ours", queries, ours, max(95, *(peer.value + 1 for peer in peers)))
    for query, found in zip(queries, ours, strict=True):
        if found not in query.right:
            print(f"  “{query.text}” found {found or 'nothing'}, not {min(query.right)}")


def _first(hit: re.Pattern[str], html: str) -> str:
    return unquote(found[1]) if (found := hit.search(html)) else ""


def _first_in_mkdocs(page: Page, text: str) -> str:
    """Its first heading. The chapter that it names above every heading isn't held against it."""
    box, status = page.locator(".md-search__input"), page.locator(".md-search-result__meta")
    for typed, answer in (("", "Type to start"), (text, "matching")):
        box.fill(typed)
        box.press("End")
        status.filter(has_text=answer).wait_for(state="attached", timeout=120_000)
    links = page.locator(".md-search-result__item").first.locator("a[href*='#']")
    return unquote(links.first.get_attribute("href") or "").split("#")[-1] if links.count() else ""


def _score(
    name: str, queries: Sequence[Query], found: Sequence[str], target: float | None = None
) -> Figure:
    asked = Counter(query.kind for query in queries)
    right = Counter(q.kind for q, slug in zip(queries, found, strict=True) if slug in q.right)
    detail = ", ".join(f"{kind} {right[kind]}/{count}" for kind, count in asked.items())
    share = 100 * right.total() / len(queries)
    return Figure(f"Right rule first, {name}", share, "%", None, detail, target)
