import pytest

pytestmark = pytest.mark.django_db

SITE = "https://rules.example.org"


@pytest.fixture
def public(settings):
    settings.ERRATA_URL, settings.ALLOWED_HOSTS = SITE, ["rules.example.org", "127.0.0.1"]


def get(client, path, host="rules.example.org", scheme=None):
    return client.get(
        path, headers={"Host": host} | ({"X-Forwarded-Proto": scheme} if scheme else {})
    )


def test_the_deployment_check_is_clean(site):
    result = site.run("check", "--deploy", "--fail-level", "DEBUG", ERRATA_URL=SITE)
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (3 silenced)" in result.stdout


def test_plain_http_through_the_proxy_is_sent_to_https(client, public):
    response = get(client, "//other.example.org/?a=1", "other.example.org", "http")
    assert response.status_code == 301
    assert response["Location"].startswith(f"{SITE}/")
    assert get(client, "/p/?code=X", scheme="http")["Location"] == f"{SITE}/p/?code=X"


@pytest.mark.parametrize("scheme", ["https", "https, http", None])
@pytest.mark.parametrize("host", ["rules.example.org", "127.0.0.1:8000"])
def test_nothing_else_is_redirected_so_no_proxy_makes_a_loop(client, public, host, scheme):
    assert get(client, "/", host, scheme).status_code == 200


def test_a_load_balancer_checks_health_by_a_servers_own_address(client, public):
    assert get(client, "/healthz", "192.0.2.7:8000", "http").status_code == 200
    assert get(client, "/", "192.0.2.7:8000").status_code == 400


def test_a_club_on_plain_http_is_left_there(client, settings):
    settings.ERRATA_URL = "http://192.0.2.7:8000"
    assert get(client, "/", "192.0.2.7:8000", "http").status_code == 200
