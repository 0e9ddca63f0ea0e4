import pytest

from benchmarks.sheets.readings import split_readings
from benchmarks.sheets.scoring import BATCHES, Verdict, mark_batch, meets_targets


@pytest.mark.parametrize("folder", BATCHES, ids=lambda folder: folder.name)
def test_sheets_in_many_styles_are_read_to_the_targets(folder):
    marks = mark_batch(folder)
    assert meets_targets(marks), [m.detail for m in marks if m.verdict is not Verdict.RIGHT]


def test_the_reader_never_sees_the_right_readings():
    text, [reading] = split_readings("Ice (p. 5): Delete.\n=> 5 Ice | delete")
    assert (text, reading.line) == ("Ice (p. 5): Delete.", 1)


def test_a_wrong_reading_is_told_by_whether_it_was_doubted(tmp_path):
    (tmp_path / "sheet.txt").write_text(
        "Ice (p. 5): Delete the last sentence.\n=> 5 Ice | delete sentence:-1\n\n"
        "Mud (p. 6): Delete the last sentence.\n=> 6 Mud | delete sentence:1\n\n"
        "Fog (p. 7): Make it bold.\n=> 7 Fog | delete\n"
    )
    verdicts = [mark.verdict for mark in mark_batch(tmp_path)]
    assert verdicts == [Verdict.RIGHT, Verdict.SILENT, Verdict.DOUBTED]
