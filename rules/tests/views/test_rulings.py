import datetime
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from rules.access import OPERATOR
from rules.actions.packets.drafts import save_plan
from rules.actions.packets.rulings import Decision, add_ruling
from rules.models import ErrataEntry, Packet, PictureUse, Sheet
from rules.publishing.frozen import FrozenReading
from rules.queries.search.export import search_data
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK, CLUB, add_kites, publish
from rules.tests.people import add_user
from rules.tests.pictures import give_icon
from rules.tests.views.publishing.conftest import words

pytestmark = pytest.mark.django_db
SNEEZES = "Sneezes never count."


class Day:
    """A published packet, and an editor of its group."""

    def __init__(self, *, with_book=True, **plan):
        add_kites(with_book=with_book)
        self.packet = publish(**plan).packet
        Packet.objects.update(created_at=datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC))
        self.root, self.url = f"/p/{self.packet.code}/", f"/packets/{self.packet.code}/ruling/"
        self.user, self.client = add_user("judge", group="hill"), Client()
        self.client.force_login(self.user)

    def sends(self, **data):
        return self.client.post(self.url, data, follow=True)

    @property
    def last(self):
        return FrozenReading(self.packet.versions.latest("number"))


@pytest.mark.parametrize("with_book", [True, False])
def test_a_ruling_is_dated_and_shown_everywhere_but_in_the_mornings_version(client, with_book):
    day = Day(with_book=with_book)
    morning = client.get(f"/api/v1/packets/{day.packet.code}/v1/").json()
    reply = day.sends(text=SNEEZES, about="gusts", made_at="2024-03-09T12:05:00+13:00")
    assert "Ruling 1 is published, in version 2." in words(reply)
    for page in ("", "rules/gusts/", "changes/", "search/?q=sneze"):
        shown = words(client.get(day.root + page))
        assert SNEEZES in shown
        assert "9 Mar 2024, 12:05" in shown
        assert SNEEZES not in words(client.get(f"{day.root}v1/{page}"))
    assert SNEEZES not in words(client.get(f"{day.root}rules/collisions/"))
    assert client.get(f"/api/v1/packets/{day.packet.code}/v1/").json() == morning
    assert client.get(f"/api/v1/packets/{day.packet.code}/").json()["rulings"] == [
        {
            "number": 1,
            "made_at": "2024-03-09T12:05:00+13:00",
            "text": SNEEZES,
            "rule": "gusts",
            "rule_title": "Gusts",
        }
    ]


def test_it_publishes_neither_the_draft_nor_a_changed_sheet(client):
    day = Day()
    before = day.last
    save_plan(OPERATOR, day.packet, title="Not ready")
    add_sheet(CLUB.replace("four spans", "nine spans"), slug="club", group="hill")
    day.sends(text=SNEEZES, rule="tangles")
    assert day.last.snapshot.title == "Spring Fly"
    assert day.last.changed_rules() == before.changed_rules()
    assert Packet.objects.get().plan["title"] == "Not ready"
    assert "Tangles" in words(client.get(f"{day.root}search/?q=cut"))
    # An untouched rule is found by its ruling, and shows it on its parent's page.
    assert "Tangles" in words(client.get(f"{day.root}search/?q=sneezes"))
    assert SNEEZES in words(client.get(f"{day.root}rules/collisions/"))
    assert SNEEZES not in words(client.get(f"{day.root}rules/collisions/?view=printed"))


def test_a_ruling_on_no_rule_of_the_packet_is_found_by_its_heading_and_words(client):
    day = Day(with_book=False)
    day.sends(text="<b>Trees</b> block it.", about="Line of sight")
    day.sends(text="Lunch is at one.")
    for query, number in [("sight", 1), ("trees", 1), ("lunch", 2)]:
        found = client.get(f"{day.root}search/?q={query}").text
        assert f'href="{day.root}changes/#ruling-{number}"' in found
    changes = client.get(f"{day.root}changes/").text
    assert 'id="ruling-2"' in changes
    assert "&lt;b&gt;Trees" in changes
    assert "lunch" in search_data(day.last)["terms"]


def test_a_resend_makes_no_version_even_after_a_withdrawal(client):
    day = Day()
    for _ in range(2):
        day.sends(token="a", text=SNEEZES, rule="gusts")
    for _ in range(2):
        day.sends(withdraw=1)
    day.sends(token="a", text=SNEEZES, rule="gusts")
    assert (day.last.version.number, day.last.rulings) == (3, ())
    assert "Nothing in force" in words(client.get(f"{day.root}search/?q=sneezes"))
    assert SNEEZES in words(client.get(f"{day.root}v2/rules/gusts/"))
    day.sends(token="a", text="Coughs do.")
    assert [(each.number, each.text) for each in day.last.rulings] == [(2, "Coughs do.")]


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_two_editors_who_both_tap_twice_make_one_version_each():
    day, together = Day(), Barrier(4)

    def send(token):
        try:
            packet = Packet.objects.get()
            together.wait()
            add_ruling(OPERATOR, packet, Decision(token, f"Ruling {token}."))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send, "aabb"))
    assert day.last.version.number == 3
    assert sorted(each.text for each in day.last.rulings) == ["Ruling a.", "Ruling b."]


def test_with_no_script_a_few_letters_bring_choices_and_lose_nothing():
    day = Day()
    reply = day.sends(text=SNEEZES, about="ng")
    assert re.findall('name="rule" value="([^"]+)"', reply.text) == [
        *("flying", "launching", "tangles", "_none")
    ]
    assert SNEEZES in reply.text
    assert "Type what you have decided." in words(day.sends(text=" \n"))
    assert "at most 4000 characters" in words(day.sends(text="x" * 4001))
    assert "Null characters" in words(day.sends(text="x", about="\0"))
    assert day.last.version.number == 1
    day.sends(text=SNEEZES, about="ng", rule="_none")
    day.sends(text=SNEEZES, about="Old rule", rule="gone-meanwhile")
    assert [(r.rule, r.about) for r in day.last.rulings] == [(None, "ng"), (None, "Old rule")]


@pytest.mark.parametrize("claimed", ["2999-01-01T00:00-05:00", "0001-01-01T00:00-05:00", "noon"])
def test_a_clock_that_cannot_be_right_gives_way_but_the_zone_stays(claimed):
    day = Day()
    day.sends(text="First.", made_at="2024-03-09T12:05:00-05:00")
    day.sends(text="Second.", made_at=claimed)
    made = day.last.rulings[1].made_at
    assert made.utcoffset() == datetime.timedelta(hours=-5)
    assert timezone.now() - made < datetime.timedelta(minutes=1)


def test_a_waiting_ruling_is_taken_only_from_whoever_made_it():
    day = Day()
    assert day.sends(text=SNEEZES, author=day.user.pk + 1).status_code == 401
    assert day.sends(text="", author=day.user.pk).status_code == 400
    assert SNEEZES in day.sends(text=SNEEZES, author=day.user.pk).json()["published"]


def test_only_editors_are_offered_the_link(client):
    day = Day()
    offer = re.compile(r"<p [^>]*data-add-ruling[^>]*>")
    assert "hidden" in offer.search(client.get(f"{day.root}rules/gusts/").text)[0]
    assert "hidden" not in offer.search(day.client.get(f"{day.root}rules/gusts/").text)[0]
    assert 'value="gusts" checked' in day.client.get(f"{day.url}?rule=gusts").text


@pytest.mark.parametrize("with_book", [True, False])
def test_a_copy_is_a_clarification_on_its_rule_made_once(client, with_book):
    day = Day(with_book=with_book)
    day.sends(text=SNEEZES, rule="gusts", made_at="2024-03-09T12:05:00+13:00")
    for _ in range(2):
        reply = day.sends(keep=1, sheet="club")
    assert "Copied to Hill rules" in words(reply)
    entry = ErrataEntry.objects.get(credit="a ruling at Spring Fly, 9 Mar 2024")
    assert entry.live_revision.kind == "clarification"
    assert SNEEZES in words(client.get("/games/demo/rules/gusts/?sheets=club"))
    assert day.last.version.number == 2


def test_a_copy_finds_its_rule_in_a_book_that_came_later(client):
    day = Day(with_book=False)
    day.sends(text=SNEEZES, rule="gusts")
    day.sends(text="Cut at the knot.", about="Tangles")
    day.sends(text="Lunch is at one.")
    day.sends(keep=2, sheet="club")
    add_book(BOOK, title="Rulebook", edition="1")
    day.sends(keep=1, sheet="club")
    day.sends(keep=3, sheet="club")
    for slug, text in [("gusts", SNEEZES), ("tangles", "the knot"), ("lunch-is-at-one", "Lunch")]:
        assert text in words(client.get(f"/games/demo/rules/{slug}/?sheets=club"))


def test_a_members_ruling_starts_a_private_sheet_and_goes_to_no_other_groups():
    day = Day(visibility="members")
    day.sends(text=SNEEZES, rule="gusts")
    assert day.last.version.audience == "members"
    assert "no longer there" in words(day.sends(keep=1, sheet="rivals"))
    assert "no longer has a ruling 7" in words(day.sends(keep=7))
    day.sends(keep=1)
    sheet = Sheet.objects.latest("pk")
    assert sheet.is_private
    assert "Spring Fly" not in sheet.entries.get().credit


def test_a_later_version_keeps_the_name_of_a_rule_that_is_gone():
    day = Day(on=["night-flying"])
    day.sends(text="Torches count.", rule="darkness")
    publish(day.packet.code)
    assert [(each.rule, each.about) for each in day.last.rulings] == [(None, "Darkness")]


def test_queries_do_not_grow_with_the_rulings(django_assert_max_num_queries):
    day = Day()
    for number in range(1, 6):
        day.sends(text=f"Ruling {number}.", rule="gusts")
        day.sends(keep=number, sheet="club")
    with django_assert_max_num_queries(8):
        day.client.get(day.url)
    with django_assert_max_num_queries(30):
        day.client.post(day.url, {"text": SNEEZES})


def test_a_ruling_written_for_members_is_refused_once_the_packet_is_public():
    day = Day(visibility="members")
    assert 'name="audience" value="members"' in day.client.get(day.url).text
    arrived = {"text": "Hats count.", "audience": "members", "author": day.user.pk}
    day.sends(**arrived)
    publish(day.packet.code, visibility="public")
    assert day.sends(**arrived).status_code == 200
    waiting = day.sends(**arrived | {"text": SNEEZES})
    assert (waiting.status_code, waiting.json()["audience"]) == (400, "public")
    assert "written for members" in waiting.json()["message"]
    plain = day.sends(text=SNEEZES, audience="members").text
    for shown in ("written for members", SNEEZES, 'name="audience" value="public"'):
        assert shown in plain
    assert not day.last.rulings
    day.sends(text=SNEEZES, audience="public")
    assert [each.text for each in day.last.rulings] == [SNEEZES]


def test_an_icon_that_a_ruling_is_first_to_use_is_drawn(client):
    day = Day()
    icon = give_icon(day.packet.game, "sneeze", "a sneeze")
    day.sends(text="A {Sneeze} is no {cough}.")
    assert 'alt="a sneeze"' in client.get(day.root).text
    assert PictureUse.objects.filter(version=day.last.version, picture=icon.picture).exists()
