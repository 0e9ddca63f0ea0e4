import random

import pytest

from rules.importing.books import read_book
from rules.importing.formats.pdf.characters import mend
from rules.importing.formats.pdf.words import Vocabulary
from rules.tests.importing.pdf.typesetting import pdf, prose, read, unpaged
from rules.text.structure.plain import plain_text

TEXT = prose(random.Random(1), 3)


def test_bookmarks_find_headings_that_look_like_text():
    plain = '#show heading: it => block(text(11pt, weight: "regular", it.body))'
    converted = read(f"{plain}\n= Ports\n{TEXT}\n== Fees\n{TEXT}")
    assert unpaged(converted) == f"# Ports\n\n{TEXT}\n\n## Fees\n\n{TEXT}"


def test_headings_below_the_last_level_of_bookmarks_are_found_by_their_type():
    converted = read(f"= Ports\n{TEXT}\n\n*Harbour Fees*\n\n{TEXT}\n= Sea\n{TEXT}")
    assert (
        unpaged(converted) == f"# Ports\n\n{TEXT}\n\n## Harbour Fees\n\n{TEXT}\n\n# Sea\n\n{TEXT}"
    )


def test_a_heading_on_two_lines_is_one_heading():
    converted = read(f"#text(20pt)[Loading and \\ Unloading]\n\n{TEXT}")
    assert unpaged(converted) == f"# Loading and Unloading\n\n{TEXT}"


def test_lists_keep_their_numbers_and_nesting():
    converted = read(f"{TEXT}\n\n+ Draw a card.\n  - Keep it\n  - Or sell it\n+ {TEXT}")
    expected = f"{TEXT}\n\n1. Draw a card.\n    - Keep it\n    - Or sell it\n2. {TEXT}"
    assert unpaged(converted) == expected


def test_a_dropped_capital_rejoins_its_word():
    capital = f"#grid(columns: 2, gutter: 3pt, text(40pt)[F], [erries sail at dawn. {TEXT}])"
    assert unpaged(read(capital)) == f"Ferries sail at dawn. {TEXT}"


def test_a_watermark_is_left_out():
    converted = read(f"#set page(background: rotate(-40deg, text(60pt)[PREVIEW]))\n{TEXT}")
    assert unpaged(converted) == TEXT


def test_an_errata_sheet_comes_out_as_headings_and_paragraphs():
    converted = read(
        '#set page(numbering: "1 / 1")\n#set document(title: "Ferry Wars errata")\n'
        "#text(18pt)[*Errata*]\n\n*Page 4, Tolls*\n\nChange “two coins” to “three coins”.\n\n"
        f"*Page 9, Fog:* Replace the first paragraph with:\n\n_{TEXT}_\n\n"
        "*Q: May a ferry stop twice?* \\\nA: No."
    )
    assert unpaged(converted).split("\n\n") == [
        "# Errata",
        "## Page 4, Tolls",
        "Change “two coins” to “three coins”.",
        "**Page 9, Fog:** Replace the first paragraph with:",
        f"*{TEXT}*",
        "**Q: May a ferry stop twice?**",
        "A: No.",
    ]
    assert converted.title == "Ferry Wars errata"


@pytest.mark.parametrize(
    "printed",
    [
        "Cards marked *rare* or _gold_ cost `two`.",
        "# of players: see [this](that) and ![a](b).",
        "> 5 wins; <b>bold</b> &amp; <!-- page 9 --> stay.",
        "Pay {#red} or {: blue} [^1] now.",
    ],
)
def test_printed_marks_are_not_read_as_markup(printed, tmp_path):
    path = tmp_path / "marks.pdf"
    path.write_bytes(pdf(f'= Marks\n#"{printed}"\n= More\n{TEXT}'))
    rule = read_book([path]).rules[0]
    assert (plain_text(rule.text), rule.pages) == (printed, (1,))


@pytest.mark.parametrize(
    ("before", "after", "joined"),
    [
        ("its move-", "ment ends", "its movement ends"),
        ("a face-", "down card", "a face-down card"),
        ("in line-of-", "sight", "in line-of-sight"),
        ("a 10-", "foot pole", "a 10-foot pole"),
        ("non-", "Imperial", "non-Imperial"),
        ("two-", "or three-player", "two- or three-player"),
        ("a ferry-", "card", "a ferry-card"),
        ("inter-", "cepted", "intercepted"),
        ("wait -", "then go", "wait - then go"),
        ("船は港に", "入ります。", "船は港に入ります。"),
    ],
)
def test_lines_are_joined_by_the_books_own_words(before, after, joined):
    book = ["movement of a face-down card in line-of-sight", "ferry move-", "ment"]
    cut, between = Vocabulary(book).seam(before, after)
    assert before[: -1 if cut else None] + between + after == joined


def test_ligatures_and_radicals_become_letters():
    assert "".join(mend(ord(character)) for character in "ﬁreﬂy ⼈⼒⻑ ２") == "firefly 人力長 ２"
