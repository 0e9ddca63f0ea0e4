from dataclasses import replace
from functools import partial

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR, PUBLIC
from rules.actions.playtests import feedback
from rules.models import FeedbackAnswer, PacketFeedback
from rules.tests.kites import publish
from rules.tests.playtests.conftest import ENTRY, client_of, queries_for
from rules.tests.racing import successes

SHOWN = "data-feedback>"


@pytest.fixture
def version(entry):
    version = publish()
    feedback.set_feedback(OPERATOR, version.packet, is_open=True)
    return version


@pytest.fixture
def form(version):
    return f"/p/{version.packet.code}/feedback/"


@pytest.fixture
def summary(version):
    return f"/packets/{version.packet.code}/feedback/"


def test_the_kept_front_page_follows_opening_and_closing(client, editor, version, form, summary):
    front = version.packet.get_absolute_url()
    assertContains(client.get(front), SHOWN)
    stamp = client.get(f"{front}offline.json").json()["stamp"]
    editor.post(summary, {"do": "close"})
    assertNotContains(client.get(front), SHOWN)
    assertContains(client.get(form), "isn't taking feedback")
    check = client.get(f"{front}offline.json").json()
    assert (check["takes_feedback"], check["stamp"]) == (False, stamp)
    late = client.post(form, {"remark": "Just in time?"})
    assertContains(late, "has closed feedback")
    assertContains(late, "Just in time?")
    assert not PacketFeedback.objects.exists()
    editor.post(summary, {"do": "open"})
    assertContains(client.get(front), SHOWN)


def test_players_are_asked_about_house_rules_and_a_second_go_replaces_the_first(
    client, entry, form, summary
):
    page = client.get(form)
    assertContains(page, "Soft collisions")
    assertNotContains(page, "Longer run")
    assertContains(client.post(form, {}), "at least one rule")
    client.post(form, {f"entry-{entry.pk}": "keep", "remark": "Lovely."})
    again = client.post(form, {f"entry-{entry.pk}": "drop", "remark": "<i>No"}, follow=True)
    assertContains(again, f'value="drop" id="id_entry-{entry.pk}_2" checked')
    assertNotContains(Client().get(form), "&lt;i&gt;No")
    assert FeedbackAnswer.objects.get().wish == "drop"
    read = client_of("member", group="hill", role="member").get(summary)
    assertContains(read, "&lt;i&gt;No")
    assertContains(read, f'<a href="{ENTRY}">Strong gusts</a>')
    assertNotContains(read, "Lovely.")
    assertNotContains(read, "Close feedback")


def test_answers_outlast_their_rule_until_an_editor_deletes_them(
    client, editor, entry, version, form, summary
):
    client.post(form, {f"entry-{entry.pk}": "drop"})
    Client().post(form, {"remark": "Buy kites here."})
    publish(version.packet.code, off=[entry.slug])
    assertNotContains(client.get(form), "Strong gusts")
    assertContains(editor.get(summary), "Not in the newest version")
    spam = PacketFeedback.objects.exclude(remark="").get()
    assertContains(editor.post(summary, {"do": f"discard {spam.pk}"}, follow=True), "1 reply")
    assertContains(editor.post(summary, {"do": "discard"}), "Use one of this page")
    editor.post(summary, {"do": "discard all"})
    assert not PacketFeedback.objects.exists()


def test_a_hall_behind_one_address_all_answer(editor, entry, version, form, summary):
    Client().post(form, {f"entry-{entry.pk}": "keep", "remark": "First."})
    few = queries_for(editor, summary), queries_for(Client(), form)
    for phone in range(199):
        wishes = {entry.pk: "change"}
        feedback.give_feedback(PUBLIC, version, wishes, "Hm.", sender=phone, address="127.0.0.1")
    assert Client().post(form, {"remark": "Last."}).status_code == 302
    assertContains(editor.get(summary), "201 replies")
    assert (queries_for(editor, summary), queries_for(Client(), form)) == few


def test_flooding_is_bounded_by_phone_by_address_and_in_all(client, form, monkeypatch):
    monkeypatch.setattr(feedback, "FIRST_REPLIES", replace(feedback.FIRST_REPLIES, times=2))
    monkeypatch.setattr(feedback, "REPLACEMENTS", replace(feedback.REPLACEMENTS, times=1))
    monkeypatch.setattr(feedback, "MOST_REPLIES", 3)

    def send(phone, address="127.0.0.1"):
        return phone.post(form, {"remark": "Kept words"}, REMOTE_ADDR=address)

    assert [send(each).status_code for each in (client, Client())] == [302, 302]
    assertContains(send(Client()), "Kept words", status_code=429)
    assert [send(client).status_code for _ in range(2)] == [302, 429]
    assert send(Client(), "127.0.0.2").status_code == 302
    assertContains(send(Client(), "127.0.0.3"), "all the replies it can hold", status_code=429)


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_resends_that_cross_leave_one_whole_reply(entry, version):
    send = partial(feedback.give_feedback, PUBLIC, version, sender="phone", address="127.0.0.1")
    wishes = ("keep", "change", "drop")
    assert successes(*(partial(send, {entry.pk: wish}, wish) for wish in wishes)) == 3
    assert PacketFeedback.objects.get().remark == FeedbackAnswer.objects.get().wish
