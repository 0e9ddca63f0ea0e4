"""Adopted errata come under their new group's approvals and moderators."""

import pytest

from rules.actions.sheets.adopting import adopt_sheet
from rules.models import Game, Group, Sheet, Thread
from rules.tests.builders import add_sheet
from rules.tests.people import add_actor
from rules.tests.suggesting import suggest_rule


@pytest.fixture
def entered(club):
    Game.objects.update(curator=Group.objects.get(slug="hill"))
    add_sheet("### Entry: Gusts\n\nGusts: New rule: Roll twice.", slug="entered", group="beach")
    Sheet.objects.filter(slug="entered").update(is_entered=True, takes_suggestions=True)
    return Sheet.objects.get(slug="entered")


def adopt(club, sheet):
    adopt_sheet(club.ann, sheet, "https://example.com/errata")


@pytest.mark.parametrize(("approvals", "status"), [(0, "accepted"), (1, "proposed")])
def test_adopting_is_no_way_round_approvals(club, entered, approvals, status):
    club.asks_for(approvals)
    adopt(club, entered)
    assert entered.entries.get().status == status


def test_its_threads_pass_to_the_curator(club, entered):
    Thread.objects.create(game=entered.game, sheet=entered, title="Gusts", group=entered.group)
    adopt(club, entered)
    assert Thread.objects.get().group.slug == "hill"


def test_suggestions_that_its_new_editors_could_not_read_are_declined(club, entered):
    member = add_actor("sandy", group="beach", role="member")
    for author in (member, club.guest):
        suggest_rule(author, entered, "Lulls", "Roll once.")
    adopt(club, entered)
    states = dict(entered.suggestions.values_list("author__username", "state"))
    assert states == {"sandy": "declined", "guest": "open"}
