import pytest
from django.test import Client

from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user
from rules.tests.reusing import reused
from rules.tests.views.managing.samples import BOOK, SHEET


def signed_in(name, **options):
    client = Client()
    client.force_login(add_user(name, **options))
    return client


@pytest.fixture
@reused
def book(db):
    return add_book(BOOK, "rafts", group="press")


@pytest.fixture
@reused
def sheet(db):
    add_book(BOOK, "rafts", group="press")
    return add_sheet(SHEET, "rafts", group="paddlers").sheet


@pytest.fixture
def editor(db):
    return signed_in("editor", group="paddlers")


@pytest.fixture
def curator(db):
    return signed_in("curator", group="press")


@pytest.fixture
def newcomer(db):
    return signed_in("newcomer")
