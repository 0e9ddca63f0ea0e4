import datetime
from io import BytesIO

import pytest
from django.db.models import F
from django.test import Client
from PIL import Image
from pytest_django.asserts import assertContains

from rules.access import Viewer
from rules.actions.pictures import uploads
from rules.importing.pictures import MAX_PICTURE_BYTES
from rules.models import Picture, PictureUse
from rules.tests.builders import add_sheet
from rules.tests.people import add_user
from rules.tests.pictures import picture_bytes, picture_file, pixel_bomb

pytestmark = pytest.mark.django_db

URL = "/new/picture/"
JSON = {"Accept": "application/json"}


@pytest.fixture
def author(client):
    user = add_user("author", group="club")
    client.force_login(user)
    return user


def send(client, data=None, alt="A kite", **options):
    return client.post(URL, {"picture": picture_file(data), "alt": alt}, **options)


def upload(client, data=None):
    """The line to paste, and the picture's URL."""
    line = send(client, data, headers=JSON).json()["markdown"]
    return line, line[line.index("/pictures/") : -1]


def save_in_a_sheet(user, line, group="club"):
    text = f"Launching: New rule:\n\nRun.\n\n{line}"
    add_sheet(text, slug=group, group=group, actor=Viewer.of(user))


def test_the_plain_page_gives_the_line_to_paste(client, author):
    response = send(client, alt="A [red] | kite", follow=True)

    assertContains(response, f"![A (red) / kite](/pictures/{Picture.objects.get().pk})")
    assertContains(response, 'alt="A (red) / kite"')


def test_a_photograph_is_turned_upright_and_loses_its_details(client, author):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secretmake"

    _, url = upload(client, picture_bytes(kind="JPEG", exif=exif))

    served = client.get(url).content
    assert Image.open(BytesIO(served)).size == (20, 40)
    assert b"Secretmake" not in served


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"%PDF-1.7 and so on", "unreadable. Save it as a PNG or JPEG"),
        (lambda: picture_bytes(kind="JPEG")[:300], "unreadable"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "an SVG drawing"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC photograph"),
        (lambda: picture_bytes().ljust(MAX_PICTURE_BYTES + 1), "too large"),
        (lambda: pixel_bomb(8_000), "too large"),
        (lambda: pixel_bomb(10_000), "too large"),
        (lambda: pixel_bomb(100_000), "too large"),
    ],
    ids=["pdf", "cut short", "svg", "heic", "huge", "bomb", "large bomb", "vast bomb"],
)
def test_a_bad_file_is_refused_with_the_form_still_filled_in(client, author, make, reason):
    response = send(client, make(), alt="A kite at dusk")

    assertContains(response, reason)
    assertContains(response, 'value="A kite at dusk"')
    assert not Picture.objects.exists()


def test_a_picture_needs_its_description(client, author):
    response = send(client, alt=" ", headers=JSON)

    assert response.status_code == 400
    assert response.json() == {"errors": ["Say what the picture shows."]}


def test_an_upload_is_its_senders_alone_until_they_save_a_text_that_shows_it(client, author):
    line, url = upload(client)
    stranger, other = add_user("stranger", group="rivals"), Client()
    other.force_login(stranger)
    save_in_a_sheet(stranger, line, "rivals")

    assert [each.get(url).status_code for each in (client, other, Client())] == [200, 404, 404]
    assert "no-store" in client.get(url)["Cache-Control"]

    save_in_a_sheet(author, line)

    assert Client().get(url).status_code == 200


def test_old_uploads_are_cleared_unless_a_text_shows_them(client, author):
    (line, used), (_, unused) = upload(client), upload(client, picture_bytes("red"))
    save_in_a_sheet(author, line)
    PictureUse.objects.update(uploaded_at=F("uploaded_at") - uploads.KEPT_FOR)

    _, fresh = upload(client, picture_bytes("green"))

    assert {picture.get_absolute_url() for picture in Picture.objects.all()} == {used, fresh}
    assert client.get(unused).status_code == 404


@pytest.mark.parametrize(("limit", "days"), [("MOST_A_DAY", 1), ("MOST_BYTES", 30)])
def test_a_person_has_an_allowance_that_comes_back(client, author, monkeypatch, limit, days):
    monkeypatch.setattr(uploads, limit, 1)
    upload(client)

    assertContains(send(client), "which is the limit")

    PictureUse.objects.update(uploaded_at=F("uploaded_at") - datetime.timedelta(days=days))
    assert send(client).status_code == 302
