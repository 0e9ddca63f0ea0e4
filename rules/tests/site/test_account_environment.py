import re

import pytest

from errata_site import account_environment as environment
from rules.errors import InputError

SITE = "https://rules.example.org"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("", ("", "", 0, "", "")),
        ("smtp://a%40b:p%2Fq@mail.test", ("smtp", "mail.test", 587, "a@b", "p/q")),
        ("smtps://mail.test/", ("smtps", "mail.test", 465, "", "")),
        ("smtp+plain://localhost:2525", ("smtp+plain", "localhost", 2525, "", "")),
    ],
)
def test_one_variable_names_the_mail_server(monkeypatch, given, expected):
    monkeypatch.setenv("ERRATA_SMTP_URL", given)
    assert environment.mail_server(SITE) == environment.MailServer(*expected)


@pytest.mark.parametrize("given", ["hunter2", "smtp://a:hunter2@host:x", "smtp://a:hunter2/@host"])
def test_an_unusable_mail_server_is_refused_without_its_password(monkeypatch, given):
    monkeypatch.setenv("ERRATA_SMTP_URL", given)
    with pytest.raises(InputError, match="must look like") as refusal:
        environment.mail_server(SITE)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [
        ("ERRATA_SMTP_URL", "smtp://mail.test", lambda: environment.mail_server("")),
        ("ERRATA_EMAIL_FROM", "nobody", lambda: environment.sender(SITE)),
        ("ERRATA_SIGNUP", "maybe", environment.signup_mode),
        ("ERRATA_PROXIES", "-1", lambda: environment.proxy_count(SITE)),
    ],
)
def test_a_refusal_names_the_variable(monkeypatch, name, given, read):
    monkeypatch.setenv(name, given)
    with pytest.raises(InputError, match=name):
        read()


def test_https_implies_one_proxy():
    assert [environment.proxy_count(url) for url in ("", "http://laptop", SITE)] == [0, 0, 1]


def test_serve_prints_a_working_link_for_the_first_administrator(site, db):
    with site.migrated().serving("--no-demo", "--workers", 1) as server:
        server.process.stdout.readline()
        link = re.search(r"/setup/\w+/", server.process.stdout.readline())[0]
        assert b"Create the account" in server.get(link).body
