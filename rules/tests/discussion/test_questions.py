import pytest
from pytest_django.asserts import assertContains, assertNotContains

from rules.actions.discussion.comments import delete_comment, reply
from rules.models import ErrataEntry, Notice, Thread
from rules.tests.builders import add_book, add_sheet
from rules.tests.discussion.talking import on_rule
from rules.tests.kites import BOOK, add_kites
from rules.tests.people import add_actor


def answer(client, thread, **typed):
    """Sends the form as it opens, but for what is typed."""
    url = thread.get_absolute_url() + "answer/"
    return client.post(url, client.get(url).context["form"].initial | typed)


@pytest.mark.parametrize("with_book", [True, False])
def test_an_answer_becomes_a_house_entry_linked_both_ways(
    db, player, editor, client_of, client, with_book
):
    add_kites(with_book=with_book)
    thread = on_rule(player, "launching", "May I walk?", is_question=True)
    reply(editor, thread, "Yes, briskly.")
    for _double_tap in range(2):
        answer(client_of(editor), thread, sheet="club")

    entry = thread.answers.get()
    rule = client.get("/games/demo/rules/launching/?sheets=club")
    assertContains(rule, "May I walk?")
    assertContains(rule, "Yes, briskly.")
    assertContains(client.get(thread.get_absolute_url()), "House answer")
    assertContains(client.get(thread.get_absolute_url()), entry.get_absolute_url())
    assertContains(client.get(entry.get_absolute_url()), thread.get_absolute_url())
    assert Notice.objects.filter(recipient=player.user, kind="answered").count() == 1
    # A club's answer doesn't close a question that is the curator's to moderate.
    assert Thread.objects.get().resolved_at is None


def test_the_curator_answers_officially_about_a_rule_that_has_no_page(
    db, player, client_of, client
):
    errata = "### Entry: Run\n\nLaunching (p.4RB): Change “three” to “five”."
    add_sheet(errata, slug="errata", group="press", official=True, source="https://example.org")
    sent = {"text": "Do knots slip?", "is_question": "on"}
    url = client_of(player).post("/games/demo/discussion/new/", sent).url
    curator = client_of(add_actor("curator", group="press"))
    answer(curator, Thread.objects.get(), sheet="errata", rule="Knots", answer="Never.")

    assertContains(client.get("/games/demo/rules/knots/"), "Never.")
    assertContains(client.get(url), "Official answer")
    assertContains(client.get(url), "curator resolved this")


def test_a_private_question_is_published_only_on_purpose(db, editor, client_of, client):
    add_book(BOOK, group="hill", private=True)
    thread = on_rule(editor, "gusts", "How high?", is_question=True)
    typed = {"sheet": "group:hill", "answer": "Very."}
    assertContains(answer(client_of(editor), thread, **typed), "This thread is private")
    assert not ErrataEntry.objects.exists()

    answer(client_of(editor), thread, reveal="on", **typed)
    page = client.get(thread.answers.get().get_absolute_url())
    assertContains(page, "How high?")
    assertNotContains(page, thread.token)


def test_a_question_waits_in_its_groups_queue_until_an_editor_answers(db, player, client_of):
    add_book(BOOK, group="press")
    curator = add_actor("curator", group="press")
    on_rule(player, "gusts", "Too strong.")
    thread = on_rule(player, "gusts", "How *high*?", is_question=True)
    delete_comment(player, on_rule(player, "gusts", "Eh?", is_question=True).comments.get())
    reply(add_actor("bystander", group="hill"), thread, "I wonder too.")
    assertContains(client_of(curator).get("/groups/press/"), "1 thing waits")
    assertContains(client_of(curator).get("/groups/press/queue/"), "How high?")

    reply(curator, thread, "Very.")
    assertContains(client_of(curator).get("/groups/press/queue/"), "Nothing is waiting")
