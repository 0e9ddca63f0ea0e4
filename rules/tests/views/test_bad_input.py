import pytest

from rules.models import Book, Game, Group
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK, CLUB, publish
from rules.tests.views.pages import GAME, HTMX, game_pages, packet_pages, soup, words

pytestmark = pytest.mark.django_db

MANGLED = [
    "",
    "%00",
    "%ff%ed%a0%80",
    "%",
    ":,:,",
    "a%0d%0ab:%0a",
    "%22*(%27",
    "%25s{0}",
    "²",
    "9" * 5000,
]
PARAMETERS = ["sheets", "on", "off", "edition", "view", "q", "page", "at"]
TURNS = ["", "on:", "off:", "up:", "edition:", "edition:RB:"]


@pytest.mark.parametrize("value", MANGLED, ids=range(len(MANGLED)))
def test_a_mangled_link_gets_a_page(client, kites, value):
    query = "&".join(f"{name}={value}" for name in PARAMETERS)
    root = publish().get_absolute_url()
    for url in [*game_pages(query), f"{root}search/?{query}", f"{root}rules/gusts/?{query}"]:
        assert client.get(url).status_code == 200
    for turn in TURNS:
        url = f"{GAME}?q={value}&turn={turn}{value}"
        assert client.get(url, follow=True).status_code == 200
        assert client.get(url, headers=HTMX).status_code == 200
    for start in (
        "/games/",
        "/p/",
        f"{root}rules/",
        *(f"{GAME}{k}/" for k in ("rules", "sheets", "entries")),
    ):
        assert client.get(f"{start}x{value}/").status_code == 404


@pytest.mark.parametrize("cookie", ["%00", "sheets=%ff&edition=:", "a&" * 1500])
def test_a_mangled_cookie_is_ignored(client, kites, cookie):
    client.cookies["ruleset"] = cookie
    assert "Carry on" not in words(client.get(GAME))


def test_an_unknown_rule_offers_a_search(client, kites):
    reply = client.get(f"{GAME}rules/paper-tails/")
    assert reply.status_code == 404
    assert soup(reply).select_one("input[type=search]")["value"] == "paper tails"


@pytest.mark.parametrize("with_book", [True, False])
def test_html_in_any_text_or_title_stays_text(client, with_book):
    html = "<img src=x onerror=boom()><script>boom()</script>"
    escaped = html.replace("<", "&lt;").replace(">", "&gt;")
    markup = f"{html} {escaped} [go](javascript:boom())"
    if with_book:
        add_book(BOOK.replace("fall.", f"fall {markup}").replace("Tangles", f"Tangles {escaped}"))
    sheet = CLUB
    for said in ("Sundays.", "plummets.", "too soon.", "level?", "a coin.", "stays up.", "a time."):
        sheet = sheet.replace(said, f"{said} {markup}")
    for title in ("Section: Contact", "Entry: Strong gusts", "Mod: Fireworks", "Hill rules"):
        sheet = sheet.replace(title, f"{title} {html} {escaped}")
    add_sheet(sheet, group="hill")
    Game.objects.update(title=f'"></title>{html}', about=markup)
    Book.objects.update(title=html)
    Group.objects.update(name=html)
    version = publish(title=html, venue=html, contact=html, description=markup, visibility="public")
    query = f'sheets=club&on=night-flying,">{html}&at=">{html}'
    for url in ["/", *game_pages(query), *packet_pages(version), f'{GAME}search/?q=">{html}']:
        reply = client.get(url)
        assert reply.status_code == 200
        assert not soup(reply).select("[onerror], script:not([src]), [href^=javascript]"), url
