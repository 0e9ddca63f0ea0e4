"""Every text that people can write holds a link, and a crawl looks at each place it turns up."""

import re

from rules.models import Book, Game, Group, PlaytestReport, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import publish
from rules.tests.moderation.things import add_comment, client_of
from rules.tests.people import add_user
from rules.tests.routes.test_leaks import crawl

AWAY = "https://away.example/"
ANCHOR = re.compile(r'<a\b[^>]*href="(?:https://away\.example/|mailto:)(\w+)[^>]*>')
BOOK = "## Flying (p. 2)\n\nMove three squares. See [this](@book).\n"
SHEET = """
Read [this](@intro).

## Section: Basics

Because of [this](@section).

### Entry: Soft flying

Flying (p.2RB): Add a paragraph: [See](@change), <@bare> or <a href="@html" rel="me">it</a>.

Why: Because of [this](@rationale).

Q: Is it far?

A: See [this](@answer).
"""
PLACES = {
    *("book", "intro", "section", "change", "bare", "rationale", "answer", "source", "publisher"),
    *("game", "group", "event", "contact", "organiser", "pairings", "comment"),
}


def test_every_link_that_people_write_is_nofollow_ugc(db):
    add_book(BOOK.replace("@", AWAY))
    add_sheet(SHEET.replace("@", AWAY), slug="club", group="hill", source=AWAY + "source")
    Book.objects.update(publisher_url=AWAY + "publisher")
    Game.objects.update(about=f"[About]({AWAY}game)")
    Group.objects.update(about=f"[About]({AWAY}group)")
    version = publish(
        description=f"[Come]({AWAY}event)",
        contact=f"{AWAY}contact or organiser@example.org",
        pairings=AWAY + "pairings",
    )
    sheet, owner = Sheet.objects.get(), add_user("owner", group="hill", role="owner")
    comment = add_comment(sheet, owner, f"[Look]({AWAY}comment)")
    PlaytestReport.objects.create(
        revision=sheet.entries.get().live_revision, games=1, verdict="unclear", notes=AWAY + "notes"
    )

    starts = [each.get_absolute_url() for each in (sheet, version, comment)]
    pages = crawl(NoPdfs(client_of(owner)), [*starts, "/games/demo/changes/?sheets=club"])
    anchors = [(url, found) for url, text in pages.items() for found in ANCHOR.finditer(text)]
    assert {found[1] for _, found in anchors} >= PLACES
    assert [(url, found[0]) for url, found in anchors if 'rel="nofollow ugc' not in found[0]] == []


class NoPdfs:
    """They are slow to set, and a link in one has no `rel`."""

    def __init__(self, client):
        self.client = client

    def get(self, url):
        return self.client.get("/" if ".pdf" in url else url)
