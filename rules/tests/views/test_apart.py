"""A large book's copy comes from another process, and is the same for that."""

import re

import pytest

from rules.models import VersionFile
from rules.tests.kites import add_kites, publish
from rules.views.offline import apart, downloads


@pytest.mark.django_db(transaction=True)
def test_a_large_books_bundle_is_made_outside_the_worker(client, monkeypatch):
    add_kites()
    url = f"{publish().get_absolute_url()}bundle.json"

    def bundle():
        reply = client.get(url, secure=True, headers={"host": "localhost:8443"})
        return re.sub(reply.json()["token"], "", reply.text)

    made_here = bundle()
    VersionFile.objects.all().delete()
    monkeypatch.setattr(apart, "LARGE_BOOK", 0)
    monkeypatch.delattr(downloads, "make_bundle")
    assert bundle() == made_here
    assert "https://localhost:8443/" in made_here
