import pytest
from django.db import transaction
from pytest_django.asserts import assertContains

from rules.access import OPERATOR
from rules.actions.demo.loading import remove_demo
from rules.actions.discussion.comments import reply
from rules.actions.people.administration import issue_reset_key
from rules.actions.playtests.reports import Playtest, report_playtest
from rules.errors import InputError
from rules.models import Thread, User
from rules.tests.builders import add_demo
from rules.tests.people import add_actor, add_user
from rules.tests.suggesting import suggest_rule


@pytest.fixture
def thread(db):
    add_demo()
    return Thread.objects.get()


def test_the_proposal_is_argued_over_by_accounts_that_nobody_can_use(client, thread):
    page = client.get(thread.entry.get_absolute_url())
    for words in (
        "The rival must agree first",
        "<b>2</b> for, <b>1</b> against",
        "Read all 3 reports",
        "<q>pull that tug one square</q>",
        "Suggestion from Second player (demo) taken",
        "Proposed → playtesting",
    ):
        assertContains(page, words)

    accounts = list(User.objects.all())
    client.force_login(add_user("administrator", is_superuser=True))
    assert len(accounts) == 3
    for account in accounts:
        assert account.username.endswith("(demo)")
        assert not (account.is_active or account.email or account.has_usable_password())
        with pytest.raises(InputError, match="part of the demo"):
            issue_reset_key(OPERATOR, account)
    assert "(demo)" not in client.get("/site/people/").text


def test_a_game_that_somebody_real_has_written_about_is_kept(thread):
    player = add_actor("player")
    for write in (
        lambda: reply(player, thread, "We tried it too."),
        lambda: report_playtest(player, thread.entry, Playtest(1, "unclear")),
        lambda: suggest_rule(player, thread.entry.sheet, "Flares", "Fire one."),
    ):
        with transaction.atomic():
            write()
            assert remove_demo().kept_games == ("Saltmarsh Salvage",)
            assert User.objects.filter(is_demo=True).count() == 3
            transaction.set_rollback(True)

    assert remove_demo().kept_games == ()
    assert list(User.objects.all()) == [player.user]
