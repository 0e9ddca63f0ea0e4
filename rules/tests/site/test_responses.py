import gzip
import re

import pytest
from django.db import OperationalError, connection

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.mark.parametrize("path", ["/", "/no-such-page/"])
def test_pages_allow_nothing_inline_or_from_elsewhere(client, path):
    headers = client.get(path).headers
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert set(policy.values()) == {"'self'", "'none'"}
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["X-Frame-Options"] == "DENY"


def test_pages_are_compressed(client):
    assert b"<html" in gzip.decompress(client.get("/", headers={"Accept-Encoding": "gzip"}).content)


def test_styles_are_served_without_being_collected(client):
    path = re.search(r'/static/[^"]+\.css', client.get("/").text)[0]
    response = client.get(path)
    assert response.headers["Content-Type"].startswith("text/css")
    assert response.getvalue()


@pytest.mark.parametrize(
    "host", ["localhost:8000", "192.0.2.7:8000", "[2001:db8::7]:8000", "laptop", "laptop.local"]
)
def test_phones_on_the_network_are_answered(client, host):
    assert client.get("/healthz", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["rules.example.org", "192.0.2.7.example.org", "two words"])
def test_a_public_name_is_refused_until_it_is_configured(client, host):
    response = client.get("/healthz", headers={"Host": host})
    assert response.status_code == 400
    assert "ERRATA_URL" in response.text


def test_healthz_asks_the_database_one_question(client, django_assert_num_queries):
    with django_assert_num_queries(1) as queries:
        response = client.get("/healthz")
    assert queries[0]["sql"] == "SELECT 1 FROM django_migrations LIMIT 1"
    assert response.status_code == 200
    assert "no-store" in response.headers["Cache-Control"]


def test_healthz_fails_when_the_database_does(client):
    def fail(*query):
        raise OperationalError("disk I/O error")

    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503
