from functools import partial

import pytest
from django.core.exceptions import PermissionDenied

from rules.access import PUBLIC
from rules.actions.suggestions.answering import Answer, accept, decline
from rules.actions.suggestions.sending import Proposal, revise
from rules.errors import InputError
from rules.models import (
    EntryRevision,
    GroupBlock,
    Membership,
    Notice,
    Picture,
    Rule,
    Sheet,
    Suggestion,
    Switch,
)
from rules.queries.pictures import visible_digests
from rules.queries.timeline import timeline_of
from rules.tests.builders import add_book
from rules.tests.people import add_actor
from rules.tests.racing import successes
from rules.tests.revising import reword
from rules.tests.routes.world import picture
from rules.tests.suggesting import new_rule, suggest_rule

SUGGEST = "/games/demo/sheets/club/suggest/"
LANDING = {"r0-mode": "text", "r0-rule": "landing", "r0-text": "Stop on any roof."}


def longer_tails(club):
    return suggest_rule(
        club.guest, club.sheet, "Tails", "Tails are long.", club.entry().live_revision
    )


def test_a_suggestion_leaves_no_trace_until_it_is_accepted_with_credit(club, client):
    def traces():
        rows = [model.objects.count() for model in (EntryRevision, Rule, Switch)]
        return rows, club.sheet.game.content_counter

    before = traces()
    client.force_login(club.guest.user)
    assert "<ins>roof" in client.post(SUGGEST, LANDING | {"preview": ""}).text
    for _double_click in range(2):
        client.post(SUGGEST, LANDING)
    assert traces() == before
    assert Notice.objects.filter(kind="suggestion").count() == 3

    entry = accept(club.bo, Suggestion.objects.get(), Answer(1))
    assert "roof" in client.get("/games/demo/rules/landing/?sheets=club").text
    assert timeline_of(PUBLIC, entry)[0].what == "Suggestion from guest taken"
    assert (entry.live_revision.author, entry.credit) == (club.guest.user, "")


def test_a_closed_sheet_and_a_block_both_refuse(club):
    Sheet.objects.update(takes_suggestions=False)
    with pytest.raises(PermissionDenied, match="isn't open"):
        longer_tails(club)
    Sheet.objects.update(takes_suggestions=True)
    GroupBlock.objects.create(group=club.sheet.group, person=club.guest.user, reason="Spam")
    with pytest.raises(PermissionDenied, match="blocked"):
        longer_tails(club)


def test_an_outdated_suggestion_shows_both_wordings_and_is_not_applied_blindly(club, client):
    suggestion = longer_tails(club)
    newer = reword(club.entry(), text="Tails are red.")
    client.force_login(club.bo.user)
    page = client.post(suggestion.get_absolute_url(), {"do": "accept", "version": 1}).text
    assert all(each in page for each in ("outdated", "<ins>long", "<ins>red", "Compare the two"))
    assert club.text() == "Tails are red."

    client.force_login(club.guest.user)
    form = client.get(f"{suggestion.get_absolute_url()}revise/").text
    assert "Tails are red.</textarea>" in form
    assert "<ins>long" in form
    accept(club.bo, suggestion, Answer(1, over=newer.pk))
    assert club.text() == "Tails are long."


def test_a_pending_edit_stops_its_editors_and_is_hidden_from_the_suggester(club, client):
    reword(club.entry(), text="Tails are secret.", pending=True)
    suggestion = longer_tails(club)
    client.force_login(club.guest.user)
    url = suggestion.get_absolute_url()
    for page in (url, f"{url}revise/", f"{club.entry().get_absolute_url()}suggest/"):
        assert "secret" not in client.get(page).text
    with pytest.raises(InputError, match="has changed"):
        accept(club.bo, suggestion, Answer(1))


def test_an_answer_is_to_the_version_that_was_read_and_declining_takes_a_reason(club):
    suggestion = longer_tails(club)
    revise(club.guest, suggestion, Proposal(new_rule("Tails", "Guests win."), suggestion.base))
    with pytest.raises(InputError, match="revised while"):
        accept(club.bo, suggestion, Answer(1))
    with pytest.raises(InputError, match="Say why"):
        decline(club.bo, suggestion, Answer(2))
    decline(club.bo, suggestion, Answer(2, "Unfair."))
    with pytest.raises(InputError, match="already declined"):
        accept(club.cy, suggestion, Answer(2))


@pytest.mark.parametrize(
    ("asked", "text", "status"),
    [(1, "Tails are long.", "accepted"), (2, "Tails are short.", "proposed")],
)
def test_accepting_is_one_approval(club, asked, text, status):
    club.asks_for(asked)
    accept(club.bo, longer_tails(club), Answer(1))
    added = accept(club.bo, suggest_rule(club.guest, club.sheet, "Bows", "Tie one."), Answer(1))
    assert (club.text(), added.status) == (text, status)


def test_an_editor_cannot_approve_their_own_wording_by_suggesting_it(club):
    club.asks_for(1)
    added = accept(club.bo, suggest_rule(club.bo, club.sheet, "Bows", "Tie one."), Answer(1))
    assert added.status == "proposed"


def test_the_suggesters_own_private_book_stays_out_of_it(club, client):
    book = f"## Quorvex\n\nIt spins.\n\n{picture('red')}"
    add_book(book, code="XP", group="vale", private=True)
    rival = add_actor("rival", group="vale")
    client.force_login(rival.user)
    assert "Quorvex" in client.get("/games/demo/rule-names/?q=quorvex").text
    assert "Quorvex" not in client.get(f"{SUGGEST}rule-names/?q=quorvex").text
    slug = Rule.objects.get(slug__startswith="quorvex").slug
    assert "spins" not in client.get(f"{SUGGEST}?rule={slug}").text
    sent = client.post(SUGGEST, LANDING | {"r0-rule": slug, "r0-text": "It spins fast."})
    assert "no longer here" in sent.text
    digest = Picture.objects.get().digest
    with pytest.raises(InputError, match="pictures"):
        suggest_rule(rival, club.sheet, "Look", f"![It](/pictures/{digest})")
    assert not visible_digests(club.bo, [digest])


def test_the_groups_private_book_reaches_neither_an_outsider_nor_a_member_who_left(club, client):
    add_book("## Storms (p. 5)\n\nA quorvex spins.", code="XP", group="hill", private=True)
    guess = {"r0-mode": "short", "r0-title": "Storms", "r0-book": "XP", "r0-action": "replace"}
    guess |= {"r0-part": "words", "r0-index": "1", "r0-text": "kite", "preview": ""}
    client.force_login(club.guest.user)
    for word in ("spins", "sleeps"):
        preview = client.post(SUGGEST, guess | {"r0-old": word}).context["preview"]
        assert word in preview.html
        assert ("quorvex" in preview.html, preview.warnings) == (False, ())

    url = suggest_rule(club.member, club.sheet, "Calm", "A quorvex sleeps.").get_absolute_url()
    client.force_login(club.member.user)
    assert client.get(url).status_code == 200
    Membership.objects.filter(user=club.member.user).delete()
    assert client.get(url).status_code == 404


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_two_editors_who_accept_at_once_make_one_entry(club):
    suggest_rule(club.guest, club.sheet, "Bows", "Tie one.")
    editors = (club.ann, club.bo, club.cy)
    assert (
        successes(*(partial(accept, e, Suggestion.objects.get(), Answer(1)) for e in editors)) == 1
    )
    assert club.sheet.entries.count() == 2
