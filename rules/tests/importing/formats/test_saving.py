"""Files as people save them, and files that aren't what we read."""

import pytest

from rules.errors import InputError
from rules.importing.books import read_book
from rules.importing.decoding import decode_text
from rules.importing.formats import convert
from rules.importing.sheets import read_sheet, source_of
from rules.publishing.plans import read_plan
from rules.tests.importing.formats.files import outline, png, zipped

BOOKS = {
    "a.md": "## Größe\n\nRoll a die.\n\n## 2.1 Tide\n\n- It turns.\n",
    "a.txt": "Größe\nRoll a die.\n\n2.1 Tide\n- It turns.\n",
    "a.html": "<h2>Größe</h2>\n<p>Roll a die.</p>\n<h2>2.1 Tide</h2>\n<ul><li>It turns.</ul>",
}
SHEET = "Größe (p. 4): Delete the last sentence.\n\nTide (p. 6): Change “two” to “three”.\n"
PACKET = '{\n  "game": "kites", "group": "club",\n  "title": "Große Runde"\n}\n'
SAVES = {
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "soft hyphens": lambda text: text.replace("e", "e\xad").encode(),
    "zero widths": lambda text: text.replace("t", "t\u200b").replace("i", "i\u200d").encode(),
    "colour codes": lambda text: f"\x1b[32m{text}\x1b[0m".encode(),
    "loose accents": lambda text: text.replace("ö", "o\u0308").encode(),
}


@pytest.mark.parametrize("way", SAVES)
def test_every_way_of_saving_reads_like_the_clean_file(tmp_path, way):
    save = SAVES[way]
    for name, text in BOOKS.items():
        assert outline(tmp_path, name, save(text)) == outline(tmp_path, name, text)
    assert read_sheet(source_of(save(SHEET), "a.txt").markdown) == read_sheet(SHEET)
    assert read_plan(decode_text(save(PACKET), "a.json")) == read_plan(PACKET)


@pytest.mark.parametrize("text", ["Ход игрока\n", "一の手番\n", "👩\u200d👧 می\u200cرود\n"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_other_scripts_survive_utf16_without_a_mark(text, encoding):
    assert decode_text(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [
        ("Бросьте кубик d6 и ходите.", "cp1251", "Windows-1251"),
        ("サイコロを振る。", "shift_jis", "Shift-JIS"),
        ("サイコロを振る。", "euc_jp", "EUC-JP"),
    ],
)
def test_an_old_encoding_is_named_and_not_garbled(text, encoding, named):
    with pytest.raises(InputError, match=f"{named}.*UTF-8"):
        convert(text.encode(encoding), "a.txt")


def test_curly_quotes_in_a_packet_file_are_named():
    with pytest.raises(InputError, match="curly quotes"):
        read_plan(PACKET.replace('"game"', "“game”"))


@pytest.mark.parametrize(
    ("data", "name", "advice"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.docx", "password-protected.*save it as .docx"),
        (b"{\\rtf1 Row}", "a.txt", "Rich Text.*save it as .docx"),
        (zipped({"META-INF/manifest.xml": ""}), "a.odt", "OpenDocument.*save it as .docx"),
        (zipped({"META-INF/container.xml": ""}), "a.epub", "e-book.*Convert"),
        (zipped({"xl/workbook.xml": ""}), "a.xlsx", "spreadsheet"),
        (zipped({"a.md": "# Row"}), "a.zip", "archive. Unpack"),
        (png(), "a.pdf", "picture.*OCR"),
        (b"<!doctype html><p>Sign in", "a.pdf", "a web page"),
        (b"PK\x03\x04 cut short", "a.docx", "damaged"),
        (b"", "a.docx", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_what_to_do(data, name, advice):
    with pytest.raises(InputError, match=advice):
        convert(data, name)


def test_a_folder_with_one_book_in_several_formats_is_read_once(tmp_path):
    for name, text in BOOKS.items():
        (tmp_path / name).write_text(text)
    book = read_book([tmp_path])
    assert len(book.rules) == 2
    assert "a.html, a.txt" in book.doubts[0].message
