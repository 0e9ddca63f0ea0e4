from datetime import timedelta

import pytest

from rules.actions.allowances import Allowance
from rules.tests.builders import add_sheet
from rules.tests.kites import RIVALS, member_of, publish
from rules.tests.views.comparing.editions import add_editions
from rules.tests.views.pages import GAME, links, soup, words
from rules.views.packets import guessing

COMPARE = GAME + "compare/"


def rule(reply, name):
    return next(each for each in soup(reply).select(".change") if name in each.h3.get_text())


def changers(reply, name):
    return [" ".join(each.get_text().split()) for each in rule(reply, name).select(".changers dd")]


def test_two_clubs_are_compared_with_who_changed_each_side(
    either_kites, client, django_assert_max_num_queries
):
    with django_assert_max_num_queries(26):
        page = client.get(COMPARE, {"a": "sheets=club&on=night-flying", "b": "sheets=rivals"})
    assert changers(page, "Collisions") == [
        "House · Hill Soft collisions",
        "House · Beach Bouncing",
    ]
    assert changers(page, "Gusts") == ["House · Hill Strong gusts", "As printed"]
    assert changers(page, "Darkness") == ["Mod · Night flying Darkness", "No such rule"]
    assert "plummets" in words(page, "del")
    assert "bounce" in words(page, "ins")
    assert "Duels ended too soon" not in words(page)
    swapped = client.get(soup(page).find("a", string="Swap sides")["href"])
    assert "plummets" in words(swapped, "ins")


def test_two_packets_differ_in_scoring_too(kites, client, django_assert_max_num_queries):
    spring = publish(scoring={"win": 3, "draw": 1, "loss": 0})
    summer = publish(title="Summer", sheets=["rivals"], scoring={"win": 4, "draw": 1, "loss": 0})
    sides = {"a": f"p/{spring.packet.code}/v1", "b": f"p/{summer.packet.code}"}
    publish(spring.packet.code, sheets=["rivals"], scoring={"win": 4, "draw": 1, "loss": 0})
    with django_assert_max_num_queries(16):
        page = client.get(COMPARE, sides)
    assert "Points for a win: 34." in words(page)
    assert "Points for a draw" not in words(page)
    assert "plummets" in words(page, "del")
    assert "just the same" in words(client.get(COMPARE, sides | {"a": f"p/{spring.packet.code}"}))
    assert "Scoring" not in words(client.get(COMPARE, sides | {"a": "official"}))


def test_editions_are_compared_by_identity_with_renumbering_folded(db, client):
    add_editions()
    page = client.get(COMPARE, {"a": "edition=RB:1", "b": "official"})
    assert "five" in rule(page, "Launching").select_one("ins").get_text()
    assert changers(page, "Ribbons") == ["No such rule", "As printed"]
    assert words(page, ".move") == "1.2–1.4 → 1.3–1.5"
    assert "Diving" not in words(page)


def test_whatever_is_typed_or_pasted_leads_to_a_link_of_its_own(kites, client):
    code = publish().packet.code
    for typed, name in {
        f" {code[:3]} {code[3:].lower()}": f"p/{code}",
        f"See https://example.org/p/{code}/v1/rules/gusts/": f"p/{code}/v1",
        f"https://example.org{GAME}rules/gusts/?view=side&sheets=club#x": "sheets%3Dclub",
        f"{GAME}sheets/rivals/": "sheets%3Drivals",
        f"https://example.org{GAME}": "official",
    }.items():
        reply = client.get(COMPARE, {"a": "official", "b": "sheets=club", "b_link": typed})
        assert reply["Location"].replace("%2F", "/") == f"{COMPARE}?a=official&b={name}"


@pytest.mark.parametrize(
    ("typed", "error"),
    [("<b>nonsense", "No packet has that code"), ("/games/chess/?sheets=x", "another game")],
)
def test_a_side_that_does_not_open_says_why_and_keeps_the_form(kites, client, typed, error):
    page = client.get(COMPARE, {"a": "sheets=club", "b_link": typed})
    assert error in words(page, ".errors")
    assert soup(page).select_one("[name=b_link]")["value"] == typed
    assert soup(page).select_one("[name=a] [selected]")["value"] == "sheets=club"


def test_it_starts_from_the_changes_page_or_a_packet(kites, client):
    version = publish()
    starts = {
        f"{GAME}changes/?sheets=club&on=night-flying": "Hill rules (1 switch)",
        version.get_absolute_url(): "Spring Fly",
    }
    for start, title in starts.items():
        page = client.get(next(link for link in links(client.get(start)) if COMPARE in link))
        assert words(page, "[name=a] [selected]") == title


def test_each_side_is_only_what_the_viewer_may_see(kites, client):
    add_sheet(RIVALS.replace("Beach", "Cellar"), slug="vault", group="hill", private=True)
    closed = publish(title="Closed", sheets=["vault"], visibility="members").packet.code
    publish(title="Unlisted")
    publish(title="Listed", visibility="public")
    offered = words(client.get(COMPARE), "[name=b]")
    assert "Listed" in offered
    assert not any(title in offered for title in ("Cellar", "Closed", "Unlisted"))
    sheet, packet = {"a": "official", "b": "sheets=vault"}, {"a": "official", "b": f"p/{closed}"}
    page = client.get(COMPARE, sheet)
    assert "a sheet that isn't here" in words(page)
    assert "bounce" not in words(page)
    assert client.get(COMPARE, packet).status_code == 404
    client.force_login(member_of("hill"))
    assert all("bounce" in words(client.get(COMPARE, sides), "ins") for sides in (sheet, packet))


def test_typed_codes_count_against_the_limit_on_wrong_ones(kites, client, monkeypatch):
    monkeypatch.setattr(guessing, "WRONG_CODES", Allowance("wrong", 1, timedelta(hours=1)))
    code = publish().packet.code

    assert "No packet has that code" in client.get(COMPARE, {"a_link": "XXXXXXXXX"}).text

    assert "Too many wrong codes" in client.get(COMPARE, {"a_link": code}).text
    assert client.get(COMPARE, {"a": f"p/{code}", "b": "sheets=club"}).status_code == 200
