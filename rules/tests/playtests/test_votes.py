from functools import partial

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from rules.access import Viewer
from rules.actions.people.accounts import delete_account
from rules.actions.playtests.reports import Playtest, report_playtest
from rules.actions.playtests.votes import cast_vote
from rules.models import GroupBlock, PlaytestReport, Sheet, User, Vote
from rules.queries.personal_data import personal_data
from rules.queries.playtests.votes import poll_of
from rules.tests.people import add_actor
from rules.tests.playtests.conftest import ENTRY
from rules.tests.racing import successes

VOTE = f"{ENTRY}vote/"
HTMX = {"HX-Request": "true"}


def test_a_vote_is_changed_and_taken_back_and_only_totals_show(client, player, editor):
    editor.post(VOTE, {"vote": "for"})
    for choice, totals in [
        ("for", "<b>2</b> for, <b>0</b>"),
        ("for", "<b>2</b> for, <b>0</b>"),
        ("against", "<b>1</b> for, <b>1</b>"),
        ("sideways", "<b>1</b> for, <b>1</b>"),
        ("none", "<b>1</b> for, <b>0</b>"),
    ]:
        sent = player.post(f"{VOTE}?sheets=club", {"vote": choice})
        assertRedirects(sent, f"{ENTRY}?sheets=club#votes")
        assertContains(client.get(ENTRY), totals)
    assertNotContains(player.get(ENTRY), "editor")


def test_voting_follows_the_sheets_setting_and_keeps_its_votes(player, editor):
    details = reverse("sheet-details", args=["demo", "club"])
    player.post(VOTE, {"vote": "for"})
    assert editor.post(details, {"title": "Hill rules"}).status_code == 302
    assertNotContains(player.get(ENTRY), "Votes")
    assertContains(player.post(VOTE, {"vote": "against"}, headers=HTMX), "is closed")
    editor.post(details, {"title": "Hill rules", "takes_votes": "on"})
    assertContains(player.get(ENTRY), "You voted for it")


def test_a_retired_entry_shows_its_totals_and_takes_no_more(entry, player, editor):
    editor.post(VOTE, {"vote": "against"})
    entry.status = "rejected"
    entry.save()
    refused = player.post(VOTE, {"vote": "for"}, headers=HTMX)
    assertContains(refused, "For <b>0</b>")
    assertContains(refused, "Against <b>1</b>")


def test_somebody_blocked_neither_votes_nor_reports(entry, player):
    GroupBlock.objects.create(group=entry.sheet.group, person=User.objects.get(), reason="Spam")
    assert player.post(VOTE, {"vote": "for"}).status_code == 403
    assert player.get(f"{ENTRY}playtests/new/").status_code == 403
    assert not Vote.objects.exists()


def test_leaving_takes_their_vote_and_keeps_their_report_without_a_name(client, entry):
    actor = add_actor("leaver")
    cast_vote(actor, entry, is_for=True)
    report_playtest(actor, entry, Playtest(2, "unclear", "Windy."))
    data = personal_data(actor)
    assert (data["votes"][0]["entry"], data["playtests"][0]["notes"]) == (ENTRY, "Windy.")
    Sheet.objects.filter(slug="club").update(is_private=True)
    assert personal_data(Viewer.of(actor.user))["playtests"][0]["entry"] is None
    Sheet.objects.update(is_private=False)
    delete_account(actor)
    assert not Vote.objects.exists()
    assertContains(client.get(f"{ENTRY}playtests/"), "A deleted account")


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_votes_and_reports_sent_at_once_count_once_each(entry):
    voters = [add_actor(name) for name in "abc"]
    votes = [partial(cast_vote, each, entry, is_for=side) for each in voters for side in (0, 1)]
    assert successes(*votes) == len(votes)
    poll = poll_of(voters[0], entry)
    assert poll.in_favour + poll.against == len(voters)
    assert successes(*[partial(report_playtest, voters[0], entry, Playtest(1, "unclear"))] * 3) == 3
    assert PlaytestReport.objects.count() == 1
