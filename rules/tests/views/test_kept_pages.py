import gzip

import brotli
import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from rules.models import Packet
from rules.tests.kites import member_of, publish
from rules.views.packets import keeping

pytestmark = pytest.mark.both_databases


@pytest.fixture
def packet(kites):
    return publish(visibility="public").packet


def test_a_page_is_repeated_after_one_query_with_all_its_headers(
    client, packet, django_assert_num_queries
):
    for page in ("", "v1/", "rules/gusts/", "changes/", "search/?q=gust"):
        first = client.get(packet.get_absolute_url() + page)
        with django_assert_num_queries(1):
            again = client.get(packet.get_absolute_url() + page)
        assert (again.content, dict(again.headers)) == (first.content, dict(first.headers))
    assert "default-src 'self'" in again["Content-Security-Policy"]
    assert (again["X-Frame-Options"], again["X-Content-Type-Options"]) == ("DENY", "nosniff")
    assert again["Cache-Control"] == "no-cache"


def test_each_request_gets_the_encoding_and_the_part_that_it_asked_for(client, packet):
    url = packet.get_absolute_url()
    html = client.get(url).content
    for accepted, unpack in [
        ("gzip, br", brotli.decompress),
        ("br;q=0, gzip;q=0.5", gzip.decompress),
    ]:
        assert unpack(client.get(url, headers={"Accept-Encoding": accepted}).content) == html
    assertNotContains(client.get(url, headers={"HX-Request": "true"}), "<html")
    assertContains(client.get(url, headers={"Host": "hall.local"}), f"http://hall.local{url}")


def test_an_etag_holds_until_a_new_version_or_release(client, packet, monkeypatch):
    def status(page, etag):
        return client.get(page, headers={"If-None-Match": etag}).status_code

    url = packet.get_absolute_url()
    etag = client.get(url)["ETag"]
    assert status(url, etag) == 304
    assertNotContains(client.get(f"{url}v1/"), "the newest.")
    publish(packet.code, title="Summer Fly")
    assert status(url, etag) == 200
    assertContains(client.get(url), "Summer Fly")
    assertContains(client.get(f"{url}v1/"), "the newest.")

    etag = client.get(url)["ETag"]
    keeping._PAGES.clear()
    assert status(url, etag) == 304
    keeping._PAGES.clear()
    monkeypatch.setattr(keeping, "release", lambda: "the next")
    assert status(url, etag) == 200


def test_a_change_of_visibility_shows_at_once_and_members_pages_are_never_kept(client, packet):
    url, member = packet.get_absolute_url(), Client()
    member.force_login(member_of("hill"))
    etag = client.get(url)["ETag"]
    Packet.objects.update(visibility="unlisted")
    assert client.get(url)["X-Robots-Tag"] == "noindex"
    Packet.objects.update(visibility="members")
    private = member.get(url)
    assert (private.status_code, private["Cache-Control"]) == (200, "private, no-store")
    assert "ETag" not in private
    assert client.get(url, headers={"If-None-Match": etag}).status_code == 404


def test_a_page_made_as_a_packet_opens_is_not_served_once_it_closes(client, packet, monkeypatch):
    standing_of = keeping.standing_of

    def opened_just_after(code):
        standing = standing_of(code)
        Packet.objects.update(visibility="public")
        return standing

    Packet.objects.update(visibility="members")
    with monkeypatch.context() as patch:
        patch.setattr(keeping, "standing_of", opened_just_after)
        assert client.get(packet.get_absolute_url()).status_code == 200
    Packet.objects.update(visibility="members")
    assert client.get(packet.get_absolute_url()).status_code == 404
