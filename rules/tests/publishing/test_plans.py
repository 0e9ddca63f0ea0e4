import datetime

import pytest

from rules.errors import InputError
from rules.publishing.plans import read_plan
from rules.tests.publishing.samples import BANDS, packet_file


def test_a_plan_reads_back_from_its_own_file():
    plan = read_plan(packet_file(date="2027-03-06", sheets=["club"], scoring=BANDS))
    assert (plan.date, plan.sheets) == (datetime.date(2027, 3, 6), ("club",))
    assert read_plan(packet_file(**plan.as_file())) == plan


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "isn't valid JSON"),
        ('{"game": "demo",\n oops}', "line 2"),
        pytest.param("[" * 100_000, "isn't valid JSON", id="deep"),
        ("[]", "one JSON object"),
        ('{"game": "demo", "title": "Open"}', "“group” is missing"),
        (packet_file(title="  "), "“title”: This can't be empty"),
        (packet_file(title="x" * 301), "“title”.*300"),
        (packet_file(title="\ud800"), "isn't valid JSON"),
        (packet_file(description="a\x00b"), "“description”.*can't be shown"),
        (packet_file(date="6 March"), "“date” must be a date"),
        (packet_file(date="2027-02-30"), "“date” must be a date"),
        (packet_file(sheets="club"), "“sheets”.*array"),
        (packet_file(on=["a", 3]), r"“on\[1\]”"),
        (packet_file(confirm_clashes="no"), "“confirm_clashes”"),
        (packet_file(sheet=["club"]), "“sheet” isn't a known key. Did you mean “sheets”"),
        (packet_file(scoring=BANDS | {"margin-cap": 1}), "Did you mean “margin_cap”"),
        (packet_file(scoring={"bands": [{"zzz": 1}]}), "keys here are: from, to, win, loss"),
        (packet_file(schedule=[{"what": "Tea", "zzz": 1}]), "keys here are: time, what"),
        (packet_file(sections=[{"title": "A", "txt": ""}]), r"sections\[0\].txt.*mean “text”"),
        (packet_file(labels={"night": ""}), "“labels.night”: This can't be empty"),
        (packet_file(labels={"": "Round 2"}), "“labels.”: This can't be empty"),
        (packet_file(confirmed=["a", "b"]), "“confirmed” must be a list of pairs"),
        (packet_file(confirmed=[["a"]]), "“confirmed” must be a list of pairs"),
        (packet_file(logo="logo.png"), "“logo” must be the path of a picture"),
        (packet_file(pairings="example.org"), "“pairings”: Give a whole web address"),
        (packet_file(visibility="private"), "“visibility”.*'members'"),
    ],
)
def test_a_faulty_file_is_refused_with_the_field_at_fault(text, message):
    with pytest.raises(InputError, match=message):
        read_plan(text)
