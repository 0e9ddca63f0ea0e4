"""The README and the docs lead only to pages, headings and files that exist."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown import markdown

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
SOURCE_PATH = re.compile(r"<code>((?:rules|errata_site|static|deploy|fixtures)/[\w./*-]+)</code>")

every_page = pytest.mark.parametrize("page", [README, *DOCS], ids=lambda page: page.name)


@cache
def html(page):
    return markdown(page.read_text(encoding="utf-8"), extensions=["fenced_code", "tables", "toc"])


def anchors(page):
    return re.findall(r'<h\d id="([^"]+)"', html(page))


def local_links(page):
    """Each link or picture in the repository, as its file and its anchor."""
    addresses = re.findall(r'<(?:a|img) [^>]*?(?:href|src)="([^"]+)"', html(page))
    return [
        ((page.parent / url.path).resolve() if url.path else page, url.fragment)
        for url in map(urlsplit, addresses)
        if not url.scheme
    ]


@every_page
def test_links_lead_to_files_and_headings_that_exist(page):
    broken = [
        (file, anchor)
        for file, anchor in local_links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@every_page
def test_the_source_paths_that_are_named_exist(page):
    paths = SOURCE_PATH.findall(html(page))
    assert [path for path in paths if not any(ROOT.glob(path))] == []


def test_the_readme_leads_to_every_page_and_screenshot():
    linked = {file for file, _anchor in local_links(README)}
    assert {*DOCS, *(ROOT / "docs/screenshots").iterdir()} - linked == set()
