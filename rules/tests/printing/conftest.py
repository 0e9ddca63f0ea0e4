import pytest

from rules.publishing.printing import press
from rules.tests.printing.pdfs import Pdf


@pytest.fixture(autouse=True)
def public_address(settings, db):
    settings.ERRATA_URL = "https://rules.example.org"


@pytest.fixture
def pdf(client):
    return lambda url, **options: Pdf(client.get(url, **options))


@pytest.fixture
def settings_made(monkeypatch):
    """The layouts that were really set, in order."""
    made, run = [], press.run_limited

    def counted(function, layout, *args, **options):
        made.append(layout)
        return run(function, layout, *args, **options)

    monkeypatch.setattr(press, "run_limited", counted)
    return made
