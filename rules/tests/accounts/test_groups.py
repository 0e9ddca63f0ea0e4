from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from rules import access
from rules.access import OPERATOR, PUBLIC, Viewer
from rules.actions.handover import hand_over_game
from rules.actions.people import members
from rules.actions.people.administration import appoint_owner
from rules.actions.people.groups import create_group, describe_group
from rules.actions.people.invitations import invite
from rules.errors import InputError
from rules.models import ErrataEntry, Game, Group, Sheet
from rules.queries.groups import writable_groups
from rules.tests.accounts.conftest import sign_up
from rules.tests.builders import add_sheet
from rules.tests.people import add_actor, add_user

SHEET = "### Entry: Lamps\n\nLamps: New rule: Kites carry lamps.\n"
DRAFT = "\n### Entry: Bells\n\nStatus: draft\n\nBells: New rule: Kites carry bells.\n"
DAY = timedelta(days=1)


def test_groups_of_any_name_get_links_of_their_own(owner):
    names = ["Club", " club ", "!!!", "将棋 部"]
    slugs = [create_group(Viewer.of(owner), name).slug for name in names]
    assert slugs == ["club-2", "club-3", "group", "将棋-部"]
    assert writable_groups(Viewer.of(owner)).count() == 5
    with pytest.raises(PermissionDenied):
        create_group(PUBLIC, "Nobody")


def test_only_members_see_who_is_in_a_group_and_its_private_sheets(client, owner, administrator):
    add_sheet(SHEET, slug="open", group="club")
    add_sheet(SHEET, slug="vault", group="club", private=True)
    client.force_login(administrator)
    for outsider in (Client(), client):
        page = outsider.get("/groups/club/")
        assertContains(page, "/sheets/open/")
        assert "vault" not in page.text and "olive" not in page.text
    client.force_login(add_user("max", group="club", role="member"))
    page = client.get("/groups/club/")
    assert "vault" in page.text and "olive" in page.text and "@example" not in page.text


def test_a_new_name_reaches_readers_at_once_and_stays_text(client, club):
    add_sheet(SHEET, group="club")
    assertContains(client.get("/games/demo/sheets/club/"), "/groups/club/")
    describe_group(OPERATOR, club, "<b>Gliders", "<script>x</script>")
    assertContains(client.get("/games/demo/sheets/club/"), "&lt;b&gt;Gliders")
    assertNotContains(client.get("/groups/club/"), "<script>x")


@pytest.mark.parametrize("mode", ["open", "invitation"])
def test_an_invitation_leads_through_sign_up_and_back(client, club, settings, mode):
    settings.ERRATA_SIGNUP = mode
    link = invite(OPERATOR, club, "editor", DAY).get_absolute_url()
    assertContains(client.get(link), f"/accounts/signup/?next={link}")
    assertContains(client.get(f"/accounts/signup/?next={link}"), f'value="{link}"')
    assertContains(sign_up(client, next=link), "Join the group")
    assert club.memberships.count() == 1
    client.post(link)
    assert club.memberships.get(user__username="Sam Lee").role == "editor"


@pytest.mark.parametrize("ending", ["expired", "revoked", "somebody removed"])
def test_an_ended_invitation_lets_nobody_in(client, owner, club, ending):
    invitation = invite(OPERATOR, club, "member", DAY)
    client.force_login(owner)
    if ending == "expired":
        club.invitations.update(expires_at=timezone.now())
    elif ending == "revoked":
        client.post(f"/groups/club/invite/{invitation.pk}/cancel/")
    else:
        members.remove_member(OPERATOR, add_user("max", group="club").memberships.get())
    client.force_login(add_user("late"))
    assertContains(client.post(invitation.get_absolute_url()), "a new one", status_code=404)
    assert club.memberships.count() == 1


@pytest.mark.parametrize(("host", "is_warned"), [("127.0.0.1:8000", True), ("laptop.local", False)])
def test_an_owner_is_warned_of_a_link_that_no_phone_can_open(client, owner, club, host, is_warned):
    invite(OPERATOR, club, "member", DAY)
    client.force_login(owner)
    page = client.get("/groups/club/invite/", headers={"Host": host})
    assertContains(page, f"http://{host}/join/")
    assert ("only on this computer" in page.text) == is_warned


def test_an_invitation_never_changes_a_role(client, owner, club):
    client.force_login(owner)
    client.post(invite(OPERATOR, club, "member", DAY).get_absolute_url())
    assert club.memberships.get().role == "owner"


def test_the_last_owner_stays_until_there_is_another(owner, club):
    actor, own = Viewer.of(owner), owner.memberships.get()
    for attempt in (
        lambda: members.leave_group(actor, club),
        lambda: members.change_role(actor, own, "editor"),
        lambda: members.remove_member(actor, own),
    ):
        with pytest.raises(InputError, match="only owner"):
            attempt()
    members.change_role(actor, add_user("max", group="club").memberships.get(), "owner")
    members.leave_group(actor, club)
    with pytest.raises(PermissionDenied):
        invite(actor, club, "editor", DAY)


def test_an_administrator_appoints_an_owner_only_where_there_is_none(owner, club, administrator):
    with pytest.raises(InputError, match="has an owner"):
        appoint_owner(Viewer.of(administrator), club, administrator)
    imported = Group.objects.create(slug="imported", name="Imported")
    appoint_owner(Viewer.of(administrator), imported, owner)
    assert access.may_manage(Viewer.of(owner), imported.pk)


def test_official_sheets_go_with_a_game_but_drafts_and_house_rules_stay(
    client, owner, club, administrator
):
    old = add_actor("printer", group="press")
    add_sheet(SHEET + DRAFT, slug="errata", group="press", official=True, source="https://a.test")
    add_sheet(SHEET, slug="extras", group="press")
    draft = ErrataEntry.objects.get(status="draft").get_absolute_url()
    hand_over_game(Viewer.of(administrator), Game.objects.get(), club)
    assert Game.objects.get().curator == club
    assert dict(Sheet.objects.values_list("slug", "group__slug")) == {
        "errata": "club",
        "extras": "press",
        "press-drafts-from-errata": "press",
    }
    client.force_login(owner)
    assert client.get(draft).status_code == 404
    client.force_login(old.user)
    assertContains(client.get(draft), "Kites carry bells")
