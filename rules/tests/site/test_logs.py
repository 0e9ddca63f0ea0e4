import logging
import os
import re
from io import StringIO
from wsgiref.util import setup_testing_defaults

import pytest
from django.db import IntegrityError
from django.test import Client
from django.urls import get_resolver

from errata_site import environment
from errata_site.logs import paths, requests
from errata_site.logs.errors import Formatter
from errata_site.logs.outlet import MOST_WAITING, Outlet
from rules.errors import InputError

SECRET = "K7QW9XHD4"
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
ROUTES = [route.replace("^", "").rstrip("$") for route in paths.routes(get_resolver().url_patterns)]


def line_for(url, status=200, **environ):
    def application(environ, start_response):
        start_response(f"{status} Said", [("Content-Length", "12")])

    path, _, query = url.partition("?")
    environ |= {"PATH_INFO": path.encode().decode("latin-1"), "QUERY_STRING": query}
    setup_testing_defaults(environ)
    lines = []
    requests.logging_requests(application, lines.append)(environ, lambda *reply: None)
    [line] = lines
    return line


def test_a_line_has_time_method_path_status_duration_and_size():
    line = line_for("/games/kites/rules/凧/?q=words", HTTP_REFERER="/p/X/", HTTP_COOKIE="a=b")
    assert re.fullmatch(r"\S+T\S+Z GET /games/kites/rules/%E5%87%A7/ 200 \d+\.\dms 12", line)


def test_no_route_has_its_parameters_logged_but_for_the_names_of_public_things():
    shown = set()
    for route in ROUTES:
        url = PARAMETER.sub(lambda found: f"{SECRET}_{found[1] or found[2]}_", route)
        for status in (301, 302, 403, 404):
            assert SECRET not in line_for(url, status), route
        if names := re.findall(f"{SECRET}_([a-z0-9]+)_", line_for(url)):
            assert route.startswith(("/games/<", "/api/v1/games/<", "/sitemap-")), route
            shown.update(names)
    # A parameter that holds a secret mustn't join these: give it a route outside `OPEN_ROOTS`.
    assert shown == {
        *("game", "slug", "rule", "code", "name", "part", "number", "change"),
        *("key", "verb", "about", "route", "page"),
    }


@pytest.mark.parametrize(
    ("url", "status", "environ", "logged"),
    [
        (f"/p/{SECRET}/v2/changes/", 200, {}, "GET /p/*/v2/changes/ 200"),
        ("/p/346793467/", 200, {}, "GET /p/*/ 200"),
        (f"/jion/{SECRET}", 404, {}, "GET /*/* 404"),
        (f"/games/kites/join/{SECRET}/", 404, {}, "GET /games/*/join/*/ 404"),
        (f"/accounts/login/?next=/join/{SECRET}/", 200, {}, "GET /accounts/login/ 200"),
        (
            "/games/a/rules/b--club/",
            200,
            {"HTTP_COOKIE": "sessionid=x"},
            "GET /games/a/rules/*/ 200",
        ),
        ("/games/a\n\x1b b/", 200, {"REQUEST_METHOD": SECRET}, "* /games/a%0A%1B%20b/ 200"),
        ("/p" * 5000, 404, {}, f"GET {'/p' * 11}/* 404"),
    ],
)
def test_what_may_be_secret_or_may_forge_a_line_is_left_out(url, status, environ, logged):
    assert f"Z {logged} " in line_for(url, status, **environ)


def test_a_mistyped_setting_is_refused(monkeypatch):
    monkeypatch.setenv("ERRATA_REQUEST_LOG", "of")
    with pytest.raises(InputError, match="Give on or off"):
        environment.logs_requests()


@pytest.fixture
def errors(db):
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(Formatter())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def test_a_failure_is_logged_with_its_traceback_and_without_its_secrets(errors, monkeypatch):
    def fail(viewer, code, number):
        raise ValueError(f"No {code.upper()} for {words}\nERROR forged")

    words = "night flying"
    monkeypatch.setattr("rules.views.packets.reading.find_version", fail)
    Client(raise_request_exception=False).get(f"/p/{SECRET.lower()}/search/", {"q": words})
    first, *frames, last = errors.getvalue().splitlines()
    assert first.endswith("ERROR django.request: Internal Server Error: /p/*/search/")
    assert any(frame.endswith("in fail") for frame in frames)
    assert last == r"ValueError: No * for *\nERROR forged"


def test_a_row_that_the_database_quotes_is_left_out(errors):
    fault = f"null value in column\nDETAIL:  Failing row contains (1, {SECRET},\nprivate words)."
    logging.getLogger("rules").error("Failed", exc_info=IntegrityError(fault))
    assert errors.getvalue().endswith("IntegrityError: null value in column\n")


def test_a_refused_form_is_logged_without_its_path_or_referrer(errors):
    referrer = {"Referer": f"https://other.example.org/p/{SECRET}2/?q=words"}
    Client(enforce_csrf_checks=True).post(f"/join/{SECRET}/", secure=True, headers=referrer)
    assert errors.getvalue().endswith("https://* does not match any trusted origins.): /join/*/\n")


def test_a_suspicious_request_is_logged_without_its_query(errors, client):
    assert client.get(f"/p/?{f'code={SECRET}&' * 10_001}").status_code == 400
    assert "django.security.TooManyFieldsSent" in errors.getvalue()
    assert SECRET not in errors.getvalue()


def test_lines_that_nobody_reads_are_dropped_and_the_log_then_goes_on():
    reading, writing = os.pipe()
    outlet, total = Outlet(writing), 3 * MOST_WAITING
    for number in range(total):
        outlet.put(f"{number:099}")
    outlet.drain(0.1)
    with os.fdopen(reading) as pipe, os.fdopen(writing, "w"):
        lines = list(iter(pipe.readline, f"{total - 1:099}\n"))
    assert {len(line) for line in lines} == {100}
    assert MOST_WAITING - 1 <= len(lines) < 2 * MOST_WAITING
