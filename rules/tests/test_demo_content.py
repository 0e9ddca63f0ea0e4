"""The demo's files, as the readers understand them."""

import re

import pytest
from django.conf import settings

from rules.importing.books import read_book
from rules.importing.sheets import read_sheet

SALVAGE = settings.FIXTURES_DIR / "salvage"
RESTATEMENTS = sorted((settings.FIXTURES_DIR / "restatements").glob("*.md"))
SALVAGE_SHEETS = sorted(path for path in SALVAGE.glob("*.md") if "rulebook" not in path.stem)
LONG_RUN = 6


def sheet_at(path):
    return read_sheet(path.read_text(encoding="utf-8"), path.parent)


def prose_of(sheet):
    yield from (sheet.intro, sheet.closing)
    for part in (*sheet.sections, *sheet.mods, *sheet.entries):
        yield part.rationale
    for part in (*sheet.sections, *sheet.entries):
        yield from (f"{example.before or ''} {example.after}" for example in part.examples)
    for entry in sheet.entries:
        yield from (change.instruction.text for change in entry.changes)
        yield from (f"{item.question} {item.answer}" for item in entry.questions)


def long_runs(text):
    # Figures are facts, which a restatement has to keep.
    words = re.findall(r"[^\W\d]+", text.casefold())
    return {" ".join(words[at : at + LONG_RUN]) for at in range(len(words) - LONG_RUN + 1)}


@pytest.mark.parametrize("name", ["rulebook.md", "rulebook-2026.md"])
def test_the_rulebook_is_read_whole_with_pages_and_diagrams(name):
    book = read_book([SALVAGE / name])

    assert book.doubts == ()
    assert len([rule for rule in book.rules if rule.text]) >= 45
    assert all(rule.pages for rule in book.rules)
    assert len(book.pictures) == 4


@pytest.mark.parametrize("path", SALVAGE_SHEETS + RESTATEMENTS, ids=lambda path: path.stem)
def test_every_entry_is_read_without_a_doubt(path):
    sheet = sheet_at(path)

    assert sheet.doubts == ()
    assert len(sheet.entries) == path.read_text(encoding="utf-8").count("# Entry: ")


@pytest.mark.parametrize("path", RESTATEMENTS, ids=lambda path: path.stem)
def test_a_restatement_says_what_it_is_and_credits_its_source(path):
    sheet = sheet_at(path)

    assert "restatement" in sheet.title
    assert "restatement" in sheet.intro
    assert sheet.credit.startswith("Restated from")
    assert sheet.official is False


def test_each_side_of_the_six_collision_examples_has_its_own_described_diagram():
    sheet = sheet_at(settings.FIXTURES_DIR / "restatements" / "kow-armada.md")
    examples = sheet.sections[0].examples
    sides = [side for example in examples for side in (example.before, example.after)]
    diagrams = [re.search(r"!\[.{30,}\]\(/pictures/(\w+)\)", side)[1] for side in sides]

    assert [example.title for example in examples] == list("ABCDEF")
    assert sorted(diagrams) == sorted(picture.digest for picture in sheet.pictures)


@pytest.mark.parametrize("path", RESTATEMENTS, ids=lambda path: path.stem)
def test_a_restatement_shares_no_long_run_of_words_with_the_real_sheets(shared, path):
    sources = [source.read_text(encoding="utf-8") for source in shared.glob("sheets/*.txt")]
    ours = set().union(*map(long_runs, prose_of(sheet_at(path))))

    assert sources
    assert ours
    assert ours & long_runs("\n".join(sources)) == set()
