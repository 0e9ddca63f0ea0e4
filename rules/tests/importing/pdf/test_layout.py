import random
import re

import pypdfium2
import pytest

from rules.importing.books import read_book
from rules.importing.formats.pdf import pdf_to_markdown
from rules.tests.importing.pdf.typesetting import (
    LOOKS,
    TABLE,
    pdf,
    prose,
    read,
    rulebook,
    saved,
    table,
    unpaged,
)

A, B, C, D = (prose(random.Random(seed), 5) for seed in range(4))
LONG = prose(random.Random(9), 70)
PLAIN = "#set heading(bookmarked: false)\n#set par(justify: true)\n"


def side_by_side(left, right):
    return f"#grid(columns: (1fr, 1fr), gutter: 16pt, [{left}], [{right}])"


def page_marks(converted):
    return [int(number) for number in re.findall(r"<!-- page (\d+) -->", converted.markdown)]


@pytest.mark.parametrize("look", LOOKS)
def test_a_rulebook_is_read_exactly_however_it_is_set(look):
    source, markdown = rulebook(LOOKS[look], seed=2)
    converted = read(source)
    assert unpaged(converted) == markdown
    assert page_marks(converted)[:3] == [1, 2, 3]


@pytest.mark.parametrize("options", ["", "stroke: none,"])
def test_full_width_headings_and_tables_part_the_columns(options):
    source, markdown = table(TABLE, options)
    source = source.replace("columns: 4", "columns: (1fr,) * 4")
    parts = ["= Ports", side_by_side(A, B), "= Sea", side_by_side(C, D), source, side_by_side(B, A)]
    expected = ["# Ports", A, B, "# Sea", C, D, markdown, B, A]
    assert unpaged(read(PLAIN + "\n\n".join(parts))).split() == " ".join(expected).split()


def test_tables_in_neighbouring_columns_stay_apart():
    source, markdown = table(TABLE, "stroke: (x: none),")
    halves = side_by_side(f"{A}\n{source}\n{B}", f"{A}\n{source}\n{C}")
    assert unpaged(read(f"#set text(9pt)\n{halves}")) == "\n\n".join(
        [A, markdown, B, A, markdown, C]
    )


@pytest.mark.parametrize("scope", ["column", "parent"])
def test_a_sidebar_follows_the_paragraph_that_it_interrupts(scope):
    box = f"block(fill: luma(230), inset: 8pt)[*Designer’s Note*\n\n{A}]"
    floated = f'#place(bottom, float: true, scope: "{scope}", {box})'
    converted = read(f"{PLAIN}#set page(columns: 2)\n{floated}\n{LONG}")
    assert unpaged(converted) == f"{LONG}\n\n> **Designer’s Note**\n>\n> {A}"


def test_a_narrow_sidebar_in_the_margin_is_not_mixed_into_the_lines():
    box = f"block(fill: luma(230), inset: 6pt, text(8pt)[{B}])"
    converted = read(f"#grid(columns: (3fr, 1fr), gutter: 14pt, [{A} {C}], {box})")
    assert unpaged(converted) == f"{A} {C}\n\n> {B}"


def test_numbers_that_hang_in_the_margin_open_their_rules():
    rules = [f"7.{number} {text}" for number, text in enumerate([A, B, C, D] * 2, 1)]
    grids = (f"#grid(columns: (3em, 1fr), [{rule[:3]}], [{rule[4:]}])" for rule in rules)
    assert unpaged(read("#set page(columns: 2)\n" + "\n".join(grids))) == "\n\n".join(rules)


@pytest.mark.parametrize("options", ["", "stroke: none,"])
def test_a_table_runs_on_across_pages_without_its_repeated_header(options):
    cells = ", ".join(f"[{roll}], [Squall], [Lose {roll} crates]" for roll in range(1, 41))
    source = f"#table(columns: 3, {options} table.header[*Roll*][*Wind*][*Effect*], {cells})"
    converted = read(f'#set page(paper: "a6")\n{source}')
    rows = [f"| {roll} | Squall | Lose {roll} crates |" for roll in range(1, 41)]
    assert unpaged(converted).split("\n") == [
        "| Roll | Wind | Effect |",
        "| --- | --- | --- |",
        *rows,
    ]
    assert page_marks(converted) == [1, 2, 3]


@pytest.mark.parametrize("options", ["", "stroke: (x: none),", "stroke: none,"])
def test_wrapped_cells_stay_in_their_rows(options):
    source, markdown = table([["Page", "Was", "Now"], ["4", A, B], ["17", C, D]], options)
    assert unpaged(read(source)) == markdown


def test_a_cited_page_finds_its_rules_despite_the_front_matter(tmp_path):
    path = tmp_path / "ferry.pdf"
    path.write_bytes(pdf(rulebook(LOOKS["front matter"])[0]))
    book = read_book([path])
    with pypdfium2.PdfDocument(path) as document:
        printed = [page.get_textpage().get_text_range() for page in document][2:]
    rules = [rule for rule in book.rules if "." in rule.number]
    assert len(rules) == 24
    assert all(f"{rule.number} {rule.title}" in printed[rule.pages[0] - 1] for rule in rules)
    assert any("page 3 of the file is p. 1" in doubt.message for doubt in book.doubts)


def test_a_spread_is_read_as_its_two_pages():
    source, markdown = rulebook(LOOKS["justified"], seed=2)
    single, spreads = pypdfium2.PdfDocument(pdf(source)), pypdfium2.PdfDocument.new()
    for index, page in enumerate(single):
        width, height = page.get_size()
        if index % 2 == 0:
            sheet = spreads.new_page(2 * width, height)
        half = single.page_as_xobject(index, spreads).as_pageobject()
        half.transform(pypdfium2.PdfMatrix().translate(index % 2 * width, 0))
        sheet.insert_obj(half)
        sheet.gen_content()
    converted = pdf_to_markdown(saved(spreads), "spreads.pdf")
    assert unpaged(converted) == markdown
    assert page_marks(converted) == [1, 2, 3, 4]


def test_a_page_that_is_stored_sideways_is_read_as_it_is_shown():
    turned = f"#rotate(-90deg, reflow: true, block(width: 15cm)[{A}\n\n{B}])"
    document = pypdfium2.PdfDocument(pdf(turned))
    document[0].set_rotation(90)
    assert unpaged(pdf_to_markdown(saved(document), "turned.pdf")) == f"{A}\n\n{B}"


def test_page_labels_number_pages_that_print_no_number():
    setup = '#set page(numbering: "1", footer: none)\n#counter(page).update(20)\n'
    converted = read(f"{setup}{A}\n#pagebreak()\n{B}")
    assert page_marks(converted) == [20, 21]
    assert "page labels" in converted.doubts[0].message


def test_unnumbered_pages_are_counted_with_a_doubt():
    converted = read(f"{A}\n#pagebreak()\n{B}")
    assert page_marks(converted) == [1, 2]
    assert "counted from the start" in converted.doubts[0].message


def test_headings_that_open_every_page_are_not_running_heads():
    pages = [f"= Scenario {number}\n{A}" for number in range(1, 5)]
    converted = read(PLAIN + "\n#pagebreak()\n".join(pages))
    assert re.findall(r"# Scenario (\d)", converted.markdown) == ["1", "2", "3", "4"]


def test_a_price_list_is_not_a_contents_page():
    goods = ["Rope", "Tar", "Sailcloth", "Biscuit", "Lamp oil"]
    lines = (f"{name} #box(width: 1fr, repeat[.]) {cost}" for cost, name in enumerate(goods, 1))
    markdown = read("\n\n".join(lines)).markdown
    assert all(name in markdown for name in goods)
