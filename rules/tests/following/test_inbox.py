import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rules.access import OPERATOR
from rules.actions.entries.entry_editing import rehearsal
from rules.actions.entries.history import make_live, set_aside
from rules.actions.following.choices import watch
from rules.actions.notifying import Kind, editors_of, tell, tell_mentioned
from rules.actions.packets.rulings import Decision, add_ruling, withdraw_ruling
from rules.actions.people.accounts import delete_account
from rules.actions.sheets.deleting import delete
from rules.actions.sheets.part_editing import EntrySettings, set_entry
from rules.actions.sheets.sheet_editing import as_if_public, set_privacy
from rules.actions.suggestions.answering import Answer, accept
from rules.actions.takedowns.deciding import take_down
from rules.models import Comment, ErrataEntry, Group, Notice, Sheet, Thread, Watch
from rules.queries.personal_data import personal_data
from rules.tests.builders import add_book
from rules.tests.following.club import (
    BOOK,
    client_of,
    inbox,
    new_rules,
    page_of,
    publish,
    save,
    unread,
)
from rules.tests.people import add_actor
from rules.tests.revising import reword
from rules.tests.suggesting import suggest_rule
from rules.text.entries import Status


def comment_on(club, text):
    thread = Thread.objects.create(game=club.game, entry=club.entry, title="Soft landings")
    return thread.comments.create(author=club.editor.user, text=text)


def test_a_watcher_hears_once_of_each_thing_and_its_author_never(club):
    for viewer in (club.fan, club.editor):
        watch(viewer, club.sheet)
        watch(viewer, club.game)
    save(club.editor, "Stop on grass.")
    save(club.editor, "Stop on grass.")
    save(club.editor, "Stop on grass.", new_rules(1))
    set_entry(club.editor, club.entry, EntrySettings(Status.WITHDRAWN))
    assert inbox(club.fan) == [
        "“Soft landings” was reworded",
        "New entry: “Gust 0”",
        "“Soft landings” has a new status",
    ]
    assert inbox(club.editor) == inbox(club.member) == []


def test_an_import_of_200_entries_is_one_notice(club):
    watch(club.fan, club.game)
    save(club.editor, "Stop anywhere.", new_rules(200))
    save(club.editor, "Stop nowhere.", new_rules(3), slug="winter")
    assert inbox(club.fan) == ["Entries were added or changed in “House”", "New sheet: “Winter”"]


def test_drafts_pending_edits_and_rehearsals_are_not_news(club):
    watch(club.member, club.sheet)
    with rehearsal():
        save(club.editor, "Stop on grass.")
    set_aside(club.editor, reword(club.entry, text="Stop on sand.", pending=True))
    save(club.editor, "Stop anywhere.", new_rules(2, "draft"))
    waiting = reword(club.entry, text="Stop on ice.", pending=True)
    assert not Notice.objects.exists()
    make_live(club.editor, waiting)
    assert inbox(club.member) == ["“Soft landings” was reworded"]


def test_a_private_sheet_is_news_to_outsiders_only_when_it_is_opened(club):
    watch(club.fan, club.game)
    watch(club.member, club.game)
    vault = save(club.editor, "Stop in secret.", slug="vault", private=True).sheet
    with as_if_public(club.editor, vault):
        pass
    assert not club.fan.user.notices.exists()
    set_privacy(club.editor, vault, private=False)
    assert inbox(club.fan) == inbox(club.member) == ["New sheet: “Vault”"]


def test_a_watching_editor_hears_of_a_proposal_once(club):
    reviewer = add_actor("reviewer", group="club")
    watch(reviewer, club.sheet)
    Group.objects.update(approvals_needed=1)
    save(club.editor, "Stop anywhere.", new_rules(3))
    assert inbox(reviewer) == ["editor asks for a review of “Gust 0”"]
    reviewer.user.notices.all().delete()
    set_entry(
        club.editor, ErrataEntry.objects.get(pk=club.entry.pk), EntrySettings(Status.PLAYTESTING)
    )
    assert inbox(reviewer) == ["editor asks for a review of “Soft landings”"]


@pytest.mark.parametrize("approvals", [0, 1, 2])
def test_accepting_a_suggestion_is_one_notice_for_everyone(club, approvals):
    Sheet.objects.update(takes_suggestions=True)
    Group.objects.update(approvals_needed=approvals)
    people = [club.fan, club.member, add_actor("second", group="club")]
    for each in people:
        watch(each, club.sheet)
    suggestion = suggest_rule(club.fan, Sheet.objects.get(), "Tails", "Long.")
    Notice.objects.all().delete()

    accept(club.editor, suggestion, Answer(1))

    assert [len(inbox(each)) for each in people] == [1, 1, 1]


def test_editions_are_news_to_those_who_may_read_them(club):
    watch(club.fan, club.game)
    watch(club.member, club.game)
    add_book(BOOK + "\nOr a roof.", "kites", edition="second")
    add_book(BOOK, "kites", "XP", group="club", private=True, edition="ours")
    assert [len(inbox(viewer)) for viewer in (club.fan, club.member)] == [1, 2]
    assert inbox(club.fan)[0].endswith(", second")


def test_a_packets_watchers_hear_of_versions_and_rulings(club):
    packet = publish(club.editor, "unlisted")
    client_of(club.fan).post(f"/packets/{packet.code}/watch/", {"watch": "on"})
    publish(club.editor, "unlisted", packet.code)
    for _resend in range(2):
        add_ruling(club.editor, packet, Decision("form", "Hats may be worn."))
    withdraw_ruling(club.editor, packet, 1)
    assert inbox(club.fan) == [
        "“Noon cup” has a new version",
        "New ruling for “Noon cup”",
        "A ruling for “Noon cup” was withdrawn",
    ]
    publish(club.editor, "members", packet.code)
    assert inbox(club.fan) == []
    assert "Noon cup" not in page_of(club.fan, "/inbox/following/").get_text()


def test_watching_a_game_never_gives_away_an_unlisted_code(club):
    watch(club.fan, club.game)
    packet = publish(club.editor, "unlisted")
    assert not Notice.objects.exists()
    publish(club.editor, "public", packet.code)
    publish(club.editor, "public", packet.code)
    assert inbox(club.fan) == ["New packet: “Noon cup”"]
    publish(club.editor, "unlisted", packet.code)
    assert inbox(club.fan) == []


def test_a_mention_in_a_reply_is_one_notice_and_its_words_stay_text(club):
    comment = comment_on(club, "@fan @editor <b>see</b> **this**")
    for _edit in range(2):
        tell_mentioned(club.editor, comment, comment.text)
    tell(club.editor, Kind.REPLY, comment, [club.fan.user, club.member.user, None])
    assert inbox(club.fan) == ["editor mentioned you on “Soft landings”"]
    assert inbox(club.member) == ["editor replied on “Soft landings”"]
    assert page_of(club.fan).select_one(".tidings p").get_text() == "@fan @editor <b>see</b> this"
    assert inbox(club.editor) == []


HIDINGS = {
    "private": lambda club: set_privacy(club.editor, club.sheet, private=True),
    "draft": lambda club: set_entry(club.editor, club.entry, EntrySettings(Status.DRAFT)),
    "entry deleted": lambda club: delete(club.editor, club.entry),
    "taken down": lambda club: take_down(OPERATOR, club.sheet, "It is a copy."),
    "sheet deleted": lambda club: delete(club.editor, club.sheet),
}


@pytest.mark.parametrize("hide", HIDINGS.values(), ids=HIDINGS)
def test_a_notice_shows_nothing_once_its_subject_is_hidden(club, hide):
    watch(club.fan, club.sheet)
    save(club.editor, "Stop on grass.")
    tell_mentioned(club.editor, comment_on(club, "@fan look"), "@fan look")
    assert unread(club.fan) == 2
    hide(club)
    assert (inbox(club.fan), unread(club.fan)) == ([], 0)
    assert personal_data(club.fan)["notices"] == []
    for notice in club.fan.user.notices.all():
        assert client_of(club.fan).get(f"/inbox/{notice.pk}/").status_code == 404


@pytest.mark.parametrize("column", ["hidden_at", "deleted_at"])
def test_a_hidden_or_deleted_comment_leaves_the_inbox(club, column):
    tell_mentioned(club.editor, comment_on(club, "@fan look"), "@fan look")
    assert unread(club.fan) == 1
    Comment.objects.update(**{column: timezone.now()})
    assert (inbox(club.fan), unread(club.fan)) == ([], 0)


def test_only_members_are_told_of_private_things_and_only_while_they_are_members(club):
    set_privacy(club.editor, club.sheet, private=True)
    tell_mentioned(club.editor, comment_on(club, "@fan @member"), "@fan @member")
    assert [notice.recipient for notice in Notice.objects.all()] == [club.member.user]
    assert unread(club.member) == 1
    club.member.user.memberships.all().delete()
    assert (inbox(club.member), unread(club.member)) == ([], 0)


def test_marking_as_read(club):
    for number in range(4):
        tell(OPERATOR, Kind.REVIEW_REQUEST, club.entry, [club.editor.user], occasion=number)
    first, second, third, _late = Notice.objects.order_by("pk")
    client = client_of(club.editor)
    client_of(club.fan).post("/inbox/", {"one": first.pk})
    for nonsense in ("x", "-1", "9" * 30):
        assert client.post("/inbox/", {"one": nonsense}).status_code == 302
    assert unread(club.editor) == 4
    assert client.get(f"/inbox/{first.pk}/").url == club.entry.get_absolute_url()
    client.post("/inbox/", {"one": second.pk})
    assert unread(club.editor) == 2
    client.post("/inbox/", {"up_to": third.pk})
    assert (unread(club.editor), len(inbox(club.editor))) == (1, 4)


def test_the_watch_button_goes_back_to_its_page_and_nowhere_else(club):
    url, client = "/games/kites/sheets/house/?sheets=house", client_of(club.fan)
    assert not page_of(club.fan, url).select(".inbox-link")
    for label, count in [("Watch this sheet", 1), ("Stop watching", 0)]:
        form = page_of(club.fan, url).select_one("form.watch")
        assert form.button.get_text() == label
        data = {field["name"]: field["value"] for field in form.select("[name]")}
        for _click in range(2):
            assert client.post(form["action"], data).url == url
        assert Watch.objects.count() == count
    assert client.post(form["action"], {"next": "//example.org/"}).url == form["action"]


def test_a_deleted_account_takes_its_notices_and_its_name(club):
    watch(club.fan, club.game)
    tell(club.fan, Kind.PLAYTEST, club.entry, editors_of(club.sheet.group_id))
    save(club.editor, "Stop on grass.")
    assert [row["url"] for row in personal_data(club.fan)["watches"]] == ["/games/kites/"]
    delete_account(club.fan)
    assert (Watch.objects.count(), Notice.objects.count()) == (0, 1)
    assert inbox(club.editor) == ["Somebody playtested “Soft landings”"]


def test_an_inbox_of_1000_makes_the_queries_of_one_of_10(club):
    watch(club.fan, club.game)
    thread, client, counts = comment_on(club, "").thread, client_of(club.fan), []
    for more in (10, 990):
        comments = Comment.objects.bulk_create(Comment(thread=thread) for _ in range(more))
        Notice.objects.bulk_create(
            Notice(recipient=club.fan.user, kind="reply", subject_type="comment", subject_id=c.pk)
            for c in comments
        )
        with CaptureQueriesContext(connection) as queries:
            assert b"replied" in client.get("/inbox/").content
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 10
    assert unread(club.fan) == 1000
