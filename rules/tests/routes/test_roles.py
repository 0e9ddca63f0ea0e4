import re
from urllib.parse import urlsplit

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from rules.tests.routes.table import ROLES, ROWS, Row

WRITE = re.compile(
    r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "rules_(?!game" SET "content)'
)
HTMX = {"HX-Request": "true"}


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
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = row.send(client, world.names, **options)
        transaction.set_rollback(True)
    return response, any(WRITE.match(query["sql"]) for query in queries)


def test_every_route_is_in_the_table(world):
    routes = set(all_routes(get_resolver().url_patterns))
    assert routes - {route_of(row, world) for row in ROWS} == set()


def test_a_route_with_no_row_for_writing_writes_nothing(world, client_of):
    writing = {route_of(row, world) for row in ROWS if row.method == "POST"}
    reading = {route_of(row, world): row for row in ROWS if route_of(row, world) not in writing}
    for row in reading.values():
        response, wrote = attempt(Row(row.url, [], data={}), client_of("owner"), world)
        assert response.status_code < 500 and not wrote, row.url


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.method} {row.url}")
def test_each_role_gets_its_status_for_page_and_fragment(row, world, client_of):
    statuses = []
    for role in ROLES:
        page, wrote = attempt(row, client_of(role), world)
        fragment, _ = attempt(row, client_of(role), world, headers=HTMX)
        statuses.append(page.status_code)
        to_sign_in = "/accounts/login/" in page.get("Location", "")
        if to_sign_in:
            assert fragment.status_code in (302, 401) or "HX-Redirect" in fragment, role
        elif page.status_code >= 400 or fragment.status_code >= 400:
            assert fragment.status_code == page.status_code, role
        if page.status_code in (403, 404) or (to_sign_in and role == "visitor"):
            assert not wrote, f"{role} was refused, but something was stored"
        if role != "visitor" and page.status_code == 200 and "max-age" not in page["Cache-Control"]:
            assert "no-store" in page["Cache-Control"], role
    assert dict(zip(ROLES, statuses, strict=True)) == dict(zip(ROLES, row.statuses, strict=True))
