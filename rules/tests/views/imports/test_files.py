import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains

from rules.actions.imports import drafts
from rules.importing import posts
from rules.importing.formats.limits import MAX_DOCUMENT_BYTES
from rules.importing.formats.sandbox import Limits
from rules.models import ErrataEntry, SheetImport
from rules.tests.importing.formats.files import docx, paragraph
from rules.tests.importing.pdf.test_files import encrypted, image
from rules.tests.importing.pdf.typesetting import pdf

LINES = ["Flying (p.2): Change “three” to “four”.", "Landing (p.3): Delete the last sentence."]
FILES = {
    "good.pdf": lambda: pdf("\n\n".join(LINES)),
    "good.docx": lambda: docx("".join(map(paragraph, LINES))),
    "scan.pdf": lambda: pdf(f"#set page(background: {image(1, 'height: 100%')})\nPage 1"),
    "locked.pdf": lambda: encrypted(b"secret"),
    # Word keeps an encrypted document in a compound file, as a stream of this name.
    "locked.docx": lambda: (
        bytes.fromhex("d0cf11e0a1b11ae1") + bytes(1016) + "EncryptedPackage".encode("utf-16-le")
    ),
    "half.docx": lambda: docx(paragraph(LINES[0]))[:100],
    "huge.pdf": lambda: b"%PDF-1.4".ljust(MAX_DOCUMENT_BYTES + 1),
    "long.txt": lambda: b"Fold the kite.\n" * 140_000,
}
PACKED = "Tacking (p.20RB): Delete the last sentence. " * 40_000


def chosen(name):
    return SimpleUploadedFile(name, FILES[name]())


@pytest.mark.parametrize("name", ["good.pdf", "good.docx"])
def test_a_document_becomes_a_sheet(organiser, name):
    organiser.paste("", chosen=chosen(name))
    assert organiser.entry("Flying").wording.changes[0].instruction.text == "four"
    organiser.confirm()
    assert ErrataEntry.objects.count() == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("scan.pdf", "is scanned"),
        ("locked.pdf", "is encrypted"),
        ("locked.docx", "password"),
        ("half.docx", "damaged"),
        ("huge.pdf", "100 MB"),
        ("long.txt", "room for 2,000,000"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(organiser, name, cause):
    page = organiser.client.post("/games/kites/paste/", {"chosen": chosen(name)})
    assert cause in page.context["form"].errors["chosen"][0]
    assert not SheetImport.objects.exists()


@pytest.mark.parametrize("field", ["pasted", "chosen"])
def test_a_post_that_takes_too_long_is_stopped(organiser, monkeypatch, field):
    monkeypatch.setattr(posts, "LIMITS", Limits(seconds=0.5))
    sent = PACKED if field == "pasted" else SimpleUploadedFile("a.txt", PACKED.encode())
    page = organiser.client.post("/games/kites/paste/", {field: sent})
    assert "packed with citations" in page.context["form"].errors[field][0]
    assert not SheetImport.objects.exists()


@pytest.mark.parametrize("counted", ["entries", "changes"])
def test_a_post_with_too_much_to_review_is_refused(organiser, monkeypatch, counted):
    monkeypatch.setattr(drafts, f"MOST_{counted.upper()}", 1)
    page = organiser.client.post("/games/kites/paste/", {"pasted": "\n\n".join(LINES)})
    assertContains(page, f"This has 2 {counted}")
    assertContains(page, LINES[1])


def test_a_long_post_is_read_only_once(organiser, monkeypatch):
    organiser.paste("\n\n".join([*LINES, "Rationale: " + "The pond is deep. " * 600]))
    monkeypatch.setattr(posts, "LIMITS", Limits(seconds=0))
    back = organiser.correct("describe", "1", title="Soaring", kind="balance").url
    assertContains(organiser.client.get(back), "Soaring")
