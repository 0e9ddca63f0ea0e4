"""Long imports. Inside a test's transaction no process is launched, so `run_job` stands in."""

import time
from contextlib import closing
from threading import Event, Thread

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from rules.actions.books.book_jobs import folder_of
from rules.management.book_tasks import run_job
from rules.models import BookJob, Edition
from rules.models.locks import trying_lock
from rules.tests.views.books.test_uploading import PUBLIC, TEXT, UPLOAD, paste
from rules.tests.views.pages import GAME, links, soup, words

pytestmark = pytest.mark.both_databases

LONG = "".join(f"## Knot {n}x\n\n{'Tie the line tight. ' * 20}\n\n" for n in range(310))
POLL = {"headers": {"HX-Request": "true"}}


@pytest.fixture(autouse=True)
def usual_priority(monkeypatch):
    monkeypatch.setattr("rules.management.book_tasks._NICENESS", 0)


def finish(client, url):
    run_job(BookJob.objects.latest("pk").pk)
    return client.get(url, follow=True)


def watch(client, url):
    for _ in range(600):
        if "HX-Refresh" in client.get(url, **POLL):
            break
        time.sleep(0.1)
    return client.get(url, follow=True)


@pytest.mark.django_db(transaction=True)
def test_a_long_book_is_read_and_added_by_other_processes(curator, client):
    preview = watch(curator, paste(curator, LONG))
    assert "310 rules were found" in words(preview)
    done = watch(curator, curator.post(preview.request["PATH_INFO"], PUBLIC).url)
    assert "has been added" in words(done, ".message")
    assert "Knot 309x" in words(client.get(f"{GAME}search/?q=309x"))


def test_a_job_can_be_watched_without_javascript_and_found_again(curator):
    url = paste(curator, LONG)
    assert soup(curator.get(url)).select("noscript meta[http-equiv=refresh]")
    assert url in links(curator.get(f"{GAME}books/"))
    BookJob.objects.update(progress="Reading page 9")
    assert b"Reading page 9" in curator.get(url, **POLL).content


def test_a_failed_reading_gives_its_message_with_the_form_as_it_was(curator):
    sent = {"chosen": SimpleUploadedFile("old.pdf", b"{\\rtf1 Flying}"), "pasted": TEXT}
    reply = finish(curator, curator.post(UPLOAD, sent).url)
    assert "old.pdf" in words(reply, ".errors")
    assert soup(reply).textarea.text.strip() == TEXT
    assert soup(reply).select_one("form[data-slow]")["action"] == UPLOAD
    assert not folder_of(BookJob.objects.get()).exists()


def test_a_failed_adding_keeps_the_upload_and_the_answers(curator):
    preview = finish(curator, paste(curator, LONG)).request["PATH_INFO"]
    url = curator.post(preview, PUBLIC | {"label": "no good"}).url
    assert curator.post(preview, PUBLIC).url == url
    edit = {"version": 0, "move": "drop", "rule": 0}
    assert "being added" in words(curator.post(f"{preview}outline/", edit), ".errors")
    reply = finish(curator, url)
    assert "can't label an edition" in words(reply, ".errors")
    assert soup(reply).select_one("[name=title]")["value"] == "Core rules"
    finish(curator, curator.post(preview, PUBLIC).url)
    assert Edition.objects.get().printed_rules.count() == 310


def test_a_job_whose_process_died_says_so_and_can_be_retried(curator):
    url = paste(curator, LONG)
    BookJob.objects.update(state=BookJob.State.RUNNING)
    assert "stopped before it had finished" in words(curator.get(url))
    curator.post(f"{url}retry/")
    assert "310 rules were found" in words(finish(curator, url))


def test_one_person_has_only_two_jobs_at_once(curator):
    paste(curator, LONG), paste(curator, LONG)
    assert "2 books being imported" in words(curator.post(UPLOAD, {"pasted": LONG}), ".errors")


def test_a_write_that_gives_up_waiting_for_an_import_shows_what_was_typed(curator):
    def locked(execute, sql, *others):
        if sql.startswith("INSERT"):
            raise OperationalError("database is locked")
        return execute(sql, *others)

    curator.raise_request_exception = False
    with connection.execute_wrapper(locked):
        reply = curator.post(UPLOAD, {"pasted": TEXT})
    assert reply.status_code == 503
    assert "Move three squares." in words(reply, ".typed")


def test_a_job_is_at_work_for_as_long_as_its_lock_is_held(curator):
    url = paste(curator, LONG)
    BookJob.objects.update(state=BookJob.State.RUNNING)

    def hold():
        with closing(connection), trying_lock(lock):
            held.set()
            seen.wait()

    lock, held, seen = BookJob.objects.get().lock_name, Event(), Event()
    Thread(target=hold, daemon=True).start()
    held.wait()
    reply = curator.post(f"{url}discard/", follow=True)
    seen.set()
    assert "still running" in words(reply, ".message")
    assert "Reading the book" in words(reply)
