"""Whatever surrounds them, words are kept in order, or the file is refused with a message."""

import itertools
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import InputError
from rules.importing.books import read_book
from rules.importing.formats import convert
from rules.importing.formats.word.reader import read_docx
from rules.tests.importing.formats.files import docx, paragraph
from rules.tests.importing.formats.test_word import NUMBERING, STYLES
from rules.text.structure.blocks import normalise

seeded = settings(derandomize=True, deadline=None, max_examples=120)

WORD = "\0"
NAMES = [
    "p",
    "b",
    "i",
    "s",
    "ul",
    "ol",
    "li",
    "h1",
    "h3",
    "blockquote",
    "pre",
    "div",
    "sup",
    "font",
    "dl",
    "dt",
]
TAGS = [f"<{slash}{name}>" for name in NAMES for slash in ("", "/")]
TAGS += ["<br>", "<p style='mso-list:l0 level2'>", "<font size=6>", "<table><tr><td>", "<td>"]
MARKS = [
    "\n",
    "\n\n",
    "\t",
    "   ",
    "\f",
    ". ",
    "- ",
    "• ",
    "1. ",
    "2.1 ",
    "====\n",
    "*",
    "|",
    "#",
    "語",
]


def document(pieces):
    """The text with a distinct word in each slot, and those words."""
    parts = "".join(pieces).split(WORD)
    words = [f"Zq{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(len(parts))]
    return "".join(f"{part} {word} " for part, word in zip(parts, words, strict=True)), words


def pieces_of(choices):
    return st.lists(st.sampled_from(choices) | st.just(WORD), max_size=60)


def words_in(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    book = read_book([folder / name])
    depths = [-1, *(rule.depth for rule in book.rules)]
    assert all(after <= before + 1 for before, after in itertools.pairwise(depths))
    assert all(normalise(rule.text) == rule.text for rule in book.rules)
    read = book.title + "".join(f" {rule.title} {rule.text}" for rule in book.rules)
    return list(dict.fromkeys(re.findall("Zq[a-z]{2}", read)))


@seeded
@given(pieces_of(TAGS + MARKS))
def test_a_page_keeps_its_words(tmp_path_factory, pieces):
    text, words = document(pieces)
    found = words_in(
        tmp_path_factory.getbasetemp(), "fuzz.html", f"<h1>A</h1><h1>B</h1>{text}<p>End."
    )
    assert found == words


@seeded
@given(pieces_of(MARKS))
def test_a_text_keeps_its_words(tmp_path_factory, pieces):
    text, words = document(pieces)
    assert (
        words_in(tmp_path_factory.getbasetemp(), "fuzz.txt", f"Part 1\n\nPart 2\nGo.\n{text}\nEnd.")
        == words
    )


@seeded
@given(st.binary(max_size=60) | st.text().map(str.encode), st.sampled_from(["md", "txt", "html"]))
def test_any_bytes_are_read_or_refused(data, suffix):
    with suppress(InputError):
        assert not re.search("[\0-\x08\r]", convert(data, f"a.{suffix}").markdown)


@seeded
@given(st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_a_damaged_word_file_is_read_or_refused(place, damage):
    data = docx(paragraph("Row.", listed=(1, 1)), styles=STYLES, numbering=NUMBERING)
    place %= len(data)
    with suppress(InputError):
        read = read_docx(data[:place] + damage + data[place + len(damage) :], "a.docx", True)
        assert "Row." in read.markdown
