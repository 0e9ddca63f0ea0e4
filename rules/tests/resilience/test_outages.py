"""Failures at one chosen statement, which a real disk can't be made to aim at."""

import pytest
from django.db import Error, OperationalError, connection, transaction

from rules.management.secret import use_shared_secret
from rules.models import SiteSecret, Thread, User
from rules.outages import Outage, outage_behind, skipped_during
from rules.tests.builders import add_book
from rules.tests.following.club import BOOK
from rules.tests.people import add_user
from rules.tests.postgres import new_database
from rules.tests.resilience import club
from rules.tests.resilience.stores import Postgresql


def failing_at(words, error):
    def fail(execute, sql, *others):
        if words in sql:
            raise error
        return execute(sql, *others)

    return connection.execute_wrapper(fail)


@pytest.fixture
def client(client):
    client.raise_request_exception = False
    return client


def test_a_fault_in_the_code_is_still_a_500_with_its_traceback(client, db, caplog):
    with failing_at("rules_game", ZeroDivisionError("a fault")):
        assert client.get("/").status_code == 500
    assert "Traceback" in caplog.text


def test_a_mistaken_query_is_no_outage(db):
    with pytest.raises(Error) as mistake, connection.cursor() as cursor:
        cursor.execute("SELECT nothing_of_the_kind FROM rules_game")
    assert outage_behind(mistake.value) is None


@pytest.mark.parametrize(
    ("condition", "outage"),
    [
        ("disk_full", Outage.FULL),
        ("too_many_connections", Outage.BUSY),
        ("deadlock_detected", Outage.BUSY),
        ("admin_shutdown", Outage.LOST),
        ("undefined_table", Outage.LOST),
        ("data_corrupted", Outage.DAMAGED),
        ("program_limit_exceeded", None),
    ],
)
def test_postgresqls_own_conditions_are_told_apart(postgresql, condition, outage):
    with pytest.raises(Error) as raised, connection.wrap_database_errors:
        postgresql.execute(f"DO $$ BEGIN RAISE {condition}; END $$")
    assert outage_behind(raised.value) == (outage and (outage, condition))


@pytest.fixture(scope="module")
def postgresql():
    with new_database() as url, Postgresql(url).opened() as database:
        yield database


def test_a_write_inside_a_transaction_is_never_skipped(db):
    with pytest.raises(OperationalError), transaction.atomic(), skipped_during(Outage.FULL):
        raise OperationalError("database or disk is full")


def test_what_was_saved_is_acknowledged_though_its_rate_limit_cant_be_counted(
    client, transactional_db
):
    add_book(BOOK, "kites")
    client.force_login(add_user("fan"))
    with failing_at('INTO "rules_tally"', OperationalError("database is locked")):
        reply = club.comment(client, "Is it windy?")
    assert reply.url == Thread.objects.get().get_absolute_url()


def test_an_account_isnt_stored_without_its_address(client, db):
    sent = {"username": "fan", "email": "fan@example.org", "password1": "a long tail of ribbons"}
    with failing_at('INTO "account_emailaddress"', OperationalError("database or disk is full")):
        reply = client.post("/accounts/signup/", sent)
    assert reply.status_code == 503
    assert sent["password1"] not in reply.text
    assert not User.objects.exists()


@pytest.mark.parametrize(("given", "used"), [("", "shared"), ("given", "given")])
def test_a_stored_secret_is_used_unless_one_is_given(db, settings, monkeypatch, given, used):
    monkeypatch.setenv("ERRATA_SECRET_KEY", given)
    settings.SECRET_KEY = given or "the folder's"
    SiteSecret.objects.create(name="signing", value="shared")
    use_shared_secret()
    assert used == settings.SECRET_KEY
