from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.access import PUBLIC
from rules.actions.entries.entry_editing import Home, create_entry, edit_entry
from rules.actions.entries.history import make_live, restore_revision, set_aside
from rules.actions.entries.reviews import review_wording, set_approvals
from rules.actions.people.accounts import delete_account
from rules.actions.sheets.copying import copy_entry, take_original
from rules.actions.sheets.part_editing import EntrySettings, Move, move_entry, set_entry
from rules.actions.sheets.sheet_editing import set_privacy
from rules.errors import InputError
from rules.models import EntryRevision, ErrataEntry, Membership, Notice
from rules.models.approvals import Verdict
from rules.queries.approvals import Tally, tally_of
from rules.queries.queue import piles_for, waiting_counts
from rules.queries.timeline import timeline_of
from rules.tests.builders import add_sheet
from rules.tests.racing import successes
from rules.tests.revising import reword
from rules.tests.suggesting import new_rule, suggest_rule
from rules.text.entries import Status


def write(club, title="Bows", status=Status.ACCEPTED):
    sheet, writing = club.sheet, new_rule(title, "Tie three.")
    return create_entry(club.ann, sheet.game, writing, Home(sheet, status=status)).entry


def edit(club, text, slug="tails"):
    newest = club.entry(slug).revisions.latest("number")
    return edit_entry(club.ann, newest, new_rule(newest.title, text), seen=newest.number).revision


def move(actor, entry, status, reason=""):
    entry = ErrataEntry.objects.get(pk=entry.pk)
    move_entry(actor, entry, Move(status, entry.status, entry.live_revision_id, reason))


def approve(actor, revision):
    review_wording(actor, revision, Verdict.APPROVE)


def fresh(revision):
    return EntryRevision.objects.get(pk=revision.pk)


def story(viewer, entry):
    lines = timeline_of(viewer, ErrataEntry.objects.get(pk=entry.pk))
    return [(line.what, line.who, line.reason) for line in reversed(lines)]


def test_every_path_records_its_moves_and_outsiders_read_no_draft_time_reason(club):
    entry = write(club, status=Status.PROPOSED)
    set_entry(club.bo, entry, EntrySettings(Status.DRAFT, reason="Cy hates it."))
    move(club.ann, entry, Status.PLAYTESTING, "Try it on Sunday.")
    add_sheet("### Entry: Tails\n\nTails: New rule: Tails are short.", group="hill")
    told = [
        ("Started as proposed", "by ann", ""),
        ("Proposed → draft", "by bo", "Cy hates it."),
        ("Draft → playtesting", "by ann", "Try it on Sunday."),
        ("Playtesting → withdrawn", "by a command", "From an imported document."),
    ]
    assert story(club.member, entry) == told
    assert story(PUBLIC, entry) == [told[0], *told[2:]]


def test_reasons_given_on_a_private_sheet_stay_private_once_it_is_public(club):
    set_privacy(club.ann, club.sheet, private=True)
    move(club.ann, club.entry(), Status.WITHDRAWN, "Bo cheats with it.")
    set_privacy(club.ann, club.sheet, private=False)
    assert "Bo cheats" in str(story(club.member, club.entry()))
    assert "Bo cheats" not in str(story(club.guest, club.entry()))


def test_a_move_from_a_stale_page_is_refused_and_keeps_its_reason(club, client):
    entry = write(club, status=Status.PROPOSED)
    sent = {"status": "accepted", "former": "proposed", "seen": entry.live_revision_id}
    edit(club, "Tie nine.", "bows")
    client.force_login(club.bo.user)
    page = client.post(f"{entry.get_absolute_url()}status/", sent | {"reason": "Three is right."})
    assert "reworded while you were reading" in page.text
    assert "Three is right." in page.text
    assert club.entry("bows").status == "proposed"


@pytest.mark.parametrize("status", [Status.ACCEPTED, Status.NOW_OFFICIAL])
def test_a_new_entry_is_a_proposal_until_another_editor_approves(club, status):
    club.asks_for(1)
    entry = write(club)
    assert entry.status == "proposed"
    assert {n.recipient.username for n in Notice.objects.filter(kind="review-request")} == {
        "bo",
        "cy",
    }
    settings = EntrySettings(status, entry.sheet.game.books.get().editions.get())
    with pytest.raises(InputError, match="needs 1 approval, and has 0"):
        set_entry(club.ann, entry, settings)
    for unfit in (club.ann, club.member):
        with pytest.raises(PermissionDenied):
            approve(unfit, entry.live_revision)
    approve(club.bo, entry.live_revision)
    set_entry(club.ann, entry, settings)
    assert club.entry("bows").status == status


def test_readers_keep_the_accepted_wording_and_a_review_lapses_with_an_edit(club):
    club.asks_for(1)
    first = edit(club, "Tails are long.")
    approve(club.bo, first)
    second = edit(club, "Tails are endless.")
    for revision, refusal in ((first, "lapsed"), (second, "has 0")):
        with pytest.raises(InputError, match=refusal):
            make_live(club.ann, revision)
    with pytest.raises(InputError, match="changed or decided"):
        approve(club.cy, first)
    assert club.text() == "Tails are short."
    assert len(story(PUBLIC, club.entry())) == 1

    review_wording(club.cy, second, Verdict.APPROVE, "Bo will hate it.")
    make_live(club.ann, second)
    assert club.text() == "Tails are endless."
    assert ("Wording approved", "by cy", "") in story(PUBLIC, club.entry())
    assert "by bo" not in str(story(PUBLIC, club.entry()))


def test_asking_for_changes_takes_back_an_approval(club):
    club.asks_for(2)
    revision = edit(club, "Tails are long.")
    approve(club.bo, revision)
    review_wording(club.bo, revision, Verdict.CHANGES, "How long?")
    assert tally_of(revision.pk) == Tally(0, 2, 2)


def test_approvals_survive_their_wording_being_stored_again(club):
    club.asks_for(1)
    entry = write(club)
    approved = entry.live_revision
    approve(club.bo, approved)
    set_aside(club.ann, reword(entry, text="Tie nine.", pending=True))
    assert club.entry("bows").live_revision != approved
    move(club.ann, entry, Status.ACCEPTED)
    assert club.entry("bows").status == "accepted"


def test_restoring_copying_and_taking_an_update_all_wait(club):
    old = club.entry().live_revision
    edit(club, "Tails are long.")
    original = add_sheet("Bows: New rule: Tie one.", slug="theirs", group="vale").entries[0].entry
    earlier_copy = copy_entry(club.ann, original, club.sheet)
    club.asks_for(1)

    restored = restore_revision(club.ann, fresh(old))
    assert restore_revision(club.ann, fresh(old)) == restored
    assert club.text() == "Tails are long."
    update = reword(original, text="Tie two.")
    take_original(club.ann, club.entry(earlier_copy.slug), update.pk)
    assert club.text(earlier_copy.slug) == "Tie one."
    assert copy_entry(club.ann, original, club.sheet.group).status == "proposed"


def test_a_pasted_post_waits_but_a_command_does_not(club):
    club.asks_for(1)
    post = "### Entry: Tails\n\nTails: New rule: Tails are long.\n\n"
    post += "### Entry: Bows\n\nBows: New rule: Tie."
    for _again in range(2):
        pasted = add_sheet(post, group="hill", actor=club.ann)
        assert (club.text(), club.entry("bows").status) == ("Tails are short.", "proposed")
    assert "pending until your group approves" in str(pasted.doubts)
    assert club.entry().revisions.count() == 2
    with pytest.raises(PermissionDenied):
        approve(club.ann, pasted.entries[0].revision)
    add_sheet(post.replace("Bows\n", "Bows\n\nStatus: accepted\n"), group="hill")
    assert (club.text(), club.entry("bows").status) == ("Tails are long.", "accepted")


def test_a_reviewer_who_leaves_stops_counting_and_the_group_is_never_stuck(club):
    club.asks_for(2)
    revision = edit(club, "Tails are long.")
    approve(club.bo, revision)
    delete_account(club.bo)
    assert tally_of(revision.pk) == Tally(0, 1, 2)
    Membership.objects.filter(user=club.cy.user).update(role="member")
    make_live(club.ann, revision)
    edit(club, "Tails are mine.")
    assert club.text() == "Tails are mine."


def test_a_group_cannot_ask_for_more_approvals_than_it_can_give(club, client):
    with pytest.raises(InputError, match="2 at most"):
        set_approvals(club.ann, club.sheet.group, 3)
    client.force_login(club.ann.user)
    client.post("/groups/hill/edit/", {"name": "Hill", "approvals_needed": "2"})
    assert club.sheet.group.approvals_needed == 2
    Membership.objects.exclude(user=club.ann.user).delete()
    club.asks_for(0)
    assert "pprov" not in client.get("/groups/hill/edit/").text


def test_the_queue_lists_each_thing_once_in_a_fixed_number_of_queries(club, client):
    club.asks_for(1)
    edit(club, "Tails are long.")
    approve(club.bo, write(club).live_revision)
    write(club, "Secrets", Status.DRAFT)
    suggest_rule(club.guest, club.sheet, "Bells", "They ring.")
    group = club.sheet.group_id
    piles = {p.key: [p.show(row).title for row in p.rows] for p in piles_for(club.bo, [group])}
    assert {key: titles for key, titles in piles.items() if titles} == {
        "suggestions": ["Bells"],
        "approvals": ["Tails"],
        "proposals": ["Bows"],
    }
    assert not waiting_counts(club.member, [group])
    client.force_login(club.bo.user)
    assert "3 things wait for Hill" in client.get("/groups/hill/").text

    def costs():
        urls = ["/groups/hill/queue/", "/groups/hill/", "/games/demo/sheets/club/suggestions/"]
        urls += [club.entry().get_absolute_url() + page for page in ("review/", "timeline/")]
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(url).status_code for url in urls} == {200}
        return len(queries)

    few = costs()
    for number in range(3):
        write(club, f"Rule {number}")
        review_wording(club.cy, edit(club, f"Tails are {number}."), Verdict.CHANGES, "No.")
        suggest_rule(club.guest, club.sheet, f"Idea {number}", "Do it.")
    assert costs() == few


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_simultaneous_approvals_and_acceptances_each_count_once(club):
    club.asks_for(2)
    entry = write(club)
    reviewers = (club.bo, club.bo, club.cy, club.cy)
    assert successes(*(partial(approve, each, entry.live_revision) for each in reviewers)) == 4
    assert entry.live_revision.reviews.count() == 2
    accept = Move(Status.ACCEPTED, "proposed", entry.live_revision_id)
    assert successes(*(partial(move_entry, e, club.entry("bows"), accept) for e in reviewers)) == 1
    assert entry.events.filter(status="accepted").count() == 1
