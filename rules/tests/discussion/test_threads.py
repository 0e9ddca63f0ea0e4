import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR
from rules.actions.books.editions import remove_edition
from rules.actions.discussion.comments import delete_comment, edit_comment, reply
from rules.actions.discussion.threads import Pointer
from rules.actions.handover import hand_over_game
from rules.actions.moderation.content import set_locked
from rules.errors import InputError
from rules.models import Comment, Edition, ErrataEntry, Game, Group, Notice, Thread
from rules.queries.personal_data import personal_data
from rules.tests.builders import add_book
from rules.tests.discussion.talking import counts_beside, on_rule
from rules.tests.kites import add_kites, publish
from rules.tests.people import add_actor

RULE = "/games/demo/rules/launching/"
ENTRY = "/games/demo/entries/soft-collisions/"
NEW = "discussion/new/"


def test_a_comment_on_typed_words_is_counted_beside_them_until_resolved(
    kites, player, editor, client_of, client
):
    counter = Game.objects.get().content_counter
    posted = client_of(player).post(RULE + NEW, {"words": "ROLL a die", "text": "*Which* die?"})
    assertContains(client.get(posted.url), "Then <mark>roll a die</mark>.")
    assertContains(client.get(posted.url), "<em>Which</em> die?")
    for _double_tap in range(2):
        client_of(editor).post(posted.url, {"text": "A D6."})

    assert counts_beside(client.get(RULE)) == {"launching-p2": 2}
    assert counts_beside(client.get("/games/demo/rules/flying/")) == {"launching-p2": 2}
    assert Notice.objects.get(recipient=player.user).kind == "reply"
    assert Game.objects.get().content_counter == counter

    client_of(player).post(posted.url + "resolve/")
    assert counts_beside(client.get(RULE)) == {}
    assertContains(client.get(RULE), "Comments (2)")
    client_of(player).post(posted.url + "resolve/", {"do": "reopen"})
    assert counts_beside(client.get(RULE)) == {"launching-p2": 2}


def test_a_paragraph_can_be_chosen_from_the_form(kites, player, client_of, client):
    form = client_of(player).get(RULE + NEW).context["form"]
    key, label = form.fields["paragraph"].choices[1]
    assert label == "1. Run five paces."
    client_of(player).post(RULE + NEW, {"paragraph": key, "text": "Far."})
    assert counts_beside(client.get(RULE)) == {"launching-p1": 1}


@pytest.mark.parametrize(
    ("sent", "error"),
    [
        ({"words": "three paces"}, "Those words aren&#x27;t in this text"),
        ({"words": "."}, "more than one paragraph"),
        ({"paragraph": "0-00000000"}, "The text changed while you were writing"),
        ({"text": "My long thought. " * 700}, "there is room for 10,000"),
        ({"text": f"My long thought. ![](/pictures/{'a' * 64})"}, "isn&#x27;t on the site"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(kites, player, client_of, sent, error):
    response = client_of(player).post(RULE + NEW, {"text": "My long thought."} | sent)
    assertContains(response, error)
    assertContains(response, "My long thought.")
    assert not Thread.objects.exists()


def test_a_comment_stays_text(kites, player, client):
    said = (
        "<script>x</script> [a](https://example.org) [b](javascript:x) ![c](https://example.org/c)"
    )
    thread = on_rule(player, "launching", said)
    page = client.get(thread.get_absolute_url())
    assertContains(page, 'href="https://example.org" rel="nofollow ugc')
    for response in (page, client.get(RULE + "discussion/")):
        for markup in ("<script>x", 'href="javascript', "<img"):
            assertNotContains(response, markup)


def test_edits_have_a_history_and_deleting_takes_it_all(kites, player, editor, client_of, client):
    thread = on_rule(player, "launching", "Five is too far.")
    url = thread.comments.get().get_absolute_url()
    answer = reply(editor, thread, "It is fine.")
    client_of(player).post(url + "edit/", {"text": "Five is too near."})
    assertContains(client.get(url + "history/"), "<del>far</del>")
    assert personal_data(player)["comments"][0]["earlier_texts"] == ["Five is too far."]

    client_of(player).post(url + "delete/")
    page = client.get(url, follow=True)
    assertContains(page, "Its author deleted this comment.")
    assertContains(page, "It is fine.")
    assert client.get(url + "history/").status_code == 404
    assert not Comment.objects.filter(earlier__isnull=False).exists()

    delete_comment(editor, answer)
    assertContains(client.get(RULE + "discussion/"), "Nobody has commented yet")
    assertNotContains(client.get(RULE), "Comments (")


def test_a_hidden_comment_is_read_only_by_its_author_and_moderators(
    kites, player, editor, client_of, client
):
    url = client_of(player).post(ENTRY + NEW, {"text": "Rubbish."}).url
    comment = Comment.objects.get()
    Comment.objects.update(hidden_at=timezone.now())
    for reader in (player, editor):
        assertContains(client_of(reader).get(url), "Rubbish.")
    for other in (client, client_of(add_actor("member", group="hill", role="member"))):
        for page in (url, ENTRY, ENTRY + "discussion/"):
            assertNotContains(other.get(page), "Rubbish.")
            assertContains(other.get(page), "A moderator hid this comment.")
        assert other.get(comment.get_absolute_url() + "history/").status_code == 404
    with pytest.raises(InputError, match="hidden"):
        edit_comment(player, comment, "Lovely.")


def test_a_locked_thread_takes_words_only_from_its_moderators(kites, player, editor, client_of):
    url = client_of(player).post(ENTRY + NEW, {"text": "No."}).url
    opened = Thread.objects.get()
    Thread.objects.update(locked_at=timezone.now())
    refused = client_of(player).post(url, {"text": "One more thing."})
    assertContains(refused, "takes no more changes")
    assertContains(refused, "One more thing.")
    with pytest.raises(InputError, match="locked"):
        edit_comment(player, opened.comments.get(), "Yes.")
    assert reply(editor, opened, "Closed.").thread.comments.count() == 2


def test_sheets_and_packets_have_threads(kites, player, client_of, client):
    packet = publish(description="Bring a red kite.").packet.get_absolute_url()
    sheet = "/games/demo/sheets/club/"
    for page, words in [(sheet, "Sundays"), (packet, "red kite"), (ENTRY, "ended too soon")]:
        url = client_of(player).post(page + NEW, {"words": words, "text": "Really?"}).url
        assertContains(client.get(url), f"<mark>{words}</mark>")
        assertContains(client.get(page + "discussion/"), f"<q>{words}</q>")
    assertContains(client.get(sheet), "All comments (2)")
    assertContains(client.get(sheet), "Comments (1)")
    assertNotContains(client.get(packet), "Really?")
    # The packet is unlisted, and its thread would lead to its code.
    assertNotContains(client.get("/games/demo/discussion/"), "red kite")


def test_comments_outlive_their_author_and_pass_to_a_new_curator(kites, player, client):
    thread = on_rule(player, "launching")
    player.user.delete()
    hand_over_game(OPERATOR, thread.game, Group.objects.get(slug="beach"))
    assertContains(client.get(thread.get_absolute_url()), "A deleted account")
    assert Thread.objects.get().group.slug == "beach"


def test_comments_outlive_the_edition_that_printed_their_rule(db, player, client):
    add_book("## Landing\n\nStop on any field.")
    thread = on_rule(player, "landing", "Any field at all?", Pointer(words="any field"))
    remove_edition(OPERATOR, Edition.objects.get())
    for url in (thread.get_absolute_url(), "/games/demo/discussion/"):
        assertContains(client.get(url), "Any field at all?")


def test_a_new_curator_cannot_undo_an_administrators_lock(kites, player):
    thread = on_rule(player, "launching")
    set_locked(OPERATOR, thread, "Heated.", on=True)
    hand_over_game(OPERATOR, thread.game, Group.objects.get(slug="beach"))
    thread.refresh_from_db()
    with pytest.raises(PermissionDenied):
        set_locked(add_actor("newcomer", group="beach"), thread, "Ours now.", on=False)


def test_a_thousand_comments_take_as_many_queries_as_ten(kites, player, editor, client_of):
    reader, entry = client_of(editor), ErrataEntry.objects.get(slug="soft-collisions")
    first = on_rule(player, "launching", pointer=Pointer(words="roll a die"))
    columns = {"game": first.game, "title": "Any", "anchor": first.anchor}
    pages = [
        RULE,
        RULE + "discussion/",
        first.get_absolute_url(),
        ENTRY,
        "/games/demo/sheets/club/",
    ]

    def queries_after_adding(count):
        threads = [Thread(rule=first.rule, edition=first.edition, **columns) for _ in range(count)]
        threads += [Thread(entry=entry, **columns) for _ in range(count)]
        threads = Thread.objects.bulk_create(threads) + [first] * count
        Comment.objects.bulk_create(
            Comment(thread=t, author=player.user, text="So.") for t in threads
        )
        counts = []
        for page in pages:
            reader.get(page)
            with CaptureQueriesContext(connection) as queries:
                assert reader.get(page).status_code == 200
            counts.append(len(queries))
            if page == RULE:
                assert sum("rules_thread" in query["sql"] for query in queries) == 1
        return counts

    few = queries_after_adding(10)
    assert queries_after_adding(990) == few
    assert max(few[:3]) <= 16
    last = reader.get(first.comments.latest("pk").get_absolute_url())
    assert "?page=21#comment-" in last.url


@pytest.mark.both_databases
def test_simultaneous_edits_lose_no_wording(transactional_db):
    add_kites()
    player = add_actor("player")
    on_rule(player, "launching", "Zero.")
    ready = threading.Barrier(3)

    def edit(text):
        try:
            comment = Comment.objects.get()
            ready.wait()
            edit_comment(player, comment, text)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(edit, ["One.", "Two.", "Three."]))
    comment = Comment.objects.get()
    wordings = [comment.text, *comment.earlier.values_list("text", flat=True)]
    assert sorted(wordings) == ["One.", "Three.", "Two.", "Zero."]
