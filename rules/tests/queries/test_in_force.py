from urllib.parse import parse_qs

import pytest

from rules.access import PUBLIC, Viewer
from rules.models import Game
from rules.queries.games import Dormant, find_rule
from rules.queries.in_force import rules_in_force
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK, CLUB, add_kites, member_of
from rules.text.rulesets import Ruleset

pytestmark = pytest.mark.django_db


def read(query="", viewer=PUBLIC):
    return rules_in_force(viewer, Game.objects.get(), Ruleset.parse(parse_qs(query)))


def rule(slug, query="", viewer=PUBLIC):
    reading = read(query, viewer)
    return reading.rule(reading.contents.find(slug))


def text(slug, query="", viewer=PUBLIC):
    return rule(slug, query, viewer).resolution.text


def states(slug, query=""):
    return [(each.entry.slug, each.outcome.state) for each in rule(slug, query).changes]


def titles(query=""):
    return [node.title for node in read(query).contents.walk()]


def test_a_rule_has_its_text_at_each_layer():
    add_kites()
    found = rule("launching", "sheets=club&on=night-flying").resolution
    assert found.printed == "Run three paces.\n\nLet out the line. Then roll a die."
    assert found.official == found.printed.replace("three", "five")
    assert found.text == f"{found.official}\n\nLight a lantern first."
    assert text("launching", "off=errata") == found.printed


def test_official_sheets_apply_by_date_not_by_arrival():
    add_kites()
    older = "---\ndate: 2020-01-01\n---\n\nLaunching (p.4RB): Change “three paces” to “six paces”."
    add_sheet(older, slug="older", official=True)
    assert text("launching").startswith("Run five paces.")


def test_on_never_adds_a_sheet():
    add_kites()
    assert text("collisions", "on=soft-collisions,club") == "Both kites fall."


@pytest.mark.parametrize(("with_book", "holds"), [(True, "applied"), (False, "cited")])
def test_the_later_sheet_wins_a_clash(with_book, holds):
    add_kites(with_book=with_book)
    assert states("collisions", "sheets=club,rivals") == [
        ("soft-collisions", "overridden"),
        ("bouncing", holds),
    ]
    assert states("collisions", "sheets=rivals,club") == [
        ("bouncing", "overridden"),
        ("soft-collisions", holds),
    ]


def test_a_mod_that_lacks_its_need_is_blocked_with_a_reason():
    add_kites()
    found = rule("launching", "sheets=club&on=fireworks")
    assert "Sparks" not in found.resolution.text
    assert "Night flying" in found.changes[-1].outcome.reason
    assert "Sparks" in text("launching", "sheets=club&on=fireworks,night-flying")


def test_governing_text_comes_with_each_part_that_requires_it():
    add_kites()
    governors = rule("launching", "sheets=club&on=night-flying").governors
    assert [each.text for each in governors] == ["Only one kite moves at a time."]
    assert rule("launching", "sheets=club&on=dim-launch").governors == ()


def test_cited_rules_go_in_page_order_then_in_the_authors():
    add_sheet(
        """
        ## Section: Melee

        Zeal (RB): Delete the last sentence.

        Awe (RB): Delete the last sentence.

        p.17RB: Delete the last sentence.

        Rout (p.3RB): Delete the last sentence.
        """
    )
    assert titles("sheets=club") == ["Rout", "Melee, p. 17", "Zeal", "Awe"]
    assert text("rout", "sheets=club") is None


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("after Launching", ["Flying", "Launching", "Tails", "Bows", "Gusts"]),
        ("before Launching", ["Flying", "Tails", "Bows", "Launching", "Gusts"]),
        ("at the start of Flying", ["Flying", "Tails", "Bows", "Launching", "Gusts"]),
        ("at the end of Flying", ["Flying", "Launching", "Gusts", "Tails", "Bows"]),
        ("before Flying", ["Tails", "Bows", "Flying", "Launching", "Gusts"]),
    ],
)
def test_new_rules_take_their_places_in_the_authors_order(place, expected):
    add_book(BOOK)
    add_sheet(f"Tails: New rule {place}:\n\nTie one on.\n\nBows: New rule {place}:\n\nTie two on.")
    assert titles("sheets=club")[:5] == expected


def test_two_sheets_new_rules_of_one_name_are_two_rules_after_the_book():
    add_book(BOOK)
    add_sheet("Setup: New rule:\n\nStand north.", slug="north")
    add_sheet("Setup: New rule:\n\nStand south.", slug="south")
    reading = read("sheets=south,north")
    last = [reading.rule(node).resolution.text for node in reading.contents.walk()][-2:]
    assert last == ["Stand south.", "Stand north."]


def test_deleting_a_rule_removes_its_sub_rules_and_replacing_keeps_them():
    add_book(BOOK)
    add_sheet("Duels (RB): Delete the rule.", slug="peace")
    add_sheet("Duels (RB): Replace with:\n\nKites must fight.", slug="war")
    assert rule("tangles", "sheets=peace").is_removed
    assert text("tangles", "sheets=war") == text("tangles") == "Tangled lines are cut."


def test_a_change_under_a_deleted_rule_says_why_it_does_nothing():
    add_kites()
    add_sheet("Duels (RB): Delete the rule.", slug="peace")
    (change,) = rule("collisions", "sheets=club,peace").changes
    assert not change.holds
    assert change.outcome.reason


def test_a_change_to_a_rule_that_the_book_lacks_is_still_listed():
    add_book(BOOK)
    add_sheet("Knots (p.2RB): Delete the last sentence.")
    (found,) = read("sheets=club").changed_rules()
    assert (found.node.title, found.changes[0].outcome.state) == ("Knots", "unmatched")


def test_a_sheet_binds_when_its_book_arrives_and_old_links_last(client):
    add_sheet("Rule 1.2 (RB): Change “two” to “four”.")
    (cited,) = read("sheets=club").contents.walk()
    add_book("# 1 Flying\n\nFly.\n\n## 1.1 Lulls\n\nWait.\n\n## 1.2 Gusts\n\nRise two spans.")
    reply = client.get(f"/games/demo/rules/{cited.slug}/?sheets=club", follow=True)
    assert reply.redirect_chain[-1][0] == "/games/demo/rules/gusts/?sheets=club"
    assert text("gusts", "sheets=club") == "Rise four spans."


def test_a_change_lands_in_the_book_that_it_cites():
    add_book(BOOK)
    add_book("# Gusts\n\nAt sea, rise two spans.", code="SEA")
    add_sheet("Gusts (p.1SEA): Change “two” to “nine”.")
    (found,) = read("sheets=club").changed_rules()
    assert (found.node.book, found.resolution.text) == ("SEA", "At sea, rise nine spans.")


def test_each_edition_is_read_with_its_own_bindings():
    add_kites()
    add_book(BOOK.replace("two spans", "one span").replace("Tangles", "Snarls"), edition="2")
    assert states("gusts", "sheets=club") == [("strong-gusts", "unmatched")]
    assert "four spans" in text("gusts", "sheets=club&edition=RB:1")
    assert read("edition=rb:1").choices.ruleset.query == "edition=RB:1"
    assert read("edition=RB:2").choices.ruleset.query == ""


def test_an_entry_is_off_in_the_edition_that_absorbed_it():
    add_book(BOOK, edition="1")
    add_book(BOOK.replace("two spans", "four spans"), edition="2")
    status = "### Entry: Strong gusts\n\nStatus: now-official\nAbsorbed by: RB:2\n"
    add_sheet(CLUB.replace("### Entry: Strong gusts\n", status))
    assert states("gusts", "sheets=club") == []
    assert states("gusts", "sheets=club&edition=RB:1") == [("strong-gusts", "applied")]


def test_a_new_rule_that_is_off_is_known_but_dormant():
    add_kites()
    assert isinstance(find_rule(read(), "darkness"), Dormant)
    assert find_rule(read(), "daylight") is None


def test_a_private_edition_is_the_default_for_its_group_alone():
    add_kites()
    add_book(BOOK.replace("Kites fly", "Kites soar"), group="hill", private=True, edition="own")
    reading = read(viewer=Viewer.of(member_of("hill")))
    assert reading.rule(find_rule(reading, "flying")).resolution.text == "Kites soar in turn."
    assert text("flying") == "Kites fly in turn."
    assert text("launching", "edition=RB:hill.own") is None


def test_a_book_that_only_a_private_sheet_cites_is_hidden():
    add_kites()
    add_sheet("Spies (p.2XX): Delete the rule.", slug="secret", group="hill", private=True)
    assert [book.code for book in read(viewer=Viewer.of(member_of("hill"))).books] == ["RB", "XX"]
    assert [book.code for book in read().books] == ["RB"]
