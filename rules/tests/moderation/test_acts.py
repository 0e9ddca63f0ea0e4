import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from pytest_django.asserts import assertContains, assertNotContains

from rules import access
from rules.access import Viewer
from rules.actions.moderation.content import set_hidden, set_locked
from rules.actions.moderation.people import block, reinstate, suspend, unblock
from rules.errors import InputError
from rules.models import Group, ModerationLog, PlaytestReport
from rules.models.base import FrozenError
from rules.queries.people import administrators
from rules.tests.moderation.things import client_of, url_of
from rules.tests.people import add_actor, add_user

WHY = {"reason": "It is an advert."}


def test_hiding_and_locking_can_be_undone_and_the_log_cannot(hill):
    playtest = PlaytestReport.objects.create(
        revision=hill.sheet.entries.first().live_revision, games=1, verdict="unclear"
    )
    client = client_of(hill.editor)
    for thing, field, do, undo in [
        (hill.comment, "hidden_at", "hide", "show"),
        (playtest, "hidden_at", "hide", "show"),
        (hill.comment.thread, "locked_at", "lock", "unlock"),
    ]:
        stored = type(thing).objects.values_list(field, flat=True)
        assertContains(client.post(url_of(thing, do), {}), "Give a reason")
        assert stored.get() is None
        client.post(url_of(thing, do), WHY)
        assert stored.get() is not None
        assertContains(client.post(url_of(thing, do), WHY), "done already")
        client.post(url_of(thing, undo), WHY)
        assert stored.get() is None

    assertContains(client.get("/groups/hill/moderation/log/"), WHY["reason"], count=6)
    line = ModerationLog.objects.first()
    for alter in (line.save, line.delete, lambda: ModerationLog.objects.update(reason="")):
        with pytest.raises(FrozenError):
            alter()


def test_a_group_moderates_only_its_own_and_cannot_overrule_an_administrator(hill):
    editor, administrator = Viewer.of(hill.editor), Viewer.of(hill.administrator)
    with pytest.raises(PermissionDenied):
        set_locked(add_actor("rival", group="beach"), hill.comment.thread, "Ours now.", on=True)
    set_hidden(administrator, hill.comment, "Unlawful.", on=True)
    with pytest.raises(PermissionDenied, match="An administrator did this"):
        set_hidden(editor, hill.comment, "We like it.", on=False)
    hill.comment.refresh_from_db()
    assert hill.comment.hidden_at


def test_a_block_silences_somebody_in_one_group_until_it_is_lifted(hill):
    editor, heckler = Viewer.of(hill.editor), Viewer.of(hill.heckler)
    block(editor, hill.group, hill.heckler, "Adverts.")
    with pytest.raises(PermissionDenied, match="The reason: Adverts"):
        access.require_voice(heckler, hill.group.pk)
    assert access.require_voice(heckler, Group.objects.get(slug="beach").pk) == hill.heckler
    assert client_of(hill.heckler).get(hill.sheet.get_absolute_url()).status_code == 200
    typed = "A reply that took a long time to write"
    refused = client_of(hill.heckler).post(hill.comment.thread.get_absolute_url(), {"text": typed})
    assertContains(refused, typed, status_code=refused.status_code)
    assert hill.comment.thread.comments.count() == 1

    unblock(editor, hill.group, hill.heckler, "They apologised.")
    assert access.require_voice(heckler, hill.group.pk) == hill.heckler
    with pytest.raises(InputError, match="edits for this group"):
        block(Viewer.of(hill.administrator), hill.group, hill.editor, "Bossy.")


def test_suspending_ends_sessions_for_good_and_signing_in_says_why(
    hill, client, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.EMAIL_HOST, settings.ERRATA_URL = "mail.example.org", "https://rules.example.org"
    person, administrator = add_user("pest", password="four unrelated"), hill.administrator
    busy, idle = client_of(person), client_of(person)

    def sign_in(password):
        return client.post("/accounts/login/", {"login": "pest", "password": password})

    with django_capture_on_commit_callbacks(execute=True):
        client_of(administrator).post(f"/site/people/{person.pk}/suspend/", WHY)
        assert busy.get("/you/").status_code == 302
    with pytest.raises(PermissionDenied, match="suspended"):
        access.require_voice(Viewer.of(person), None)
    assertNotContains(sign_in("a wrong guess"), "suspended")
    assertContains(sign_in("four unrelated"), WHY["reason"], status_code=403)
    client.post("/accounts/password/reset/", {"email": person.email})
    assert mailoutbox == []
    assertNotContains(client_of(hill.editor).get("/groups/hill/moderation/log/"), "pest")

    reinstate(Viewer.of(administrator), person, "A mistake.")
    assert idle.get("/you/").status_code == 302
    assert sign_in("four unrelated").url == "/you/"


@pytest.mark.both_databases
def test_two_administrators_who_suspend_each_other_at_once_leave_one(transactional_db):
    pair, start = [add_actor(name, is_superuser=True) for name in "ab"], threading.Barrier(2)

    def attempt(actor, other):
        start.wait()
        try:
            return suspend(actor, other.user, "A quarrel.")
        except InputError as error:
            return str(error)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        [refusal] = filter(None, pool.map(attempt, pair, reversed(pair)))
    assert "only administrator" in refusal
    assert administrators().count() == ModerationLog.objects.count() == 1
