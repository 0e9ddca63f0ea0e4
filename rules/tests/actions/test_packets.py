import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import ProtectedError

from rules.access import OPERATOR, PUBLIC, Viewer
from rules.actions.books.storing import import_book
from rules.actions.demo.loading import remove_demo
from rules.actions.games import get_or_create_game, get_or_create_group
from rules.errors import InputError
from rules.importing.books import read_book
from rules.models import FrozenRule, Game, Group, Packet, PacketVersion, Picture, Sheet, VersionRule
from rules.models.base import FrozenError
from rules.publishing.codes import ALPHABET
from rules.publishing.versions import listed_versions
from rules.queries.in_force import rules_in_force
from rules.queries.pictures import visible_picture
from rules.queries.search.searching import search
from rules.tests.actions.samples import BOOK, png
from rules.tests.builders import add_book, add_demo, add_sheet
from rules.tests.publishing.samples import (
    CLUB,
    RIVAL,
    add_game,
    all_rules,
    publish,
    reopened,
    text_of,
)
from rules.text.rulesets import Ruleset

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    add_game()
    return Game.objects.get()


def found(reading, words):
    return [hit.node.slug for hit in search(reading, words).hits]


def test_a_new_packet_is_unlisted_and_holds_its_details(game):
    version = publish(sheets=["club"], on=["night"], editions={"rb": "2024"}, venue="The shed")
    assert (version.number, version.packet.visibility) == (1, "unlisted")
    assert len(version.packet.code) >= 8 and set(version.packet.code) <= set(ALPHABET)
    snapshot = reopened(version).snapshot
    assert (snapshot.venue, snapshot.game_slug, snapshot.group) == ("The shed", "demo", "Club")
    assert snapshot.ruleset == "sheets=club&on=night"
    assert [sheet.slug for sheet in snapshot.sheets] == ["errata", "club"]
    assert [mod.slug for mod in snapshot.mods] == ["night"]


def test_a_new_packet_agrees_with_the_live_rules_where_changes_overlap(game):
    frozen = reopened(publish(sheets=["club", "rival"], on=["night"], confirm_clashes=True))
    live = rules_in_force(PUBLIC, game, Ruleset(("club", "rival"), frozenset({"night"})))
    assert text_of(frozen, "tacking").endswith("Gain one speed.")
    assert all_rules(frozen) == all_rules(live)
    assert frozen.changed_rules() == live.changed_rules()
    assert frozen.contents.parts == live.contents.parts
    assert set(frozen.deleted) == set(live.deleted)
    for words in ("boat", "speed", "lantrn", "damage"):
        assert search(frozen, words) == search(live, words)


def test_a_version_keeps_its_wording_whatever_happens_next(game):
    version = publish(sheets=["club"])
    before = all_rules(rules_in_force(PUBLIC, game, Ruleset(("club",))))
    add_sheet(CLUB.replace("bollard", "buoy"), group="club")
    add_book(BOOK.replace("in turn", "together"), edition="2025")
    newer = reopened(publish(sheets=["club"], code=version.packet.code.lower()))
    Sheet.objects.all().delete()
    Group.objects.update(name="Renamed")
    older = reopened(version)
    assert all_rules(older) == before
    assert older.snapshot.group == "Club"
    assert (found(older, "bollard"), found(older, "together")) == (["mooring"], [])
    assert (newer.version.number, text_of(newer, "mooring")) == (2, "Tie up at any buoy.")


def test_versions_share_the_rules_that_read_the_same(game):
    code = publish().packet.code
    count = FrozenRule.objects.count()
    publish(code=code, sheets=["rival"])
    assert FrozenRule.objects.count() == count + 1
    assert {"printed": "Boats may fight."} in [row.content for row in FrozenRule.objects.all()]


@pytest.mark.parametrize("model", [PacketVersion, VersionRule, FrozenRule])
def test_published_rows_refuse_every_change(game, model):
    packet = publish().packet
    rows, row = model.objects.all(), model.objects.first()
    for attempt in (row.save, row.delete, rows.delete, lambda: rows.update(id=99)):
        with pytest.raises(FrozenError):
            attempt()
    with pytest.raises(ProtectedError):
        packet.delete()


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ({"sheets": ["clubb"]}, "no sheet “clubb”.*club, rival"),
        ({"sheets": ["secret"]}, "“secret” is private"),
        ({"sheets": ["secret"], "group": "rivals"}, "no sheet “secret”"),
        ({"on": ["fog"]}, "a switch “fog”"),
        ({"off": ["fog"]}, "a switch “fog”"),
        ({"on": ["night"]}, "Add “club” to “sheets”"),
        ({"editions": {"XX": "1"}}, "no book “XX”"),
        ({"editions": {"RB": "1999"}}, "no edition “1999”.*2024"),
        ({"sheets": ["club", "rival"]}, "Tacking: “Quick turns” .* overrides “Slow turns”"),
        ({"code": "NOSUCHCODE"}, "no packet “NOSUCHCODE”"),
        ({"code": ""}, "no packet “”"),
        ({"group": "Not A Slug"}, "can't be a slug"),
        ({"group": "new", "on": ["fog"]}, "fog"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(game, details, message):
    add_sheet(RIVAL, slug="secret", group="club", private=True)
    with pytest.raises(InputError, match=message):
        publish(**details)
    assert (Packet.objects.count(), FrozenRule.objects.count(), Group.objects.count()) == (0, 0, 2)


@pytest.mark.parametrize("status", ["draft", "withdrawn"])
def test_an_entry_that_the_public_cannot_use_cannot_be_switched_on(status):
    sheet = add_sheet(RIVAL.replace("\n\n", f"\n\nStatus: {status}\n\n", 1), group="club")
    with pytest.raises(InputError, match=status):
        publish(sheets=["club"], on=[sheet.entries[0].entry.slug])
    assert all_rules(reopened(publish(sheets=["club"]))) == []


def test_switching_one_side_off_settles_a_clash(game):
    version = publish(sheets=["club", "rival"], off=["quick-turns"])
    assert text_of(reopened(version), "tacking").endswith("Lose all speed.")


@pytest.mark.parametrize("other", [{"group": "rivals"}, {"game": "other"}])
def test_a_new_version_keeps_its_game_and_group(game, other):
    with pytest.raises(InputError, match="keeps its packet's game and group"):
        publish(code=publish().packet.code, **other)


def test_only_the_groups_editors_publish(game):
    club, rivals = (get_or_create_group(slug).pk for slug in ("club", "rivals"))
    for roles in ({}, {club: "member"}, {rivals: "owner"}):
        with pytest.raises(PermissionDenied):
            publish(actor=Viewer(roles=roles))
    with pytest.raises(InputError, match="no game “other”"):
        publish(actor=Viewer(roles={club: "editor"}), game="other")
    assert publish(actor=Viewer(roles={club: "editor"})).number == 1


@pytest.mark.parametrize("editions", [{}, {"RB": "club.samizdat"}, {"RB": "samizdat"}])
def test_a_private_edition_leaves_its_book_cited_only_and_no_trace(editions):
    add_book(BOOK, edition="samizdat", group="club", private=True)
    add_sheet(CLUB, group="club")
    editor = Viewer(roles={get_or_create_group("club").pk: "editor"})
    version = publish(actor=editor, sheets=["club"], editions=editions)
    stored = json.dumps([version.snapshot, *FrozenRule.objects.values_list("content", flat=True)])
    assert "Lose all speed." in stored
    for private in ("samizdat", "to port", "roll a die", "Drifting", "--club"):
        assert private not in stored
    assert (text_of(reopened(version), "tacking"), found(reopened(version), "hexes")) == (None, [])


def test_naming_a_private_edition_never_falls_back_on_a_public_one(game):
    add_book(BOOK + "\nMore.", edition="own", group="club", private=True)
    assert reopened(publish(editions={"RB": "club.own"})).books[0].edition == ""
    with pytest.raises(InputError, match="no edition"):
        publish(group="rivals", editions={"RB": "club.own"})


@pytest.mark.parametrize("private", [False, True])
def test_a_version_keeps_its_public_pictures_and_gains_no_private_one(private):
    picture = f"Why: ![Map](data:image/png;base64,{base64.b64encode(png()).decode()})"
    add_sheet(f"{RIVAL}\n{picture}", group="club", private=private)
    digest = Picture.objects.get().digest
    publish(**{"description": f"![Map](/pictures/{digest})"} if private else {"sheets": ["club"]})
    Sheet.objects.all().delete()
    assert (visible_picture(PUBLIC, digest) is None) == private


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_publishers_at_once_get_consecutive_numbers(game):
    code = publish().packet.code

    def next_number(_):
        try:
            return publish(code=code, sheets=["club"]).number
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(next_number, range(6))) == [2, 3, 4, 5, 6, 7]


def test_the_demo_lists_a_packet_that_goes_when_it_does():
    add_demo()
    titles = [version.title for version in listed_versions()]
    assert sorted(titles) == ["Fighter Group (demo)", "Spring Regatta (demo)"]
    remove_demo()
    assert (Packet.objects.count(), FrozenRule.objects.count()) == (0, 0)


def test_a_real_rulebook_is_frozen_whole(shared):
    game = get_or_create_game("demo")
    import_book(OPERATOR, game, read_book([shared / "corpus" / "srd-5.2.1"]), code="SRD")
    frozen = all_rules(reopened(publish()))
    assert len(frozen) > 1000
    assert frozen == all_rules(rules_in_force(PUBLIC, Game.objects.get(), Ruleset()))
