"""A game file may have been written by anyone."""

import base64
import copy
import hashlib
import json
import re
from functools import reduce
from operator import getitem

import pytest
from django.core.management import CommandError

from rules.models import FrozenRule, Game, Group, Picture
from rules.tests.pictures import picture_bytes

ENTRY = "sheets.1.entries.0"
CHANGE = f"{ENTRY}.revisions.0.changes.0"
PLACEMENT = f"{CHANGE}.bindings.0.placement"
EDITION = "books.0.editions.0"
VERSION = "packets.0.versions.0"
FROZEN = f"{VERSION}.rules.flying"
SCRIPT = "javascript:alert(1)"
MARKUP = f'<script>alert(1)</script> [a]({SCRIPT}) ![b](https://example.org/b.png) " onload="'


def put(document, path, value):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    reduce(getitem, steps, document)[last] = value
    return document


def with_picture(document, data):
    path = f"/pictures/{hashlib.sha256(data).hexdigest()}"
    document["pictures"].append({"path": path, "data": base64.b64encode(data).decode()})
    return put(document, f"{EDITION}.rules.0.text", f"![A kite]({path})")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "isn't a game file"),
        (b"\x1f\x8b\x08\x00", "For a backup use restore"),
        (b'{"game": "a", "group": "b", "title": "c"}', "Use publish_packet"),
        (b'{"format": "errata-game", "version": 2, "new": []}', "version 2 .* Upgrade"),
        (b'{"format": "errata-game",\n"version": 1, "ga', "cut off .* line 2"),
        (b'{"format": "\xff"}', "damaged"),
        (b'{"format": "\\ud800"}', "damaged"),
        (b'{"a": ' + b"[" * 5000, "damaged"),
        (b'{"format": "errata-game", "version": 1}', "game: This is missing"),
    ],
    ids=range(9),
)
def test_another_kind_of_file_is_refused(content, words, bring):
    with pytest.raises(CommandError, match=words):
        bring(content)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("game.title", "x" * 301, "game.title: String should have at most 300"),
        ("game.about", "a\0", "game.about: This has a NUL"),
        ("game.curator", "nobody", "game.curator: The file has no group “nobody”"),
        ("game.owner", "me", "game.owner: This isn't a known key"),
        ("books.0.publisher_url", SCRIPT, "books[0].publisher_url: Give a web address"),
        ("books.0.default_edition", "9", "books[0]: The file has no edition “RB:9”"),
        (f"{EDITION}.previous", "2", "books[0]: The “previous” of “1” is “2”"),
        (f"{EDITION}.rules.0.parent", "flying", "editions[0]: The “parent” of “flying”"),
        (f"{EDITION}.rules.0.pages", [10**30], "pages[0]: This number is too large"),
        ("rules.0.slug", "a/b", "rules[0].slug: A slug has"),
        ("rules.0.merged_into", "flying", "“merged_into” goes in a circle: flying → flying"),
        ("sheets.1.source", SCRIPT, "sheets[1].source: Give a web address"),
        (f"{ENTRY}.slug", "errata", "“errata” is there twice"),
        (f"{ENTRY}.status", "now-official", "entries[0]: An entry that is now official"),
        (f"{ENTRY}.mod", "none", "sheets[1]: “faster-kites” is in “none”"),
        (f"{ENTRY}.requires", ["none"], "requires[0]: The file has no entry or mod “none”"),
        ("sheets.1.entries.6.requires", ["tails"], "“tails” is there twice"),
        (f"{CHANGE}.citation.title", "x" * 301, "citation: A cited name may have 300"),
        (f"{CHANGE}.instruction.text", "a\x02", "instruction: This has a character"),
        (f"{CHANGE}.bindings.0.edition", "RB:9", "bindings[0].edition: The file has no edition"),
        (f"{PLACEMENT}.edits", [], "placement: A placement has at least one edit"),
        (f"{PLACEMENT}.edits.0.at.writer", "f00/0", "placement: “f00/0” isn't an edit"),
        (f"{VERSION}.number", 7, "packets[0]: The numbers here must go up"),
        (f"{VERSION}.snapshot.pairings", SCRIPT, "snapshot.pairings: Give a web address"),
        (f"{VERSION}.snapshot.logo", "//example.org/a", "snapshot.logo: String should match"),
        (f"{VERSION}.snapshot.icons.gust.url", SCRIPT, "icons.gust.url: Give /pictures/"),
        (f"{VERSION}.snapshot.books.0.publisher_url", SCRIPT, "books[0].publisher_url: Give a"),
        (f"{VERSION}.snapshot.books.0.id", 1, "versions[0].snapshot: The file has no book “1”"),
        (f"{VERSION}.snapshot.outline.0.parent", "flying", "The “parent” of “flying”"),
        (f"{VERSION}.snapshot.parts", [], "“parts” must hold each rule"),
        (f"{VERSION}.snapshot.changed", ["market"], "“market” isn't in the outline"),
        (f"{FROZEN}.changes.0.entry.sheet.source", SCRIPT, "flying.changes[0].entry.sheet.source"),
        (FROZEN, {"printed": 3}, "rules.flying: “printed” must be text"),
        ("pictures.0.data", "AAAA", "pictures[0]: Its data doesn't match its digest"),
        ("icons.0.picture", "/pictures/x", "icons[0].picture: The file has no picture"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_named_by_its_place_and_nothing_is_stored(path, value, words, document, bring):
    with pytest.raises(CommandError) as refusal:
        bring(put(document, path, value))
    assert words in str(refusal.value)
    assert not any(model.objects.exists() for model in (Game, Group, Picture, FrozenRule))


def test_entries_that_require_each_other_are_refused(document, bring):
    put(document, "sheets.1.entries.0.requires", ["free-climbing"])
    with pytest.raises(CommandError, match=r"“requires” goes in a circle: .*free-climbing"):
        bring(put(document, "sheets.1.entries.1.requires", ["faster-kites"]))


def test_placements_that_need_each_other_are_refused(document, bring):
    changes = document["sheets"][1]["entries"][0]["revisions"][0]["changes"]
    changes[1:] = [copy.deepcopy(changes[0])]
    for change, own, other in zip(changes, ("aa", "bb"), ("bb", "aa"), strict=True):
        change["bindings"][0]["placement"] |= {"fingerprint": own, "needs": [other]}
    with pytest.raises(CommandError, match=r"placement: “needs” goes in a circle: .*aa → bb"):
        bring(document)
    assert not Game.objects.exists()


def test_a_picture_must_be_one(document, bring):
    with pytest.raises(CommandError, match=r"pictures\[3\]: .* is an SVG drawing"):
        bring(with_picture(document, b"<svg onload='alert(1)'/>"))


def test_only_a_pictures_pixels_are_kept_and_texts_follow_it(document, bring, client):
    report = bring(with_picture(document, picture_bytes() + b"<script>"))
    assert report["pictures"] == Picture.objects.count() > 0
    text = client.get("/api/v1/games/kites/rules/flying/?edition=RB:1").json()["printed"]
    served = client.get(text.removeprefix("![A kite](").removesuffix(")"))
    assert (served.status_code, served.content) == (200, picture_bytes())


def test_text_stays_text_on_live_and_frozen_pages(origin, bring, client):
    text = origin.text
    for words in ("Kites may hover.", "Faster kites", "Hill rules", "Rulebook", "The hill", "six"):
        text = text.replace(f'"{words}"', json.dumps(MARKUP))
    bring(text.replace("Stop on", json.dumps(MARKUP)[1:-1]).encode())
    game, packet = "/games/kites/%s?sheets=club", f"/p/{origin.code}/%s"
    for url in (game, packet):
        for page in ("", "changes/", "rules/flying/", "rules/landing/"):
            html = client.get(url % page).content.decode()
            assert "&lt;script&gt;alert" in html
            assert not re.search(r'<script>alert|="javascript|<[^>]*" onload="|src="https:', html)
