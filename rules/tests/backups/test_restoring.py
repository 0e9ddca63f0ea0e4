import gzip
import json

import pytest
from django.core.management import CommandError
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR
from rules.actions.demo.loading import load_demo_once
from rules.actions.takedowns.deciding import take_down
from rules.models import Game, Packet, Report, Rule, SiteFlag, SiteSecret
from rules.tests.backups.databases import VENDORS, contents, lines_of, run, write_lines
from rules.tests.builders import add_demo, add_sheet
from rules.tests.people import add_user

GAME = "/games/demo-salvage"


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def repacked(edit):
    return lambda data: gzip.compress(edit(gzip.decompress(data)), 1)


def refused(path, words):
    with pytest.raises(CommandError, match=words):
        run("restore", path)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[:30], "cut off"),
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data[:-1], "cut off"),
        (repacked(lambda text: text[: text.index(b'{"rows"')]), "cut off"),
        (repacked(lambda text: text[:-20]), "cut off"),
        (lambda data: flipped(data, len(data) - 6), "corrupt"),
        (lambda data: data + b"more", "corrupt"),
        (lambda data: data + data, "corrupt"),
        (repacked(lambda text: text.replace(b"the pole", b"the mole")), "checksum"),
        (lambda data: b"SQLite format 3\0", "isn't a backup"),
        (lambda data: gzip.compress(b'{"format":"other"}\n'), "isn't a backup"),
        (repacked(lambda text: text.replace(b'"version":1', b'"version":2')), "newer release"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(punts, tmp_path, damage, words):
    """This test may use no database, so the file is checked before any is touched."""
    (tmp_path / "bad").write_bytes(damage(punts.read_bytes()))
    refused(tmp_path / "bad", words)


def test_a_changed_bit_is_noticed_wherever_it_is(punts, tmp_path):
    data = punts.read_bytes()
    for at in range(10, len(data), len(data) // 40):
        (tmp_path / "bad").write_bytes(flipped(data, at))
        refused(tmp_path / "bad", "corrupt|cut off|isn't a backup")


def test_what_is_not_a_file_is_refused(tmp_path):
    refused(tmp_path / "missing", "No such file")
    refused(tmp_path, "is a folder")


def test_a_backup_with_a_later_migration_is_refused(punts, tmp_path):
    header, *rest, _ending = lines_of(punts)
    header |= {"release": "99.0", "migrations": [*header["migrations"], "rules.9999_later"]}
    write_lines(tmp_path / "later", [header, *rest])
    refused(tmp_path / "later", r"newer release \(99.0\).*rules.9999_later")


def test_a_backup_that_lacks_a_table_is_refused(punts, tmp_path):
    lines = [line for line in lines_of(punts)[:-1] if "rules_vote" not in str(line)]
    write_lines(tmp_path / "short", lines)
    refused(tmp_path / "short", "rules_vote")


def test_a_dry_run_needs_only_the_file(punts):
    told = json.loads(run("restore", punts, "--dry-run", "--json").stdout)
    assert told["rows"] == lines_of(punts)[-1]["rows"]


def with_row(punts, path, table, values):
    lines = lines_of(punts)[:-1]
    [at] = (at for at, line in enumerate(lines) if f"'table': '{table}'" in str(line))
    lines.insert(at + 1, [values[column] for column in lines[at]["columns"]])
    write_lines(path, lines)
    return path


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_row_that_cannot_be_stored_leaves_the_site_as_it_was(new_site, punts, tmp_path, vendor):
    site, vote = new_site(vendor), {"id": 1, "entry_id": 7, "voter_id": 7, "is_for": True}
    with site.used():
        Game.objects.create(slug="demo", is_demo=True)
        SiteFlag.objects.create(name="demo-loaded")
    before = site.contents()
    for cast_at in (timezone.now().isoformat(), "at noon", None):
        path = with_row(punts, tmp_path / "bad", "rules_vote", vote | {"cast_at": cast_at})
        with pytest.raises(CommandError, match=r"can't store.*rules_vote"):
            site.run("restore", path)
        assert site.contents() == before


def test_text_that_only_sqlite_can_hold_is_named(new_site, punts, tmp_path):
    site = new_site("postgresql")
    for name, cause in [("a\0b", "NUL"), ("a" * 51, "too long")]:
        path = with_row(punts, tmp_path / "odd", "rules_sitesecret", {"name": name, "value": ""})
        with pytest.raises(CommandError, match=f"{cause}.*rules_sitesecret"):
            site.run("restore", path)


def test_the_next_reply_shows_the_restored_site_and_none_of_the_demo(db, client, punts):
    add_demo()
    packet = Packet.objects.earliest("pk").get_absolute_url()
    rule = f"{GAME}/rules/{Rule.objects.earliest('pk').slug}/"
    for url in (f"{GAME}/", rule, f"{GAME}/search/?q=tug", packet, packet):
        assert client.get(url).status_code == 200
    run("restore", punts)
    assertContains(client.get(f"{GAME}/"), "Mooring")
    assertContains(client.get(f"{GAME}/rules/punting/"), "Push the pole.")
    assertContains(client.get(f"{GAME}/search/?q=paintr"), "/rules/mooring/")
    assertNotContains(client.get(f"{GAME}/search/?q=tug"), "/rules/")
    assert [client.get(url).status_code for url in (rule, packet)] == [404, 404]
    assert not load_demo_once()
    assert Game.objects.count() == 1


def test_the_demo_stays_away_even_if_the_backup_has_no_game(db, new_site, tmp_path):
    new_site().run("backup", tmp_path / "empty")
    add_demo()
    run("restore", tmp_path / "empty")
    assert not load_demo_once()
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "touch",
    [
        lambda: add_user("ann"),
        lambda: Game.objects.create(slug="own", title="Own"),
        lambda: add_sheet("### Entry: Naps\n\nNaps: New rule: Doze.", "demo-salvage"),
        lambda: Game.objects.earliest("pk").raise_counter(),
        lambda: Report.objects.create(kind="group", key="1", ground="spam"),
        lambda: take_down(OPERATOR, Packet.objects.earliest("pk"), "A claim."),
    ],
    ids=["account", "game", "sheet", "edit", "report", "takedown"],
)
def test_a_site_with_anything_of_its_own_is_left_alone(db, punts, touch):
    add_demo()
    touch()
    before = contents()
    refused(punts, "content of its own")
    assert contents() == before


def test_the_sites_secret_stays_unless_the_backup_has_one(new_site, punts, tmp_path):
    theirs = {"name": "signing", "value": "theirs"}
    with_secret = with_row(punts, tmp_path / "signed", "rules_sitesecret", theirs)
    for path, expected in [(punts, "ours"), (with_secret, "theirs")]:
        with new_site().used():
            SiteSecret.objects.create(name="signing", value="ours")
            told = run("restore", path).stderr
            assert SiteSecret.objects.get().value == expected
            assert ("Restart" in told) == (expected == "theirs")
