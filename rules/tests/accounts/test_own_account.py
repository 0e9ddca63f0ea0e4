from datetime import timedelta

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR, Viewer
from rules.actions.packets.publishing import publish_packet
from rules.actions.people.invitations import invite
from rules.models import EntryRevision, User
from rules.publishing.plans import read_plan
from rules.tests.accounts.conftest import PASSWORD, is_signed_in, sign_in
from rules.tests.builders import add_sheet
from rules.tests.people import add_user

SHEET = "### Entry: Lamps\n\nLamps: New rule: Kites carry lamps.\n"
PLAN = '{"game": "demo", "group": "club", "title": "Open day", "sheets": ["club"]}'


@pytest.fixture(autouse=True)
def signed_in_as_owner(client, owner):
    client.force_login(owner)


def add_sheet_by(author, **options):
    add_sheet(SHEET, group="club", **options)
    EntryRevision._base_manager.update(author=author)


def test_details_change_only_with_the_password(client):
    details = {"name": "Olive  B", "email": "New@example.org"}
    assertContains(client.post("/accounts/email/", details | {"password": "x"}), "Type it again")
    client.post("/accounts/email/", details | {"password": PASSWORD})
    logins = ["Olive B", "new@example.org", "olive@example.org"]
    assert [sign_in(Client(), login).status_code for login in logins] == [302, 302, 200]


def test_somebody_elses_details_are_refused(client):
    add_user("max")
    taken = {"name": "Max", "email": "max@example.org", "password": PASSWORD}
    page = client.post("/accounts/email/", taken)
    assert "already has this name" in page.text and "already has this e-mail" in page.text


def test_a_new_password_signs_out_other_devices(client, owner):
    other = Client()
    other.force_login(owner)
    new = {"oldpassword": PASSWORD, "password1": "a new phrase", "password2": "a new phrase"}
    assert client.post("/accounts/password/change/", new).url == "/you/"
    assert is_signed_in(client) and not is_signed_in(other)


def test_a_password_sent_after_a_sign_in_expired_is_not_kept():
    client = Client()
    client.post("/you/delete/", {"password": PASSWORD})
    assert "kites" not in str(dict(client.session))


def test_the_download_has_what_they_wrote_while_they_may_read_it(client, owner):
    add_sheet_by(owner, private=True)
    response = client.get("/you/data/")
    data = response.json()
    assert (data["format"], data["account"]["name"]) == (1, "olive")
    assert data["groups"][0]["role"] == "owner"
    assert "Kites carry lamps" in response.text and owner.password not in response.text
    owner.memberships.all().delete()
    data = client.get("/you/data/").json()
    assert (data["revisions"], data["revisions_withheld"]) == ([], 1)


def test_deleting_an_account_keeps_the_rules_and_packets(client, owner, club):
    add_sheet_by(owner)
    version = publish_packet(Viewer.of(owner), read_plan(PLAN))
    invite(OPERATOR, club, "editor", timedelta(days=1))
    assertContains(client.post("/you/delete/", {"password": PASSWORD}, follow=True), "signed-out")
    assert not User.objects.exists() and not club.invitations.exists()
    assert EntryRevision.objects.get().author is None
    assertContains(client.get("/games/demo/sheets/club/"), "Kites carry lamps")
    packet = client.get(version.get_absolute_url() + "changes/")
    assertContains(packet, "Kites carry lamps")
    assertNotContains(packet, "Sign in")


def test_the_last_owner_hands_over_before_deleting_their_account(client):
    other = add_user("max", group="club")
    assertContains(client.post("/you/delete/", {"password": PASSWORD}), "only owner")
    assert is_signed_in(client)
    client.post(f"/groups/club/members/{other.memberships.get().pk}/", {"role": "owner"})
    client.post("/you/delete/", {"password": PASSWORD})
    assert User.objects.get() == other
