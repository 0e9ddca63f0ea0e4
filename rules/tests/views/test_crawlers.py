import re
from xml.etree import ElementTree

import pytest

from rules.actions.takedowns.deciding import take_down
from rules.models import Edition, ErrataEntry, Packet, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import RIVALS, add_kites, member_of, publish
from rules.tests.people import add_actor
from rules.views import crawlers

SITE = "https://rules.example.org"
RULE = "/games/demo/rules/gusts/"


@pytest.fixture(autouse=True)
def kites(db, settings):
    add_kites()
    settings.ERRATA_URL = SITE


def code_of_packet(visibility):
    code = publish().packet.code
    Packet.objects.filter(code=code).update(visibility=visibility)
    return code


def paths_in(client, path):
    places = ElementTree.fromstring(client.get(path).content).findall(".//{*}loc")
    assert all(place.text.startswith(f"{SITE}/") for place in places)
    return [place.text.removeprefix(SITE) for place in places]


def listed(client):
    return [path for part in paths_in(client, "/sitemap.xml") for path in paths_in(client, part)]


def is_allowed(client, url):
    """As RFC 9309 reads the file. Python's own parser knows no wildcards."""
    rules = re.findall(r"^Disallow: (.+)", client.get("/robots.txt").text, re.M)
    patterns = (re.escape(rule).replace(r"\*", ".*").replace(r"\$", "$") for rule in rules)
    return not any(re.match(pattern, url) for pattern in patterns)


def test_each_listed_page_opens_and_may_be_indexed(client):
    add_book("# 凧の糸\n\nCut.\n\n# Search\n\nLook up.", code="JP")
    code = code_of_packet("public")
    publish(code, title="Again")
    paths = listed(client)
    assert len(paths) == len(set(paths))
    assert {RULE, "/games/demo/", "/games/demo/sheets/club/", f"/p/{code}/"} <= set(paths)
    assert "/games/demo/rules/%E5%87%A7%E3%81%AE%E7%B3%B8/" in paths
    for path in paths:
        response = client.get(path)
        assert (response.status_code, response.get("X-Robots-Tag")) == (200, None), path
        assert is_allowed(client, path)


def test_nothing_private_or_unlisted_is_listed_even_for_a_member(client):
    public = listed(client)
    add_book("# Secret knots\n\nTie them.", code="SK", group="hill", private=True)
    add_sheet(RIVALS, slug="vault", group="hill", private=True)
    code_of_packet("unlisted"), code_of_packet("members")
    ErrataEntry.objects.filter(slug="strong-gusts").update(status="draft")
    client.force_login(member_of("hill"))
    assert listed(client) == [path for path in public if "strong-gusts" not in path]


def test_what_is_taken_down_leaves_the_sitemap(client):
    code_of_packet("public")
    administrator = add_actor("root", is_superuser=True)
    for thing in (Packet.objects.get(), Edition.objects.get(), *Sheet.objects.all()):
        take_down(administrator, thing, "Copied without leave.")
    assert listed(client) == ["/games/demo/"]


def test_a_long_list_comes_in_parts_of_one_query_each(
    client, monkeypatch, django_assert_num_queries
):
    whole = listed(client)
    monkeypatch.setattr(crawlers, "URLS_IN_A_SITEMAP", 4)
    assert listed(client) == whole
    with django_assert_num_queries(1):
        assert len(paths_in(client, "/sitemap-rule-1.xml")) == 4
    for missing in ("rule-3", "rule-999999999", "thread-1"):
        assert client.get(f"/sitemap-{missing}.xml").status_code == 404


def test_robots_are_shown_the_sitemap_and_kept_from_the_endless_pages(client):
    assert f"\nSitemap: {SITE}/sitemap.xml\n" in client.get("/robots.txt").text
    endless = [f"{RULE}?sheets=club&off=sparks", f"{RULE}?view=side", "/games/demo/search/?q=a"]
    for url in [*endless, "/games/demo/rules.pdf", "/p/X/v1/packet.html", "/accounts/login/"]:
        assert not is_allowed(client, url), url


def test_a_variation_names_the_plain_page_and_leads_no_further(client):
    response = client.get(f"{RULE}?sheets=club&view=side")
    assert response["Link"] == f'<{SITE}{RULE}>; rel="canonical"'
    assert response["X-Robots-Tag"] == "nofollow"


def test_other_pages_are_not_indexed(client):
    unlisted, public = code_of_packet("unlisted"), code_of_packet("public")
    pages = ("", "rules/gusts/?view=side", "versions/", "discussion/")
    urls = [f"/p/{unlisted}/{page}" for page in pages]
    urls += [f"/api/v1/packets/{unlisted}/", f"/p/{public}/v1/", "/games/demo/search/?q=kite"]
    # The second time, a packet's page is a kept one.
    for url in [*urls, *urls, "/accounts/login/"]:
        response = client.get(url)
        assert "noindex" in response["X-Robots-Tag"] and "Link" not in response, url
