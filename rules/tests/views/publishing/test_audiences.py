import json

import pytest

from rules.access import OPERATOR, PUBLIC, Viewer
from rules.actions.packets.publishing import publish_packet
from rules.errors import InputError
from rules.models import Group, Packet, Picture, PictureUse, SearchRow, SearchScope
from rules.publishing.plans import Plan
from rules.queries.pictures import visible_picture
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK, CLUB, add_kites, member_of, publish
from rules.tests.routes.world import picture
from rules.tests.views.publishing.conftest import CHECK, CODE, newest, rule_on, words

VAULT = f"""
### Entry: Streamers

Streamers: New rule: Streamers are free. {picture("red")}

### Mod: Zeppelins

#### Entry: Airships

Airships: New rule: Zeppelins drift. {picture("blue")}

## Section: Ideas

### Entry: Sketch

Status: draft

Sketches: New rule: Unfinished business.
"""
READERS = f"/packets/{CODE}/readers/"


@pytest.fixture(autouse=True)
def private_texts(organiser):
    add_book(f"{BOOK}\n{picture('green')}", title="Rulebook", group="hill", private=True)
    add_kites(with_book=False)
    add_sheet(VAULT, slug="vault", group="hill", private=True)


def all_that_is_stored(version):
    scope = SearchScope.objects.get(version=version)
    terms = SearchRow.objects.filter(scope=scope).values_list("terms", flat=True)
    rules = version.rules.values_list("frozen__content", flat=True)
    return json.dumps([version.snapshot, *rules, *terms, scope.words]).lower()


def pictures_of(version):
    return set(PictureUse.objects.filter(version=version).values_list("picture", flat=True))


def test_a_members_version_holds_private_text_but_no_draft(organiser, client):
    organiser.plans(sheets=["club", "vault"], visibility="members")
    organiser.publishes()
    stored = all_that_is_stored(newest().version)
    assert "roll a die" in stored and "streamers are free" in stored and "unfinished" not in stored
    assert [visible_picture(PUBLIC, digest) for digest in pictures_of(newest().version)] == [
        None
    ] * 2
    url = f"/p/{CODE}/changes/"
    assert client.get(url).status_code == 404
    client.force_login(member_of("hill"))
    assert "Streamers are free" in words(client.get(url))
    with pytest.raises(InputError, match="is a draft"):
        publish(sheets=["vault"], on=["vault-sketch"], visibility="members")


def test_a_public_version_holds_only_what_an_editor_revealed(organiser, client):
    organiser.plans(sheets=["club", "vault"], labels={"vault-zeppelins": "Round 2"})
    page = words(organiser.client.get(CHECK))
    assert "What the public sees of Rulebook" in page and "Strong gusts" in page
    assert "two spans" in page and "Streamers" in page and "Airships" not in page
    assert "Tick its box" in words(organiser.publishes())
    organiser.publishes(reveal="vault")
    stored = all_that_is_stored(newest().version)
    assert "streamers are free" in stored
    assert not any(word in stored for word in ("zeppelin", "unfinished", "roll a die", "tangle"))
    seen = {
        use.picture_id
        for use in PictureUse.objects.all()
        if visible_picture(PUBLIC, use.picture_id)
    }
    assert seen == pictures_of(newest().version) and len(seen) == 1
    assert client.get("/games/demo/sheets/vault/").status_code == 404


def test_the_editor_is_told_what_only_the_private_book_can_show_to_be_wrong(organiser):
    add_sheet(CLUB.replace("“two spans”", "“nine leagues”"), group="hill")
    organiser.plans(sheets=["club"])
    assert "Strong gusts doesn't match your copy" in words(organiser.client.get(CHECK))
    organiser.publishes()
    assert "unmatched" not in all_that_is_stored(newest().version)


def test_a_publishers_other_groups_add_nothing_to_a_version():
    hill, beach = (Group.objects.get(slug=slug).pk for slug in ("hill", "beach"))
    add_sheet(CLUB, slug="theirs", group="beach", private=True)
    plan = Plan(game="demo", group="hill", title="Cup", sheets=["theirs"], reveal=["theirs"])
    for actor in (OPERATOR, Viewer(roles={hill: "editor", beach: "owner"})):
        with pytest.raises(InputError, match="no sheet “theirs”"):
            publish_packet(actor, plan)


def test_the_logo_goes_to_the_audience_but_a_private_books_picture_does_not(organiser):
    logo = Picture.objects.create(digest="a" * 64, width=1, height=1, data=b"")
    PictureUse.objects.create(picture=logo, uploader=organiser.user)
    printed = PictureUse.objects.exclude(edition=None).get().picture_id
    description = f"![Map](/pictures/{printed})"
    organiser.plans(logo=logo.get_absolute_url(), description=description, visibility="members")
    organiser.publishes()
    assert pictures_of(newest().version) == {logo.pk, printed}
    assert visible_picture(PUBLIC, logo.pk) is None
    assert "Pictures that won't be shown" in words(organiser.sends(visibility="unlisted"))
    organiser.publishes()
    assert (visible_picture(PUBLIC, logo.pk), visible_picture(PUBLIC, printed)) == (logo, None)


@pytest.mark.parametrize("shared", [False, True])
def test_opening_a_packet_exposes_nothing_that_was_for_members(organiser, client, shared):
    organiser.plans(sheets=["club", "vault"], visibility="members", venue="The crypt")
    organiser.publishes()
    rule_on(newest().changed_rules()[0].node.slug, "Moles may dig.")
    refusal = organiser.client.post(READERS, {"visibility": "public"})
    assert "No version has been made for the public" in words(refusal)
    organiser.plans(sheets=["club"], visibility="public", venue="The hill")
    assert "Rulings made for members" in words(organiser.client.get(CHECK))
    organiser.publishes(**{"share_rulings": "on"} if shared else {})

    assert ("moles" in all_that_is_stored(newest().version)) == shared
    assert [ruling.rule for ruling in newest().rulings] == shared * [
        newest().changed_rules()[0].node.key
    ]
    assert "no earlier version" in words(client.get(f"/p/{CODE}/v3/whats-new/"))
    assert words(client.get(f"/p/{CODE}/versions/")).count("Version ") == 1
    assert client.get(f"/p/{CODE}/v2/").status_code == 404
    assert "[-crypt-][+hill+]" in words(organiser.client.get(f"/p/{CODE}/v3/whats-new/"))


def test_a_ruling_made_while_a_packet_is_closed_stays_with_members(organiser, client):
    organiser.plans(sheets=["club"])
    organiser.publishes()
    organiser.client.post(READERS, {"visibility": "members"})
    assert client.get(f"/p/{CODE}/").status_code == 404
    rule_on(newest().changed_rules()[0].node.slug, "Moles may dig.")
    reply = organiser.client.post(READERS, {"visibility": "public"}, follow=True)
    assert "The public reads version 1" in words(reply)
    assert Packet.objects.get().plan["visibility"] == "public"
    assert "Moles" not in words(client.get(f"/p/{CODE}/"))
