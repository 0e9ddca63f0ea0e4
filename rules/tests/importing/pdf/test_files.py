import hashlib
import random
from binascii import hexlify
from io import BytesIO

import pytest
from PIL import Image

from rules.errors import InputError
from rules.importing.formats.pdf import document, pdf_to_markdown, pictures
from rules.tests.importing.pdf.typesetting import pdf, prose, read, unpaged

TEXT = prose(random.Random(1), 4)
# From the PDF standard, which fills out every password with it.
PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")


def image(seed, size="width: 4cm"):
    pixels = tuple(random.Random(seed).randbytes(48))
    return f'image(bytes({pixels}), format: (encoding: "rgb8", width: 4, height: 4), {size})'


def rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    output, j = bytearray(), 0
    for i, byte in enumerate(data, 1):
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        output.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(output)


def encrypted(password):
    """A page under 40-bit encryption that forbids copying. Readers may need no password."""
    owner, rights = bytes(32), (-64).to_bytes(4, "little", signed=True)
    key = hashlib.md5((password + PADDING)[:32] + owner + rights + b"id").digest()[:5]
    page = b"BT /F 12 Tf 72 700 Td (Ferries sail at dawn.) Tj ET"
    stream = rc4(hashlib.md5(key + b"\4\0\0\0\0").digest()[:10], page)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<</Length %d>>stream\n%b\nendstream" % (len(stream), stream),
        b"<</Filter/Standard/V 1/R 2/P -64/O<%b>/U<%b>>>"
        % (hexlify(owner), hexlify(rc4(key, PADDING))),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R/Encrypt 5 0 R/ID[(id)(id)]>>\n%%EOF"


def test_an_encrypted_file_says_so():
    with pytest.raises(InputError, match=r"“locked\.pdf” is encrypted"):
        pdf_to_markdown(encrypted(b"secret"), "locked.pdf")


def test_a_file_with_only_an_owners_password_opens():
    assert unpaged(pdf_to_markdown(encrypted(b""), "sold.pdf")) == "Ferries sail at dawn."


def test_a_scan_says_so_even_with_a_stamp_on_it():
    with pytest.raises(InputError, match="is scanned"):
        read(f"#set page(background: {image(1, 'height: 100%')})\nScanned at the library")


def test_a_blank_file_says_so():
    with pytest.raises(InputError, match="has no text"):
        read("")


def test_a_file_cut_short_says_that_it_is_damaged():
    with pytest.raises(InputError, match="is damaged"):
        pdf_to_markdown(pdf(TEXT)[:300], "half.pdf")


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(document, "MAX_PAGES", 1)
    with pytest.raises(InputError, match="has 2 pages"):
        read("One #pagebreak() Two")


def test_a_file_with_bytes_changed_is_read_or_refused():
    sound, chance = pdf(f"= Ports\n{TEXT}\n#table(columns: 2)[a][b][c][d]"), random.Random(1)
    outcomes = set()
    for _ in range(60):
        data = bytearray(sound)
        for _ in range(12):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            outcomes.add("read" if pdf_to_markdown(bytes(data), "x.pdf").markdown else "empty")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_progress_is_told_by_page():
    told = []
    pdf_to_markdown(pdf("#pagebreak()".join([f" {TEXT} "] * 12)), "long.pdf", told.append)
    assert told[:2] == ["Reading page 1 of 12", "Reading page 11 of 12"]


def test_pictures_are_kept_but_not_backgrounds_or_ornaments():
    setup = f"#set page(background: {image(1, 'height: 100%')}, header: {image(2, 'height: 1cm')})"
    converted = read(f"{setup}\n{TEXT}\n#{image(3)}\n{TEXT}\n#pagebreak()\n{TEXT}")
    (picture,) = converted.pictures
    assert unpaged(converted).split("\n\n") == [
        TEXT,
        f"![](/pictures/{picture.digest})",
        TEXT,
        TEXT,
    ]
    assert Image.open(BytesIO(picture.data)).size == pytest.approx((227, 227), abs=3)


def test_a_drawn_diagram_becomes_a_picture_with_its_labels():
    rings = "#stack(dir: ltr, ..(1, 2, 3).map(n => circle(radius: 1cm)[#n]))"
    converted = read(f"{TEXT}\n{rings}\n{TEXT}")
    (picture,) = converted.pictures
    assert unpaged(converted) == f"{TEXT}\n\n![](/pictures/{picture.digest})\n\n{TEXT}"


def test_pictures_past_the_limit_raise_a_doubt(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURES", 1)
    converted = read(f"{TEXT}\n#{image(1)}\n{TEXT}\n#{image(2)}")
    assert len(converted.pictures) == 1
    assert "Pictures were left out" in converted.doubts[-1].message


def test_icons_among_the_words_raise_a_doubt():
    converted = read(f"Pay two #box({image(1, 'height: 9pt')}) to sail. {TEXT}")
    assert unpaged(converted) == f"Pay two to sail. {TEXT}"
    assert "icons" in converted.doubts[-1].message
