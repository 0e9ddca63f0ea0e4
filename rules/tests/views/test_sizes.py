import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rules.importing.decoding import MEGABYTE
from rules.tests.views.pages import words

UPLOAD = "/games/any/books/upload/"

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("url", "limit"), [("/accounts/login/", 5), ("/new/picture/", 20), (UPLOAD, 100)]
)
def test_a_request_over_its_route_s_limit_is_refused_unread(url, limit):
    # The test client raises if more is read than was really sent.
    length = str((limit + 2) * MEGABYTE)
    reply = Client(enforce_csrf_checks=True).post(url, {"a": "b"}, CONTENT_LENGTH=length)
    assert reply.status_code == 413
    assert f"up to {limit} MB" in words(reply)


def test_too_many_files_and_too_long_a_paste_name_their_limits(client):
    chosen = [SimpleUploadedFile(f"{n}.md", b"a") for n in range(401)]
    assert "300 files" in words(client.post(UPLOAD, {"chosen": chosen}))
    assert "20 MB of text" in words(client.post(UPLOAD, {"pasted": "a" * 33 * MEGABYTE}))
