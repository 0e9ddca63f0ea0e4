"""Published sheets, against the model-labelled readings that come with them."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from rules.importing.sheets import read_sheet, write_sheet
from rules.tests.importing.sheets.messy import COPIES, meaning
from rules.tests.importing.sheets.test_round_trip import content, lines_left_out
from rules.text.structure.tables import parse_table

POST = "kow-armada-unofficial-errata.txt"
WRAPPED = "aryiki-official-errata.txt"
SHEETS = [POST, WRAPPED, "sw-armada-fighter-group.txt", "40k-house-rules.txt"]


def imported(path):
    output = StringIO()
    call_command("import_sheet", str(path), "--game=any", "--json", stdout=output)
    return json.loads(output.getvalue())


def holds(text, phrase):
    return "".join(phrase.casefold().split()) in "".join(text.casefold().split())


def wording(entry):
    answers = [question["answer"] for question in entry["questions"]]
    texts = [change["text"] for change in entry["changes"] if change["text"]]
    return "\n\n".join(texts or answers)


def facts(sheet, entry, reading):
    """What was read, under the keys of a reading."""
    change = entry["changes"][0]
    last = change["address"][-1] if change["address"] else {"unit": "rule", "index": None}
    outer = [mod for mod in sheet["mods"] if mod["slug"] == entry["mod"]]
    outer += [section for section in sheet["sections"] if section["title"] == entry["section"]]
    texts = {
        "title": f"{entry['title']} {change['rule_title']}",
        "rationale_has": " ".join(part["rationale"] for part in (entry, *outer)),
        "question_has": " ".join(question["question"] for question in entry["questions"]),
    }
    tables = [block for block in wording(entry).split("\n\n") if block.startswith("|")]
    rows = [row for table in tables for row in parse_table(table)]
    return {
        **{
            key: reading.get(key) if holds(t, reading.get(key, "")) else t
            for key, t in texts.items()
        },
        **{key: reading[key] for key in ("sheet", "text_has")},
        "text_lacks": [p for p in reading.get("text_lacks", []) if not holds(wording(entry), p)],
        "table_row": reading["table_row"] if reading.get("table_row") in rows else rows,
        "book": change["book"],
        "pages": sorted({page for change in entry["changes"] for page in change["pages"]}),
        "action": change["action"],
        "unit": last["unit"],
        "index": last["index"],
        "kind": entry["kind"],
        "in_mod": entry["mod"] is not None,
    }


@pytest.mark.django_db
@pytest.mark.parametrize("name", SHEETS)
def test_every_item_is_imported_as_labelled(shared, name):
    sheet = imported(shared / "sheets" / name)
    readings = json.loads((shared / "sheets" / "readings.json").read_text("utf-8"))
    readings = [reading for reading in readings if reading["sheet"] == name]
    assert readings
    for reading in readings:
        phrases = reading["text_has"]
        [entry] = [e for e in sheet["entries"] if all(holds(wording(e), p) for p in phrases)]
        found = facts(sheet, entry, reading)
        assert {key: found[key] for key in reading} == reading
    examples = [e for part in (*sheet["sections"], *sheet["entries"]) for e in part["examples"]]
    assert sum(bool(e["before"] and e["after"]) for e in examples) == (6 if name == POST else 0)


def test_the_post_keeps_its_mods_and_sign_off(shared):
    sheet = read_sheet((shared / "sheets" / POST).read_text("utf-8"))
    assert [entry.mod for entry in sheet.entries if entry.mod is not None] == [0, 1, 2, 2]
    assert all(part.rationale for part in (*sheet.sections, *sheet.mods))
    assert sheet.intro
    assert sheet.closing.count("\n\n") == 1


@pytest.mark.parametrize("name", SHEETS)
def test_every_line_is_accounted_for_and_survives_an_export(shared, name):
    text = (shared / "sheets" / name).read_text("utf-8")
    sheet = read_sheet(text)
    assert lines_left_out(text, sheet) == []
    assert len(sheet.doubts) <= 3
    assert content(read_sheet(write_sheet(sheet))) == content(sheet)


@pytest.mark.parametrize("name", SHEETS)
def test_messy_copies_read_the_same(shared, name):
    text = (shared / "sheets" / name).read_text("utf-8")
    clean = meaning(read_sheet(text))
    for how, copy in COPIES.items():
        if name != WRAPPED or not how.startswith(("wrapped", "pages")):
            assert meaning(read_sheet(copy(text))) == clean, how
