import pytest
from django.test import Client

from rules.tests.takedowns.site import build


@pytest.fixture
def site(db, settings):
    settings.ERRATA_URL = "http://testserver"
    return build()


@pytest.fixture
def client_of():
    def signed_in(actor):
        client = Client()
        client.force_login(actor.user)
        return client

    return signed_in
