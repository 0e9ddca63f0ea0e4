from rules.access import PUBLIC
from rules.models import ErrataEntry, FrozenRule, Game, PrintedRule
from rules.queries.comparing.readings import compare
from rules.queries.in_force import rules_in_force
from rules.queries.search.searching import search
from rules.tests.builders import add_book, add_sheet
from rules.tests.kites import BOOK, CLUB, add_kites
from rules.tests.views.publishing.conftest import CHECK, CODE, HOME, newest, rule_on, words
from rules.text.rulesets import Ruleset

NEWS = f"/p/{CODE}/v2/whats-new/"
POINTS = {"win": 3, "draw": 1, "loss": 0}


def test_a_version_tells_what_the_check_said_would_differ(
    organiser, client, django_assert_max_num_queries
):
    add_kites()
    organiser.plans(sheets=["club"], venue="North field", scoring=POINTS)
    organiser.publishes()
    add_sheet(CLUB.replace("four", "six").replace("Toss a coin", "Toss a die"), group="hill")
    organiser.plans(venue="<b>South field", scoring=POINTS | {"win": 4}, on=["night-flying"])
    organiser.plans(labels={"night-flying": "Round 2"})
    check = words(organiser.client.get(CHECK))
    organiser.publishes()
    with django_assert_max_num_queries(9):
        news = words(client.get(NEWS))
    for page in (check, news):
        for told in ("[-four-][+six+]", "[-coin-][+die+]", "[-3-][+4+]", "Darkness New"):
            assert told in page
        assert "&lt;b&gt;South" in page and "Night flying: Round 2" in page
        assert "Tangles" not in page and "Points for a draw" not in page


def test_with_no_book_the_instructions_are_compared(organiser, client):
    add_kites(with_book=False)
    organiser.plans(sheets=["club"])
    organiser.publishes()
    add_sheet(CLUB.replace("plummets", "sinks"), group="hill")
    organiser.plans(off=["strong-gusts"])
    organiser.publishes()
    page = words(client.get(NEWS))
    assert "first paragraph with:Only the lower kite [-plummets-][+sinks+]" in page
    assert "Gusts As printed again" in page


def test_a_book_that_arrives_is_no_change_to_its_rules_or_rulings(organiser, client):
    add_kites(with_book=False)
    organiser.plans(sheets=["club"])
    organiser.publishes()
    rule_on("gusts", "Gusts stack.")
    add_sheet(CLUB.replace("four", "six"), group="hill")
    add_book(BOOK, title="Rulebook", edition="1")
    assert "now read in the edition “1”" in words(organiser.client.get(HOME))
    organiser.publishes()
    assert newest().contents[newest().rulings[0].rule].title == "Gusts"
    page = words(client.get(f"/p/{CODE}/whats-new/"))
    assert "cited only" in page and "Tangles" not in page and "Launching" not in page
    assert "[-four-][+six+]" in page and "As printed again" not in page


def test_a_ruling_reuses_the_last_version_and_outlives_its_rule(organiser, client):
    add_kites()
    organiser.plans(sheets=["club"], on=["night-flying"])
    organiser.publishes()
    first, frozen = newest(), FrozenRule.objects.count()
    add_sheet(CLUB.replace("four", "six"), group="hill")
    rule_on("darkness", "Torches count.")
    assert (compare(first, newest()), FrozenRule.objects.count()) == ([], frozen)
    assert search(newest(), "lantrn") == search(first, "lantrn") != search(first, "zebra")
    assert "[+Torches count.+]" in words(client.get(NEWS))
    organiser.plans(on=[])
    organiser.publishes()
    assert [(each.text, each.rule) for each in newest().rulings] == [("Torches count.", None)]
    assert "Darkness Removed" in words(client.get(f"/p/{CODE}/v3/whats-new/"))


def test_any_two_rulesets_can_be_compared(db):
    add_kites()
    club, rivals = (
        rules_in_force(PUBLIC, Game.objects.get(), Ruleset((slug,))) for slug in ("club", "rivals")
    )
    assert [each.node.slug for each in compare(club, rivals)] == ["gusts", "collisions"]


def test_the_organiser_is_told_which_sources_have_changed(organiser):
    add_kites()
    organiser.plans(sheets=["club"])
    organiser.publishes()
    published = newest().changed_rules()
    organiser.plans(off=["strong-gusts"])
    page = words(organiser.client.get(HOME))
    assert "readers don't see yet" in page and "changed since you published" not in page

    ErrataEntry.objects.filter(slug="longer-run").update(status="withdrawn")
    PrintedRule.objects.filter(title="Duels").update(text="Kites may spar.")
    added = "### Entry: Tails\n\nTails: New rule: Any length.\n\n### Mod: Night"
    add_sheet(CLUB.replace("four", "six").replace("### Mod: Night", added), group="hill")
    page = words(organiser.client.get(HOME))
    for told in ("Strong gusts: Reworded", "Longer run: Withdrawn", "Tails: New in Hill rules"):
        assert told in page
    assert "1 printed rule has been corrected" in page and "Soft collisions:" not in page
    assert newest().changed_rules() == published
