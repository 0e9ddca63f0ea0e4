import datetime
import json
from pathlib import Path

import pytest
from django.db import transaction
from django.utils import timezone

from rules.access import PUBLIC, Viewer
from rules.models import FrozenRule, Game, Packet, PacketVersion
from rules.publishing.frozen import FrozenReading
from rules.publishing.scoring import score
from rules.publishing.versions import find_version, listed_versions
from rules.tests.builders import add_book
from rules.tests.publishing.samples import all_rules, publish, reopened, text_of

pytestmark = pytest.mark.django_db


def test_a_code_is_found_however_it_is_typed_in_one_light_query(django_assert_num_queries):
    code = publish().packet.code
    publish(code=code)
    with django_assert_num_queries(1) as queries:
        version = find_version(PUBLIC, f"{code[:3]}-{code[3:]}".lower(), 1)
        assert (version.packet.code, version.number, version.newest) == (code, 1, 2)
    assert '"snapshot"' not in queries[0]["sql"]
    assert find_version(PUBLIC, code).number == 2


def test_an_unknown_code_or_number_finds_nothing():
    code = publish().packet.code
    for asked in [("NOPE",), ("",), ("a\x00b",), ("é" * 99,), (code, 0), (code, 2), (code, 10**30)]:
        assert find_version(PUBLIC, *asked) is None


def test_a_version_for_members_is_unknown_to_others():
    packet = publish(visibility="public").packet
    packet.versions.create(number=2, audience="members", snapshot_format=1, snapshot={})
    assert find_version(PUBLIC, packet.code, 2) is None
    assert find_version(PUBLIC, packet.code).newest == 1
    assert [version.number for version in listed_versions()] == [1]
    assert find_version(Viewer.member_of(packet.group_id), packet.code, 1).newest == 2


def test_listed_packets_come_upcoming_first(django_assert_num_queries):
    for days in (-9, 5, None, -1, 0):
        date = None if days is None else str(timezone.localdate() + datetime.timedelta(days))
        version = publish(title=str(days), date=date, visibility="public")
    publish(code=version.packet.code, title="Today", date=date)
    publish(title="Unlisted")
    publish(game="other", title="Elsewhere", visibility="public")
    game = Game.objects.get(slug="demo")
    with django_assert_num_queries(1):
        listed = [(v.title, v.packet.game, v.packet.group.slug) for v in listed_versions(game)]
    assert listed == [(title, game, "club") for title in ["Today", "5", "None", "-1", "-9"]]
    assert len(listed_versions()) == 6


def test_a_reused_id_never_shows_a_version_that_was_rolled_back():
    for wording in ("Row.", "Sail."):
        with transaction.atomic():
            add_book(f"# Moving\n\n{wording}\n\n# Stopping\n\nStop.")
            assert text_of(reopened(publish()), "moving") == wording
            transaction.set_rollback(True)


def test_a_version_is_opened_once_and_its_rules_read_together(django_assert_num_queries):
    add_book("# Moving\n\nRow.\n\n# Stopping\n\nStop.")
    code = publish().packet.code
    for queries in (3, 1):
        with django_assert_num_queries(queries):
            assert len(all_rules(FrozenReading(find_version(PUBLIC, code)))) == 2


def test_a_version_stored_in_format_1_still_opens():
    stored = json.loads(Path(__file__).with_name("format-1.json").read_text(encoding="utf-8"))
    publish()
    version = PacketVersion.objects.create(
        packet=Packet.objects.get(),
        number=2,
        audience="public",
        snapshot_format=1,
        snapshot=stored["snapshot"],
    )
    for key, content in stored["rules"].items():
        version.rules.create(key=key, frozen=FrozenRule.objects.create(digest=key, content=content))
    reading = reopened(version)
    rules = {rule.node.slug: rule for rule in all_rules(reading)}
    assert list(rules) == ["sailing", "tacking", "mooring", "drifting", "combat", "ramming"]
    assert rules["sailing"].resolution.text == "Boats move in turn."
    assert rules["tacking"].resolution.text == "Turn the boat to port.\n\nLose all speed."
    assert rules["tacking"].diff[1].old == "Lose one speed. Then roll a die."
    assert rules["tacking"].entries[0].questions[0].answer == "Yes."
    assert rules["drifting"].entries[0].layer == "official"
    assert reading.is_removed(rules["ramming"].node)
    assert reading.snapshot.date == datetime.date(2027, 3, 6)
    assert score(reading.snapshot.scoring, 4, 4).a.points == 1
    assert score(reading.snapshot.scoring, conceded="a").a.points == 0
