"""Published sheets, against the model-labelled readings that come with them."""

import json

import pytest

from rules.importing.sheets import read_sheet, write_sheet
from rules.tests.importing.sheets.test_round_trip import content, lines_left_out

POST = "kow-armada-unofficial-errata.txt"


def holds(text, phrase):
    return "".join(phrase.casefold().split()) in "".join(text.casefold().split())


def wording(entry):
    return " ".join(change.instruction.text for change in entry.changes)


def facts(sheet, entry, reading):
    """What was read, under the keys of a reading."""
    change = entry.changes[0]
    last = change.instruction.address[-1] if change.instruction.address else None
    outer = [(sheet.sections, entry.section), (sheet.mods, entry.mod)]
    why = entry.rationale + "".join(among[at].rationale for among, at in outer if at is not None)
    texts = {
        "title": entry.title,
        "rationale_has": why,
        "question_has": " ".join(question.question for question in entry.questions),
    }
    return {
        **reading,
        **{
            key: reading.get(key) if holds(text, reading.get(key, "")) else text
            for key, text in texts.items()
        },
        "text_lacks": [p for p in reading.get("text_lacks", []) if not holds(wording(entry), p)],
        "book": change.citation.book,
        "pages": sorted({page for change in entry.changes for page in change.citation.pages}),
        "action": change.instruction.action,
        "unit": last.unit if last else "rule",
        "index": last.index if last else None,
        "kind": entry.kind,
        "in_mod": entry.mod is not None,
    }


@pytest.mark.parametrize("name", [POST, "aryiki-official-errata.txt"])
def test_every_item_is_read_as_labelled(shared, name):
    sheet = read_sheet((shared / "sheets" / name).read_text("utf-8"))
    readings = json.loads((shared / "sheets" / "readings.json").read_text("utf-8"))
    readings = [reading for reading in readings if reading["sheet"] == name]
    assert len(sheet.entries) == len(readings)
    for entry, reading in zip(sheet.entries, readings, strict=True):
        assert all(holds(wording(entry), phrase) for phrase in reading["text_has"])
        found = facts(sheet, entry, reading)
        assert {key: found[key] for key in reading} == reading


def test_the_post_keeps_its_examples_mods_and_sign_off(shared):
    sheet = read_sheet((shared / "sheets" / POST).read_text("utf-8"))
    assert [bool(e.before and e.after) for e in sheet.sections[0].examples] == [True] * 6
    assert [entry.mod for entry in sheet.entries if entry.mod is not None] == [0, 1, 2, 2]
    assert all(part.rationale for part in (*sheet.sections, *sheet.mods))
    assert sheet.intro
    assert sheet.closing.count("\n\n") == 1


def test_every_line_is_accounted_for_and_survives_an_export(shared):
    for path in sorted((shared / "sheets").glob("*.txt")):
        text = path.read_text("utf-8")
        sheet = read_sheet(text)
        assert lines_left_out(text, sheet) == []
        assert content(read_sheet(write_sheet(sheet))) == content(sheet)
