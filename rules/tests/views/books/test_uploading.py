from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rules.importing.decoding import MAX_TEXT_BYTES
from rules.models import Book, BookUpload, BookUploadPicture, Edition
from rules.tests.builders import add_sheet
from rules.tests.views.pages import GAME, links, soup, words

UPLOAD = f"{GAME}books/upload/"
TEXT = "## Flying (p. 2)\n\nMove three squares.\n\n## Landing\n\nStop. [Why](#nowhere)"
PUBLIC = {"title": "Core rules", "readers": "anyone", "licence": "CC BY 4.0"}


def png(size=(4, 4)):
    data = BytesIO()
    Image.new("1", size).save(data, "PNG")
    return data.getvalue()


def files(*pairs):
    return [SimpleUploadedFile(name, data) for name, data in pairs]


def paste(client, text=TEXT, query=""):
    return client.post(UPLOAD + query, {"pasted": text}).url


def test_a_preview_has_the_outline_and_doubts_and_waits_for_its_uploader(editor, curator):
    preview = paste(editor)
    assert words(editor.get(preview), ".draft-name") == "Flying p. 2 Landing"
    assert "#nowhere" in words(editor.get(preview), ".notice")
    assert preview in links(editor.get(f"{GAME}books/"))
    assert preview not in links(curator.get(f"{GAME}books/"))
    assert not Edition.objects.exists()


def test_only_the_curator_can_make_a_book_public(editor, client):
    reply = editor.post(paste(editor), PUBLIC, follow=True)
    assert "Flying" in words(reply)
    assert Edition.objects.get().private_to.slug == "club"
    assert "Flying" not in words(client.get(GAME))


def test_a_public_book_needs_a_licence_which_its_pages_show(curator, client):
    preview = paste(curator)
    assert "Licence" in words(curator.post(preview, PUBLIC | {"licence": ""}), ".errors")
    curator.post(preview, PUBLIC)
    for page in ("", "books/", "rules/flying/"):
        assert "CC BY 4.0" in words(client.get(GAME + page))
    assert not BookUpload.objects.exists()


def test_a_refused_confirmation_keeps_the_upload(curator):
    reply = curator.post(paste(curator), PUBLIC | {"label": "no good"})
    assert "can't label an edition" in words(reply, ".errors")
    assert (BookUpload.objects.count(), Book.objects.count()) == (1, 0)


def test_chapters_go_in_name_order_and_find_their_pictures(curator, client):
    chosen = files(
        ("10-sea.md", b"# Sea\n\n![A buoy](../art/buoy.png)"),
        ("2-air.md", b"# Air\n\nThin."),
        ("buoy.png", png()),
        ("spare.png", png((5, 5))),
    )
    preview = curator.post(UPLOAD, {"chosen": chosen}, follow=True)
    assert words(preview, ".draft-name") == "Air Sea"
    assert "spare.png" in words(preview, ".notice")
    curator.post(preview.request["PATH_INFO"], PUBLIC)
    picture = soup(client.get(f"{GAME}rules/sea/")).select_one(".text img")["src"]
    assert client.get(picture).status_code == 200
    assert not BookUploadPicture.objects.exists()


def test_the_text_of_a_cited_book_binds_its_changes(curator, client):
    add_sheet("### Entry: Slow\n\nFlying (p.2RB): Change “three” to “two”.", group="club")
    curator.post(paste(curator, query="?book=RB"), PUBLIC)
    assert "Move two squares." in words(client.get(f"{GAME}rules/flying/?sheets=club"))


def test_each_new_text_gets_its_own_label_and_the_same_text_none(curator):
    for text in (TEXT, TEXT + " More.", TEXT):
        curator.post(paste(curator, text, "?book=RB"), PUBLIC)
    assert sorted(Edition.objects.values_list("label", flat=True)) == ["1", "2"]


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        (lambda: [("book.rtf", b"{\\rtf1 Flying}")], "Rich Text"),
        (lambda: [("book.md", b"\1\0\0\0\2")], "isn't text"),
        (lambda: [("book.md", b"")], "is empty"),
        (lambda: [("book.md", b"a" * MAX_TEXT_BYTES)], "20 MB of text"),
        (lambda: [("bomb.png", png((9000, 9000)))], "million pixels"),
        (lambda: [("a.md", b"# A"), ("a.md", b"# B")], "Two files"),
        (lambda: [("я" * 200 + ".md", b"# A")], "too long"),
    ],
)
def test_a_bad_upload_is_refused_with_the_form_still_filled_in(editor, chosen, cause):
    reply = editor.post(UPLOAD, {"chosen": files(*chosen()), "pasted": TEXT})
    assert cause in words(reply, ".errors")
    assert soup(reply).textarea.text.strip() == TEXT
    assert not BookUpload.objects.exists()


def test_sending_nothing_says_what_to_do(editor):
    assert "paste its text" in words(editor.post(UPLOAD, {"pasted": " "}), ".errors")


def test_pasted_text_is_held_to_the_limit_on_books_and_no_lower(editor):
    assert "Reading the book" in words(editor.get(paste(editor, "x" * 6_000_000)))
    reply = editor.post(UPLOAD, {"pasted": "x" * (MAX_TEXT_BYTES + 1)})
    assert b"20 MB of text" in reply.content
