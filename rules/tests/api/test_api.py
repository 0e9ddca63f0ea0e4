import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from rules.models import Group, Membership, User
from rules.tests.actions.samples import BOOK
from rules.tests.builders import add_book, add_sheet
from rules.tests.publishing.samples import BANDS, CLUB, RIVAL, add_game, publish

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def game(db):
    add_game()


@pytest.fixture
def get(client):
    def get(path, status=200):
        response = client.get(f"/api/v1/{path}")
        assert response.status_code == status, response.content
        assert response["Content-Type"].startswith("application/json")
        return response.json()

    return get


def slugs(items):
    return [item["slug"] for item in items]


def test_lists_are_counted_whole_and_paged(get):
    assert get("games/") == {"items": [{"slug": "demo", "title": "Demo"}], "count": 1}
    assert get("games/?offset=1") == {"items": [], "count": 1}
    assert get("games/demo/rules/?limit=1&offset=1") == {
        "items": [
            {"slug": "tacking", "title": "Tacking", "number": None, "book": "RB", "pages": []}
        ],
        "count": 5,
    }


def test_the_list_of_rules_gains_and_loses_what_the_ruleset_says(get):
    listed = get("games/demo/rules/?sheets=club&on=night")["items"]
    assert slugs(listed) == ["sailing", "tacking", "mooring", "drifting", "lanterns"]
    assert listed[-1]["book"] is None
    assert get("games/demo/rules/ramming/?sheets=club")["text"] == ""


def test_a_rule_has_its_text_at_each_layer(get):
    add_sheet("Drifting: Change “hexes” to “squares”.", slug="grid")
    rule = get("games/demo/rules/drifting/?sheets=grid")
    endings = [rule[layer].split("drifts ")[1] for layer in ("printed", "official", "text")]
    assert endings == ["two hexes.", "three hexes.", "three squares."]
    assert [change["sheet"] for change in rule["changes"]] == ["errata", "grid"]
    assert "notices" not in rule
    assert get("games/demo/rules/drifting/?off=errata")["changes"] == []


@pytest.mark.parametrize("slug", ["demo", "bookless"])
def test_a_change_reads_as_the_import_reported_it(get, tmp_path, slug):
    path, output = tmp_path / "club.md", StringIO()
    path.write_text(CLUB, encoding="utf-8")
    call_command("import_sheet", str(path), "--json", game=slug, group="club", stdout=output)
    for entry in json.loads(output.getvalue())["entries"]:
        (change,) = entry["changes"]
        rule = get(f"games/{slug}/rules/{change['rule']}/?sheets=club&on=night")
        whose = {"entry": entry["slug"], "sheet": "club", "entered_by": None}
        assert rule["changes"] == [change | whose]


def test_unknown_names_are_left_out_with_notices(get):
    for route in ("rules/?", "rules/tacking/?", "search/?q=boat&"):
        reply = get(f"games/demo/{route}sheets=nope,%00&sheets=rival&on=%ff&edition=::")
        assert len(reply["notices"]) == 3
    assert "Gain" in get("games/demo/rules/tacking/?sheets=nope&sheets=rival")["text"]


def test_a_rule_outside_the_ruleset_is_unknown_text_if_cited_and_else_absent(get):
    add_sheet(RIVAL, game="bookless")
    rule = get("games/bookless/rules/tacking/")
    assert [rule[key] for key in ("printed", "official", "text", "changes")] == [None] * 3 + [[]]
    assert "isn't in this ruleset" in get("games/demo/rules/mooring/", 404)["detail"]
    add_book(BOOK.partition("## Ramming")[0], edition="2025")
    get("games/demo/rules/ramming/", 404)
    assert get("games/demo/rules/ramming/?edition=RB:2024")["text"] == "Both boats take damage."


def test_a_cited_rules_slug_answers_with_the_printed_rule_that_it_became(get):
    cited = add_sheet("Rule 4.2 (p.3RB): Delete the last sentence.", game="later")
    add_book("# 4.1 Rowing\n\nRow.\n\n# 4.2 Bailing\n\nBail. Rest.", game="later")
    rule = get(f"games/later/rules/{cited.entries[0].changes[0].rule}/?sheets=club")
    assert (rule["title"], rule["number"], rule["text"]) == ("Bailing", "4.2", "Bail.")


def test_search_finds_the_text_in_force(get):
    hit = {"slug": "mooring", "title": "Mooring", "snippet": "Tie up at any bollard."}
    assert get("games/demo/search/?q=bollard&sheets=club") == {"items": [hit], "count": 1}
    assert get("games/demo/search/?q=bolard&sheets=club")["corrected"] == "bollard"
    for query in ("q=bollard", "", "q=%00%22*(", "q=" + "zq" * 3000):
        assert get(f"games/demo/search/?{query}") == {"items": [], "count": 0}
    boats = get("games/demo/search/?q=boat")
    assert get("games/demo/search/?q=boat&offset=1&limit=2")["items"] == boats["items"][1:3]


def test_a_packet_gives_the_rules_that_it_changes_as_they_were(get):
    code = publish(sheets=["club"], scoring=BANDS).packet.code
    changed = ["tacking", "mooring", "drifting", "combat"]
    rules = [get(f"games/demo/rules/{slug}/?sheets=club") for slug in changed]
    add_sheet(CLUB.replace("bollard", "buoy"), group="club")
    publish(sheets=["club"], code=code)
    first = {"code": code, "version": 1, "title": "Open", "rules": rules, "scoring": BANDS}
    reply = get(f"packets/{code.lower()}/v1/")
    assert reply.pop("event")["game"] == "demo"
    assert reply == first | {"mods": []}
    newest = get(f"packets/{code}/")
    assert (newest["version"], newest["scoring"]) == (2, None)
    assert newest["rules"][1]["text"] == "Tie up at any buoy."
    assert "no scoring" in get(f"packets/{code}/score/?a=1&b=2", 404)["detail"]
    assert get(f"packets/{code}/v1/score/?a=1&b=2")["b"] == {"points": 6, "margin": 1}


def test_the_score_route_takes_every_way_to_end_a_game(get):
    route = f"packets/{publish(scoring=BANDS).packet.code}/score/"
    assert get(f"{route}?a=95&b=30") == {
        "a": {"points": 9, "margin": 65},
        "b": {"points": 2, "margin": 0},
    }
    assert get(f"{route}?bye=a") == {"a": {"points": 8, "margin": 40}, "b": None}
    assert get(f"{route}?conceded=a")["b"] == {"points": 8, "margin": 40}
    assert get(f"{route}?b=50&wiped_out=b&a_extra=20&b_extra=5")["a"]["margin"] == 85


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("games/nope/rules/", 404, "no game “nope”"),
        ("games/demo/rules/nope/", 404, "no rule “nope”"),
        ("games/de%00mo/rules/", 404, "NUL"),
        ("games/demo/rules/%ff%0a/", 404, "no rule"),
        ("games/?limit=1001", 400, "“limit”"),
        ("games/?limit=%00", 400, "“limit”"),
        ("games/demo/rules/?offset=-1", 400, "“offset”"),
        (f"games/?offset={10**30}", 400, "“offset”"),
        ("games/demo/search/?q=a&limit=x", 400, "“limit”"),
        pytest.param("games/?" + "a=1&" * 10_001, 400, "too many", id="many-parameters"),
        ("packets/NOPE/", 404, "“NOPE”"),
        ("packets/CODE/v2/", 404, "no such version"),
        (f"packets/CODE/v{10**30}/", 404, "no such version"),
        ("packets/CODE/score/?a=1", 400, "both players' scores"),
        ("packets/CODE/score/?a=1&b=nan", 400, "“b”"),
        ("packets/CODE/score/?wiped_out=c", 400, "“wiped_out”"),
        ("packets/CODE/score/?bye=a&conceded=b", 400, "A bye"),
        ("nothing/here", 404, "no such route"),
    ],
)
def test_a_bad_request_is_told_why_in_json(get, path, status, cause):
    if "CODE" in path:
        path = path.replace("CODE", publish(scoring=BANDS).packet.code)
    assert cause in get(path, status)["detail"]


def test_it_only_reads():
    client = Client(enforce_csrf_checks=True)
    assert client.head("/api/v1/games/demo/rules/").status_code == 200
    assert client.options("/api/v1/games/").status_code == 204
    refused = client.post("/api/v1/games/")
    assert (refused.status_code, refused["Allow"]) == (405, "GET, HEAD, OPTIONS")
    assert client.get("/api/v1/games?limit=1")["Location"] == "/api/v1/games/?limit=1"


def test_private_text_is_for_members_and_never_shared_or_cached(client, get):
    route = "games/demo/rules/tacking/?sheets=secret"
    unknown = get(route)
    add_sheet(RIVAL, slug="secret", group="club", private=True)
    assert get(route) == unknown
    assert client.get(f"/api/v1/{route}")["Access-Control-Allow-Origin"] == "*"
    user = User.objects.create(username="member")
    Membership.objects.create(user=user, group=Group.objects.get(slug="club"), role="member")
    client.force_login(user)
    response = client.get(f"/api/v1/{route}")
    assert "Gain one speed." in response.json()["text"]
    assert response["Cache-Control"] == "private, no-store"
    assert "Access-Control-Allow-Origin" not in response


def test_a_warm_request_makes_few_queries(get, django_assert_max_num_queries):
    code = publish(sheets=["club"], scoring=BANDS).packet.code
    for route, most in {
        "games/": 2,
        "games/demo/rules/?sheets=club": 1,
        "games/demo/rules/tacking/?sheets=club": 1,
        "games/demo/search/?q=boat&sheets=club": 3,
        f"packets/{code}/": 1,
        f"packets/{code}/score/?bye=a": 1,
    }.items():
        with django_assert_max_num_queries(15):
            get(route)
        with django_assert_max_num_queries(most):
            get(route)


def test_the_schema_and_its_page_document_every_route(client, get):
    paths = get("openapi.json")["paths"]
    parameters = paths["/api/v1/games/{game}/search/"]["get"]["parameters"]
    names = {"game", "q", "limit", "offset", "sheets", "on", "off", "edition"}
    assert {each["name"] for each in parameters} == names
    page = client.get("/api/v1/docs", follow=True).text
    assert len(paths) == 8
    assert all(f"GET {path}" in page for path in paths)
    assert "wiped_out" in page and "rule_title" in page
