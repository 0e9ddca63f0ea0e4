import pytest

from rules.tests.takedowns.site import build


@pytest.fixture
def site(db, settings):
    settings.ERRATA_URL = "http://testserver"
    return build()
