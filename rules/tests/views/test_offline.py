import re
from collections import Counter
from contextlib import nullcontext
from io import BytesIO

import brotli
import pytest
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from rules.models import Packet, Picture, VersionFile
from rules.tests.builders import add_sheet
from rules.tests.kites import add_kites, member_of
from rules.tests.offline_packets import add_event, publish_event
from rules.tests.people import add_actor
from rules.tests.routes.world import picture
from rules.views.offline.downloads import RULESET_FILES

pytestmark = pytest.mark.django_db

FILES = ["bundle.json", "packet.html"]


def test_the_check_gives_the_newest_number_and_a_stamp(client, django_assert_max_num_queries):
    first = add_event()
    url = f"{first.get_absolute_url()}offline.json"
    before = client.get(url).json()
    publish_event(first.packet.code, venue="The far field")
    with django_assert_max_num_queries(1):
        assert client.get(url).json() == before | {"newest": 2}
    newest = client.get(f"{first.packet.get_absolute_url()}offline.json").json()
    assert newest["number"] == 2 and newest["stamp"] != before["stamp"]


def test_closing_a_packet_makes_its_copies_the_members_own(client):
    url = add_event().get_absolute_url()
    Packet.objects.update(visibility="members")
    for name in ["offline.json", *FILES]:
        assert client.get(url + name).status_code == 404
    client.force_login(member_of("hill"))
    assert client.get(f"{url}offline.json").json()["audience"] == "members"
    for name in FILES:
        assert client.get(url + name)["Cache-Control"] == "private, no-store"


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_made_once_with_nothing_of_whoever_asked(
    client, name, django_assert_max_num_queries
):
    url = add_event().get_absolute_url() + name
    editor = member_of("hill")
    editor.memberships.update(role="editor")
    client.force_login(editor)
    with django_assert_max_num_queries(20):
        made = client.get(url)
    assertContains(made, "plummets")
    for personal in (editor.username, "csrf"):
        assertNotContains(made, personal)
    client.logout()
    with django_assert_max_num_queries(3):
        again = client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert brotli.decompress(again.content) == made.content


def test_a_phone_does_not_wait_on_the_server_while_another_has_the_bundle_made(client, monkeypatch):
    url = f"{add_event().get_absolute_url()}bundle.json"
    with monkeypatch.context() as patch:
        patch.setattr("rules.views.offline.downloads.trying_lock", lambda name: nullcontext(False))
        assert client.get(url).status_code == 202
    assert client.get(url).status_code == 200


def test_the_bundle_holds_each_page_that_the_event_page_links_to(client):
    home = publish_event(add_event().packet.code, venue="The far field").packet.get_absolute_url()
    linked = set(re.findall(rf'href="{home}(?:v2/)?([^"#?.]*)["#]', client.get(home).text))
    bundle = client.get(f"{home}bundle.json").json()
    held = {*bundle["pages"], *(f"rules/{slug}/" for slug in bundle["rules"])}
    # These change while a version stands, so with no signal they get the copy's apology.
    live = {"versions/", "discussion/", "feedback/"}
    assert "rules/gusts/" in linked and linked - held == live


def test_files_for_other_addresses_do_not_pile_up(client):
    url = f"{add_event().get_absolute_url()}packet.html"
    for port in range(8001, 8007):
        assertContains(client.get(url, headers={"Host": f"localhost:{port}"}), f":{port}/p/")
    assert VersionFile.objects.count() == 4


@pytest.mark.parametrize("with_book", [True, False])
def test_each_link_in_the_one_file_leads_somewhere(client, with_book):
    response = client.get(f"{add_event(with_book=with_book).get_absolute_url()}packet.html")
    assert response["Content-Disposition"] == 'attachment; filename="spring-fly-v1.html"'
    body = response.text.partition("<body")[2].partition("<script")[0]
    ids = Counter(re.findall(r'<\w[^<>]* id="([^"]+)"', body))
    assert [name for name, count in ids.items() if count > 1] == []
    links = set(re.findall(r'<\w[^<>]* (?:href|src|action)="([^"]*)"', body))
    inner = {link for link in links if not link.startswith(("data:", "http://testserver/"))}
    assert inner - {f"#{name}" for name in ids} == {"#search"}


def test_a_picture_that_is_much_repeated_is_in_the_file_once(client, monkeypatch):
    monkeypatch.setattr("rules.views.offline.embedding._MOST_REPEATED_BYTES", 0)
    response = client.get(f"{add_event().get_absolute_url()}packet.html")
    assert response.text.count('data-picture="0"') > 2
    assert len(re.findall("data:image/(?:png|webp)", response.text)) == 1


def test_a_live_ruleset_downloads_from_its_changes_page_within_an_allowance(client):
    add_kites()
    url = "/games/demo/rules.html?sheets=club"
    assertContains(client.get("/games/demo/changes/?sheets=club"), f'href="{url}"')
    response = client.get(url)
    assertContains(response, "Only the lower kite plummets.")
    assertContains(response, 'href="http://testserver/games/demo/?sheets=club"')
    assertNotContains(response, 'role="switch"')
    assertNotContains(client.get("/games/demo/rules.html"), "plummets")
    statuses = [client.get(url).status_code for _ in range(RULESET_FILES.times - 1)]
    assert statuses[-2:] == [200, 429]


def test_a_packet_is_installable_and_a_game_is_left_alone(client):
    home = add_event().packet.get_absolute_url()
    assertContains(client.get(f"{home}rules/gusts/"), f'href="{home}manifest.json"')
    manifest = client.get(f"{home}manifest.json").json()
    assert (manifest["name"], manifest["start_url"]) == ("Spring Fly", home)
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(client.get(icon["src"]).getvalue()))
        assert icon["sizes"] == f"{picture.width}x{picture.height}"
    assertNotContains(client.get("/games/demo/rules/gusts/"), "offline")


def test_a_pasted_private_picture_is_only_in_the_files_of_those_who_may_see_it(client):
    add_kites()
    private = f"Flags: New rule: Wave. {picture('red')}"
    add_sheet(private, slug="plans", group="rivals", private=True)
    pasted = f"![Their plan]({Picture.objects.get().get_absolute_url()})"
    spy = add_actor("spy", group="hill")
    add_sheet(f"Spying: New rule: Look. {pasted}", slug="signals", group="hill", actor=spy)
    live = "/games/demo/rules.html?sheets=signals"
    stored = f"{publish_event(description=pasted).get_absolute_url()}packet.html"

    def has_picture(url):
        response = client.get(url)
        assertContains(response, 'alt="Their plan"')
        return bool(re.search("data:image/(?:png|webp)", response.text))

    assert not has_picture(live)
    client.force_login(member_of("rivals"))
    assert has_picture(live)
    assert not has_picture(stored)
