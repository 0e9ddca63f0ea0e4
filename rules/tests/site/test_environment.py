import runpy
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from errata_site import environment
from rules.errors import InputError
from rules.tests.site.processes import assert_refused


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def load(**variables):
        for name in ("ERRATA_URL", "ERRATA_SECRET_KEY", "DATABASE_URL"):
            monkeypatch.delenv(name, raising=False)
        for name, value in ({"ERRATA_DATA": str(tmp_path / "data")} | variables).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(environment.__file__.replace("environment.py", "settings.py"))

    return load


def test_the_defaults_are_safe_and_work_over_plain_http(settings_with):
    settings = settings_with()
    assert settings["DEBUG"] is False
    assert settings["ERRATA_URL"] == ""
    assert "SESSION_COOKIE_SECURE" not in settings
    assert "SECURE_PROXY_SSL_HEADER" not in settings


def test_an_https_address_makes_cookies_secure(settings_with):
    settings = settings_with(ERRATA_URL="https://rules.example.org")
    assert settings["SESSION_COOKIE_SECURE"] and settings["CSRF_COOKIE_SECURE"]
    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://rules.example.org"]


@pytest.mark.parametrize(
    ("given", "url", "host"),
    [
        (" HTTPS://Rules.Example.org:443/ ", "https://rules.example.org", "rules.example.org"),
        ("http://192.0.2.7:8000", "http://192.0.2.7:8000", "192.0.2.7"),
        ("http://[::1]:8000/", "http://[::1]:8000", "[::1]"),
        ("https://règles.example", "https://xn--rgles-4ra.example", "xn--rgles-4ra.example"),
    ],
)
def test_the_address_is_written_as_browsers_send_it(settings_with, given, url, host):
    settings = settings_with(ERRATA_URL=given)
    assert (settings["ERRATA_URL"], settings["ALLOWED_HOSTS"][0]) == (url, host)


@pytest.mark.parametrize(
    "given",
    [
        "rules.example.org",
        "ftp://example.org",
        "https://",
        "https://*",
        "https://two words",
        "https://example.org/rules",
        "https://example.org:port",
        "https://me@example.org",
        "http://[::1",
    ],
)
def test_an_unusable_address_is_refused(settings_with, given):
    with pytest.raises(InputError, match="ERRATA_URL can't be"):
        settings_with(ERRATA_URL=given)


def test_each_data_folder_keeps_its_own_private_secret(settings_with, tmp_path):
    secret = settings_with()["SECRET_KEY"]
    assert len(secret) >= 50
    assert settings_with()["SECRET_KEY"] == secret
    assert settings_with(ERRATA_DATA=str(tmp_path / "other"))["SECRET_KEY"] != secret
    assert stat.S_IMODE((tmp_path / "data" / "secret_key").stat().st_mode) == 0o600


def test_commands_that_start_together_agree_on_the_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(environment.secret_key, [tmp_path] * 32))) == 1


def test_servers_can_be_given_one_secret_but_not_a_weak_one(settings_with):
    assert settings_with(ERRATA_SECRET_KEY="k" * 50)["SECRET_KEY"] == "k" * 50
    with pytest.raises(InputError, match="too short"):
        settings_with(ERRATA_SECRET_KEY="secret")


def test_database_url_chooses_postgresql(settings_with):
    database = settings_with(DATABASE_URL="postgres://me:pw@localhost/club")["DATABASES"]["default"]
    assert (database["ENGINE"], database["NAME"]) == ("django.db.backends.postgresql", "club")
    assert database["CONN_MAX_AGE"] is None


@pytest.mark.parametrize(
    "given", ["hunter2", "mysql://me:hunter2@localhost/x", "postgres://me:hunter2@localhost:x/y"]
)
def test_an_unusable_database_url_is_refused_without_its_password(settings_with, given):
    with pytest.raises(InputError, match="DATABASE_URL must look like") as refusal:
        settings_with(DATABASE_URL=given)
    assert "hunter2" not in str(refusal.value)


def test_an_unusable_data_folder_gets_one_line(site):
    site.data.write_text("A file, where a folder should be.")
    result = site.run("serve")
    assert_refused(result, "Set ERRATA_DATA")
    assert result.stderr.count("\n") == 1
