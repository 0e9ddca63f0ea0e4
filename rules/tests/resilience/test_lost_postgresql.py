"""A PostgreSQL that can't be reached, or won't write, under a running server."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from rules.tests.postgres import new_database
from rules.tests.resilience import club
from rules.tests.resilience.outages import (
    TYPED,
    assert_ended_with_a_message,
    assert_explained,
    assert_logged_briefly,
)
from rules.tests.resilience.relay import Relay
from rules.tests.resilience.sites import forked_site, wait_until
from rules.tests.resilience.stores import Postgresql

LOST = "The site can't reach its database"


@pytest.fixture(scope="module")
def store():
    with new_database(migrated=True) as url:
        yield Postgresql(url)


@pytest.fixture(scope="module")
def relay(store):
    relay = Relay(store.url)
    relay.mend()
    yield relay
    relay.cut()


@pytest.fixture(scope="module")
def site(tmp_path_factory, static, relay):
    with forked_site(tmp_path_factory.mktemp("site"), static, database_url=relay.url) as site:
        site.furnish()
        site.serve("--workers", 1)
        yield site


@contextmanager
def cut(relay):
    relay.cut()
    try:
        yield
    finally:
        relay.mend()


def test_every_page_says_so_and_works_again_with_no_restart(site, store, relay, organiser):
    visitor = site.browser()
    paths = ["/", club.RULE, f"/p/{club.packet_code(store)}/", "/games/none/"]

    def statuses():
        return [who.get(path).status_code for who in (visitor, organiser) for path in paths]

    assert statuses() == [200, 200, 200, 404] * 2
    with cut(relay):
        for path in paths:
            assert_explained(visitor.get(path), LOST)
            assert_explained(organiser.get(path), LOST)
        assert_explained(organiser.get("/no/such/route/"), LOST)
        assert_explained(club.comment(organiser, TYPED), LOST, typed=TYPED)
        assert visitor.get("/healthz").status_code == 503
    assert statuses() == [200, 200, 200, 404] * 2
    assert club.comment(organiser, "Is it back?").url.startswith("/threads/")
    wait_until(lambda: site.log.read_text().count("Unavailable (lost)") == 10, site.log.read_text)
    assert_logged_briefly(site, "Connection refused")


def test_programs_get_json_and_htmx_gets_a_sentence(site, relay, organiser):
    with cut(relay):
        api = site.browser().get("/api/v1/games/")
        fragment = organiser.get(club.RULE, {"HX-Request": "true"})
    assert (api.status_code, api.headers["Access-Control-Allow-Origin"]) == (503, "*")
    assert json.loads(api.text) == {"detail": fragment.text}
    assert (fragment.status_code, fragment.headers.get_content_type()) == (503, "text/plain")
    assert fragment.text.startswith(LOST)


def test_a_restart_between_requests_fails_none(site, relay, organiser):
    for _ in range(3):
        with cut(relay):
            pass
        assert organiser.get("/you/").status_code == 200


def test_a_write_that_loses_its_connection_half_way_stores_nothing(site, store, relay, organiser):
    before = store.checked_rows()
    with ThreadPoolExecutor(1) as pool, store.opened() as holder, holder.transaction():
        holder.execute("LOCK rules_comment IN SHARE MODE")
        sending = pool.submit(club.comment, organiser, TYPED)
        waiting = (
            "SELECT 1 FROM pg_locks WHERE relation = 'rules_comment'::regclass AND NOT granted"
        )
        wait_until(lambda: store.query(waiting))
        with cut(relay):
            assert_explained(sending.result(), LOST, typed=TYPED)
    assert store.checked_rows() == before


def test_a_read_only_database_can_be_read(site, store, relay, organiser):
    with store.opened() as database:
        alter = f"ALTER DATABASE {database.info.dbname}"
        with cut(relay):
            database.execute(f"{alter} SET default_transaction_read_only = on")
        try:
            assert organiser.get(f"{club.GAME}rules.html").status_code == 200
            refusal = club.comment(organiser, TYPED)
        finally:
            with cut(relay):
                database.execute(f"{alter} RESET default_transaction_read_only")
    assert_explained(refusal, "The site is read-only for now", typed=TYPED)


@pytest.mark.parametrize("command", ["serve", "rebuild_index", "clearsessions"])
def test_commands_end_with_a_message(site, relay, command):
    with cut(relay):
        assert_ended_with_a_message(site.run(command), "DATABASE_URL")
