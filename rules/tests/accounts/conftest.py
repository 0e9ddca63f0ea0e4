import pytest

from rules.models import Group
from rules.tests.people import add_user

PASSWORD = "kites on a string"


@pytest.fixture
def owner(db):
    return add_user("olive", group="club", role="owner", password=PASSWORD)


@pytest.fixture
def club(owner):
    return Group.objects.get(slug="club")


@pytest.fixture
def administrator(db):
    return add_user("root", is_superuser=True)


@pytest.fixture
def with_mail(settings):
    settings.EMAIL_HOST = "127.0.0.1"
    settings.ERRATA_URL = "https://rules.example.org"
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


def sign_up(client, name="Sam Lee", url="/accounts/signup/", **fields):
    return client.post(url, {"username": name, "password1": PASSWORD} | fields, follow=True)


def sign_in(client, login, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def is_signed_in(client):
    return client.get("/you/").status_code == 200
