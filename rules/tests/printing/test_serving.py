"""Who gets a PDF, how often it is made, and what happens when it can't be."""

import threading
from dataclasses import replace

import pytest
from django.db import connection
from pytest_django.asserts import assertContains, assertNotContains

from rules.importing.formats.sandbox import Limits
from rules.models import VersionFile
from rules.models.locks import trying_lock
from rules.publishing.printing import press
from rules.tests.builders import add_sheet
from rules.tests.kites import add_kites, member_of, publish
from rules.tests.reusing import reused
from rules.views.packets import printing


@pytest.fixture
@reused
def root():
    add_kites()
    return publish().get_absolute_url()


def test_a_pdf_is_made_once_and_then_served_with_an_etag(
    client, root, settings_made, django_assert_max_num_queries, monkeypatch
):
    monkeypatch.setattr(printing, "TYPESETTING", replace(printing.TYPESETTING, times=1))
    first = client.get(f"{root}packet.pdf")
    with django_assert_max_num_queries(4):
        again = client.get(f"{root.removesuffix('v1/')}packet.pdf")
    unchanged = client.get(f"{root}packet.pdf", headers={"If-None-Match": first["ETag"]})

    assert again.content == first.content and unchanged.status_code == 304
    assert settings_made == ["booklet"]
    assert first["Content-Disposition"] == 'inline; filename="spring-fly-v1-packet.pdf"'


def test_a_members_version_is_printed_for_members_alone(client, pdf):
    add_kites()
    url = f"{publish(visibility='members').get_absolute_url()}sign.pdf"
    client.force_login(member_of("hill"))
    assert "Spring Fly" in pdf(url) and "no-store" in client.get(url)["Cache-Control"]
    client.logout()
    assert client.get(url).status_code == 404


def test_with_no_public_address_each_host_gets_its_own_code_and_a_warning(
    client, root, pdf, settings, monkeypatch
):
    assertNotContains(client.get(f"{root}changes/"), "Before you print")
    settings.ERRATA_URL = ""
    monkeypatch.setattr(press, "MOST_STORED", 2)
    path = root.removesuffix("v1/")
    signs = {
        host: pdf(f"{root}sign.pdf", headers={"Host": host})
        for host in ("stray.lan", "hall.lan:8000", "localhost")
    }

    assert all(sign.shows_qr_code_of(f"http://{host}{path}") for host, sign in signs.items())
    assert "Other phones can't open this QR code" in signs["localhost"]
    assert "only on the site's own network" in signs["hall.lan:8000"]
    assert VersionFile.objects.filter(name__startswith="pdf-").count() == 2
    page = client.get(f"{root}changes/", headers={"Host": "localhost"})
    assertContains(page, "Before you print: the QR code would lead to http://localhost")


def test_a_live_ruleset_prints_what_its_reader_may_see_and_only_so_often(client, pdf, monkeypatch):
    add_kites()
    secret = "### Entry: Hush\n\nGusts (p.5RB): Add a paragraph: Whisper."
    add_sheet(secret, slug="vault", group="hill", private=True)
    monkeypatch.setattr(printing, "TYPESETTING", replace(printing.TYPESETTING, times=1))
    assertContains(client.get("/games/demo/changes/?sheets=club"), "/changes.pdf?sheets=club")
    url = "/games/demo/rules.pdf?sheets=club,vault"

    public = pdf(url)
    assert "four spans" in public and "Whisper" not in public and "vault" not in public
    assert public.shows_qr_code_of("https://rules.example.org/games/demo/?sheets=club")
    assert client.get(url).status_code == 429
    client.force_login(member_of("hill"))
    assert "Whisper" in pdf(url)


def test_an_unknown_paper_offers_the_known_ones(client, root):
    assertContains(client.get(f"{root}rules.pdf?paper=a9"), "?paper=letter", status_code=400)


def test_a_failure_to_typeset_is_explained_and_not_stored(client, root, monkeypatch, caplog):
    monkeypatch.setattr(press, "_LIMITS", Limits(seconds=0.001))
    assertContains(client.get(f"{root}rules.pdf"), "couldn't be made", status_code=500)
    assert not VersionFile.objects.filter(name__startswith="pdf-")
    assert "couldn't set a PDF (The rules in force)" in caplog.text
    assert "Spring Fly" not in caplog.text


def test_a_request_is_turned_away_while_every_typesetter_is_busy(client, root, monkeypatch):
    monkeypatch.setattr(press, "TYPESETTERS", 1)
    monkeypatch.setattr(press, "LONGEST_WAIT_S", 0.2)
    holding, done = threading.Event(), threading.Event()

    def occupy():
        with trying_lock("typesetter-0"):
            holding.set()
            done.wait(30)
        connection.close()

    other = threading.Thread(target=occupy)
    other.start()
    holding.wait(30)
    busy = client.get(f"{root}sign.pdf")
    done.set()
    other.join()

    assertContains(busy, "Try again", status_code=503)
    assert busy["Retry-After"] and client.get(f"{root}sign.pdf").status_code == 200
