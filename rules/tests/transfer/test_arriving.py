"""A game arrives on a site that has games, groups, packets and takedowns of its own."""

import json

import pytest
from django.core.management import CommandError

from rules.access import OPERATOR
from rules.actions.takedowns.deciding import take_down
from rules.models import Edition, ErrataEntry, Game, Group, Packet, Picture, PictureUse, Sheet
from rules.tests.builders import add_book
from rules.tests.people import add_user
from rules.tests.routes.world import picture
from rules.tests.transfer import world


def test_a_game_that_is_here_is_left_alone_if_identical_and_otherwise_refused(document, bring):
    assert [bring(document)["imported"], bring(document)["imported"]] == [True, False]
    document["game"]["title"] = "Other kites"
    with pytest.raises(CommandError, match=r"already has a game “kites”.* --game"):
        bring(document)


def test_a_second_copy_shares_idle_groups_and_gets_a_new_code(origin, document, bring, client):
    bring(document)
    report = bring(document, "--game", "gliders")
    code = report["codes"][origin.code]
    assert f"has the code {origin.code}, so the file's is {code}" in report["warnings"][0]
    assert Group.objects.count() == len(document["groups"])
    games = [client.get(f"/api/v1/packets/{each}/").json() for each in (origin.code, code)]
    assert [each["event"]["game"] for each in games] == ["kites", "gliders"]


def test_strangers_get_a_groups_work_only_when_the_operator_says(origin, document, bring, client):
    add_user("stranger", group="hill")
    add_user("friend", group="press")
    Group.objects.create(slug="beach", name="Another beach")
    report = bring(document, "--group", "press=press")
    assert report["groups"] == {"press": "press", "hill": "hill-2", "beach": "beach-2"}
    assert "another group “hill”, so the file's is “hill-2”" in report["warnings"][0]
    assert not Sheet.objects.filter(group__slug__in=["hill", "beach"]).exists()
    assert Game.objects.get().curator.memberships.exists()
    assert client.get(f"/api/v1/packets/{origin.code}/").json()["event"]["group"] == "hill-2"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--game", "No Slug"], "can't be a slug"),
        (["--group", "hil=x"], "no group “hil”. Its groups: press, hill"),
        (["--group", "hill="], "can't be a slug"),
    ],
)
def test_a_bad_option_is_refused(options, words, document, bring):
    with pytest.raises(CommandError, match=words):
        bring(document, *options)
    assert not Group.objects.exists()


@pytest.mark.parametrize("model", [Edition, Sheet, Packet, Picture])
def test_what_is_down_here_does_not_come_back_under_another_slug(model, document, bring):
    bring(document)
    take_down(OPERATOR, model.objects.earliest("pk"), "Asked to.")
    with pytest.raises(CommandError, match="Asked to"):
        bring(document, "--game", "gliders")
    assert Game.objects.count() == 1


def test_a_text_that_is_down_under_another_name_is_refused_whole(document, bring):
    take_down(OPERATOR, add_book(world.SECOND, "other", "XY").edition, "Asked to.")
    with pytest.raises(CommandError, match="Asked to"):
        bring(document)
    assert not (Group.objects.exists() or ErrataEntry.objects.exists() or Picture.objects.exists())


def test_naming_a_private_picture_of_this_site_does_not_publish_it(origin, bring, client):
    add_book(f"## Ours\n\n{picture('black')}", "other", group="ours", private=True)
    url = PictureUse.objects.get().picture.get_absolute_url()
    assert url in origin.text
    bring(json.loads(origin.text))
    assert client.get(url).status_code == 404
