import pytest

from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import CLUB, add_kites, publish
from rules.tests.views.pages import GAME, HTMX, game_pages, links, soup, words

pytestmark = pytest.mark.django_db

COLLISIONS = f"{GAME}rules/collisions/"


def test_the_four_views_of_a_rule(client, kites):
    def view(name):
        return client.get(f"{GAME}rules/gusts/?sheets=club&view={name}")

    assert "A gust lifts a kite four spans." in words(view(""))
    for compared in (view("changes"), view("side")):
        assert (words(compared, "del"), words(compared, "ins")) == ("two", "four")
    assert "two spans" in words(view("printed"))
    assert "four" not in words(view("printed"))


def test_a_mark_says_who_why_and_what_it_was_and_has_a_switch(client, kites):
    reply = client.get(f"{COLLISIONS}?sheets=club")
    assert "House · Hill" in words(reply, "summary")
    assert "Duels ended too soon." in words(reply, "details")
    assert "Both kites fall." in words(reply, "details")
    assert soup(reply).select_one("details [role=switch]")["aria-checked"] == "true"


def test_a_cited_rule_says_which_page_to_open_and_has_no_other_views(client):
    add_kites(with_book=False)
    shown = words(client.get(f"{COLLISIONS}?sheets=club"))
    assert "Rulebook p. 9" in shown
    assert "Replace the first paragraph with" in shown
    assert "Side by side" not in shown


def test_a_clash_shows_both_changes(client, either_kites):
    shown = words(client.get(f"{COLLISIONS}?sheets=club,rivals"))
    assert all(each in shown for each in ("Clash", "bounce apart", "lower kite plummets"))


def test_a_deleted_rule_and_its_sub_rules_say_so(client, kites):
    add_sheet("Duels (RB): Delete the rule.", slug="peace")
    for slug in ("duels", "tangles"):
        assert "removed" in words(client.get(f"{GAME}rules/{slug}/?sheets=peace"))


def test_long_sub_rules_are_linked_and_short_ones_inline(client):
    add_book(f"# Short\n\n## Brief\n\nQuick.\n\n# Long\n\n## Wordy\n\n{'Slow going. ' * 2000}")
    assert "Quick." in words(client.get(f"{GAME}rules/short/"))
    reply = client.get(f"{GAME}rules/long/")
    assert "Slow going" not in words(reply)
    assert f"{GAME}rules/wordy/" in links(reply)


def test_every_link_keeps_the_ruleset_in_canonical_form(client, either_kites):
    for url in game_pages("off=strong-gusts,longer-run,sparks&on=soft-collisions&sheets=club"):
        own = [link for link in links(client.get(url)) if link.startswith(GAME)]
        assert own
        assert [
            each for each in own if "?sheets=club&off=longer-run,strong-gusts" not in each
        ] == []


def test_no_link_is_broken(client, either_kites):
    replies = [client.get(url) for url in game_pages("sheets=club")]
    targets = {link for reply in replies for link in links(reply) if link.startswith("/")}
    assert [url for url in targets if client.get(url, follow=True).status_code != 200] == []


def test_a_mention_of_a_rule_is_a_link(client, kites):
    link = soup(client.get(f"{GAME}rules/gusts/?sheets=club")).find("a", string="Collisions")
    assert link["href"] == f"{COLLISIONS}?sheets=club"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("turn=on:club&view=side", "?sheets=club&view=side"),
        ("turn=on:night-flying", "?sheets=club&on=night-flying"),
        ("sheets=club&on=night-flying&turn=off:club", ""),
        ("sheets=club,rivals&turn=up:rivals", "?sheets=rivals,club"),
        ("turn=off:errata", "?off=errata"),
        ("sheets=club&turn=off:", "?sheets=club"),
        ("sheets=club&turn=sideways", "?sheets=club"),
    ],
)
def test_a_switch_leads_to_the_same_url_with_or_without_htmx(client, kites, query, expected):
    assert client.get(f"{COLLISIONS}?{query}")["Location"] == COLLISIONS + expected
    fragment = client.get(f"{COLLISIONS}?{query}", headers=HTMX)
    assert fragment["HX-Push-Url"] == COLLISIONS + expected
    assert words(fragment) == words(client.get(COLLISIONS + expected))


def test_going_back_gets_a_whole_page(client, kites):
    fragment = client.get(COLLISIONS, headers=HTMX)
    assert soup(fragment).html is None
    assert "HX-Request" in fragment["Vary"]
    assert soup(client.get(COLLISIONS, headers=HTMX | {"HX-History-Restore-Request": "true"})).html


def test_coming_back_offers_the_last_ruleset_without_applying_it(client, kites):
    client.get(f"{COLLISIONS}?sheets=club")
    assert f"{GAME}?sheets=club" in links(client.get(GAME))
    assert "plummets" not in words(client.get(COLLISIONS))
    client.get(f"{GAME}?sheets=club&turn=off:club")
    assert f"{GAME}?sheets=club" not in links(client.get(GAME))


def test_the_changes_list_is_in_page_order(client, either_kites):
    reply = client.get(f"{GAME}changes/?sheets=club&on=night-flying")
    names = [link.get_text() for link in soup(reply).select("main h3 a")]
    assert names == ["Launching", "Gusts", "Collisions", "Darkness"]


@pytest.mark.parametrize("path", ["sheets/club/", "entries/soft-collisions/"])
def test_a_document_shows_its_reasons_questions_and_examples(client, either_kites, path):
    shown = words(client.get(GAME + path))
    for said in (
        "plummets",
        "ended too soon",
        "Toss a coin.",
        "Red and Blue fall.",
        "Red stays up.",
    ):
        assert said in shown


def test_the_next_reply_shows_a_write(client, either_kites):
    urls = [
        f"{GAME}{path}?sheets=club" for path in ("rules/collisions/", "changes/", "sheets/club/")
    ]
    assert all("plummets" in words(client.get(url)) for url in urls)
    add_sheet(CLUB.replace("plummets", "spirals"))
    assert all("spirals" in words(client.get(url)) for url in urls)


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("sheets=nobody", "nobody"),
        ("on=nothing", "nothing"),
        ("edition=RB:1999", "1999"),
        ("edition=ZZ", "ZZ"),
        ("sheets=club&on=strong-gusts", "withdrawn"),
    ],
)
def test_a_link_that_asks_for_too_much_opens_with_a_notice(client, kites, query, named):
    status = "### Entry: Strong gusts\n\nStatus: withdrawn\n"
    add_sheet(CLUB.replace("### Entry: Strong gusts\n", status))
    assert named in words(client.get(f"{GAME}rules/launching/?{query}"), "[role=status]")


def test_page_diff_api_and_packet_agree_on_overlapping_changes(client, kites):
    add_sheet("Launching (RB): Change “five paces” to “six paces”.", slug="north")
    add_sheet("Launching (RB): Change “five paces” to “ten paces”.", slug="south")
    add_sheet("Launching (RB): Replace the last sentence with:\n\nThen wave.", slug="east")
    version = publish(sheets=["north", "south", "east"], confirm_clashes=True)
    path = "rules/launching/?sheets=north,south,east"
    expected = ["Run ten paces.", "Let out the line. Then wave."]
    assert client.get(f"/api/v1{GAME}{path}").json()["text"] == "\n\n".join(expected)
    frozen = client.get(f"/api/v1/packets/{version.packet.code}/").json()["rules"]
    assert [rule["text"] for rule in frozen] == ["\n\n".join(expected)]
    for root in (GAME, version.get_absolute_url()):
        for view in ("", "changes"):
            page = soup(client.get(f"{root}{path}&view={view}"))
            for struck in page.select("del"):
                struck.decompose()
            assert all(each in " ".join(page.get_text().split()) for each in expected)
