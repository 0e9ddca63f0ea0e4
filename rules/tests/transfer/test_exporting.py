"""A game file holds only what a visitor could read."""

import json
import threading

import pytest
from django.core.management import CommandError
from django.db import connection

from rules.access import OPERATOR
from rules.actions.sheets.deleting import delete
from rules.actions.takedowns.deciding import take_down
from rules.models import Game, Picture
from rules.tests.builders import add_book, add_sheet
from rules.tests.takedowns import site as takedowns
from rules.tests.transfer.sites import exported, first_site, publish, read, run
from rules.tests.transfer.world import SECRETS
from rules.transfer.exporting.public import PublicRows


def test_no_private_word_is_in_the_file(origin):
    assert [thing for thing, word in SECRETS.items() if word in origin.text.lower()] == []


def test_only_pictures_that_a_public_text_shows_are_in_the_file(origin, document):
    assert "Pasted: ![a](/pictures/" in origin.text
    assert len(document["pictures"]) == 3


def test_a_ruling_repeats_nothing_of_the_version_before_it(document):
    [packet] = document["packets"]
    assert [version["number"] for version in packet["versions"]] == [1, 3, 4]
    assert list(packet["versions"][-1]["snapshot"]) == ["rulings"]
    assert "rules" not in packet["versions"][-1]


@pytest.mark.parametrize(
    ("thing", "word"),
    [
        ("edition", takedowns.IN_BOOK),
        ("sheet", takedowns.IN_SHEET),
        ("packet", takedowns.IN_PACKET),
        ("picture", None),
    ],
)
def test_what_is_taken_down_stays_behind_in_versions_too(thing, word, bring, client):
    with first_site():
        site = takedowns.build()
        site.picture, word = (
            Picture.objects.get(pk=site.digest),
            word or f'": "/pictures/{site.digest}',
        )
        site.packet.visibility = "public"
        site.packet.save()
        assert word in exported("demo")
        take_down(site.administrator, getattr(site, thing), "Asked to.")
        text = exported("demo")
        url = f"/api/v1/packets/{site.packet.code}/"
        rules = client.get(url).json().get("rules", [])
    assert word not in text.lower()
    bring(text.encode())
    assert exported("demo") == text
    for rule in rules:
        rule.pop("notices", None)
    assert client.get(url).json().get("rules", []) == rules


def test_a_change_on_top_of_a_deleted_one_holds_none_of_its_words(bring):
    sheet = """
        ### Entry: Base

        Flying: Add a paragraph: Feed the **drovnik and the cat** daily.

        ### Entry: Top

        Requires: Base

        Flying: Change “cat daily” to “dog weekly”.
    """
    url = "/api/v1/games/demo/rules/flying/?sheets=club"
    with first_site():
        add_book("## Flying\n\nMove three.")
        base, top = add_sheet(sheet).entries
        assert top.revision.changes.get().bindings.get().placement["needs"]
        delete(OPERATOR, base.entry)
        text, replies = exported("demo"), read([url])
    assert "drovnik" not in text
    assert text.count("dog weekly") == 1, "its instruction has them, and its edits no longer"
    bring(text.encode())
    assert (exported("demo"), read([url])) == (text, replies)


@pytest.mark.django_db
def test_the_command_says_what_it_wrote_and_left(tmp_path):
    add_book("## Flying\n\nMove three.")
    publish("demo", "hill", visibility="unlisted")
    path = tmp_path / "démo game.tar.gz"
    run("export_game", "demo", path)
    report = run("export_game", "demo", path)
    assert (report["bytes"], report["editions"], report["packets"]) == (path.stat().st_size, 1, 0)
    assert report["warnings"] == [
        "Unlisted packets stay behind, since their codes are their keys: 1."
    ]
    assert json.loads(path.read_bytes())["version"] == 1
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "name", "words"),
    [
        ("dem", "new", "no game “dem”. This site's games: demo"),
        ("demo", "notes", "isn't a game file, so it is left alone"),
        ("demo", "none/new", "no folder"),
        ("demo", ".", "is a folder"),
    ],
)
def test_a_failed_export_writes_nothing(game, name, words, tmp_path):
    Game.objects.create(slug="demo", title="Demo")
    (notes := tmp_path / "notes").write_text("Keep me.")
    with pytest.raises(CommandError, match=words):
        run("export_game", game, tmp_path / name)
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "Keep me.")


@pytest.mark.django_db(transaction=True)
def test_a_write_during_an_export_neither_waits_nor_shows(tmp_path, monkeypatch):
    add_book("## Flying\n\nMove three.")
    before, load_sheets = exported("demo"), PublicRows._load_sheets

    def write():
        add_sheet("### Entry: Faster\n\nFlying: Change “three” to “five”.")
        connection.close()

    def load_after_a_write(rows):
        (writer := threading.Thread(target=write)).start()
        writer.join()
        load_sheets(rows)

    with monkeypatch.context() as patch:
        patch.setattr(PublicRows, "_load_sheets", load_after_a_write)
        run("export_game", "demo", tmp_path / "file")
    assert (tmp_path / "file").read_text(encoding="utf-8") == before
    assert "Faster" in exported("demo")
