import re
from contextlib import nullcontext
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.urls import URLResolver, get_resolver, resolve

from rules.actions.entries.entry_editing import rehearsal
from rules.tests.routes.table import ROLES, ROWS, Row

WRITE = re.compile(
    r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "rules_(?!game" SET "content)'
)
HTMX = {"HX-Request": "true"}

each_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.method} {row.url}")


def all_routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + (str(each.pattern).removeprefix("^") if prefix else str(each.pattern))
        if isinstance(each, URLResolver):
            yield from all_routes(each.url_patterns, route)
        else:
            yield route


def route_of(row, world):
    return resolve(urlsplit(row.url.format(**world.names)).path).route


def attempt(row, client, world, **options):
    """The reply, and whether the request wrote to our tables."""
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    # What a GET stores, such as a PDF, stays until the test ends and saves making it again.
    undoing = rehearsal() if row.method == "POST" else nullcontext()
    with undoing, connection.execute_wrapper(note):
        response = row.send(client, world.names, **options)
    return response, any(map(WRITE.match, statements))


def test_every_route_is_in_the_table(world):
    routes = set(all_routes(get_resolver().url_patterns))
    assert routes - {route_of(row, world) for row in ROWS} == set()


def test_a_route_with_no_row_for_writing_writes_nothing(world, client_of):
    writing = {route_of(row, world) for row in ROWS if row.method == "POST"}
    reading = {route_of(row, world): row for row in ROWS if route_of(row, world) not in writing}
    for row in reading.values():
        response, wrote = attempt(Row(row.url, [], data={}), client_of("owner"), world)
        assert response.status_code < 500 and not wrote, row.url


def check(row, roles, world, client_of):
    """The fragment is asked for by everyone who is refused, and by one who isn't."""
    expected, statuses = dict(zip(ROLES, row.statuses, strict=True)), {}
    for role in roles:
        page, wrote = attempt(row, client_of(role), world)
        status = statuses[role] = page.status_code
        to_sign_in = "/accounts/login/" in page.get("Location", "")
        is_last_to_get_it = status not in row.statuses[ROLES.index(role) + 1 :]
        if to_sign_in or status >= 400 or is_last_to_get_it:
            fragment, _ = attempt(row, client_of(role), world, headers=HTMX)
            if to_sign_in:
                assert fragment.status_code in (302, 401) or "HX-Redirect" in fragment, role
            elif status >= 400 or fragment.status_code >= 400:
                assert fragment.status_code == status, role
        if status in (403, 404) or (to_sign_in and role == "visitor"):
            assert not wrote, f"{role} was refused, but something was stored"
        if role != "visitor" and status == 200 and "max-age" not in page["Cache-Control"]:
            assert "no-store" in page["Cache-Control"], role
    assert statuses == {role: expected[role] for role in roles}


def furthest(row):
    """The last role that isn't refused, who runs the route's own queries."""
    admitted = [role for role, status in zip(ROLES, row.statuses, strict=True) if status < 400]
    return (admitted or ROLES)[-1]


@each_row
@pytest.mark.both_databases
def test_each_route_answers_whoever_gets_furthest(row, world, client_of):
    check(row, [furthest(row)], world, client_of)


@each_row
def test_each_other_role_gets_its_status(row, world, client_of):
    check(row, [role for role in ROLES if role != furthest(row)], world, client_of)
