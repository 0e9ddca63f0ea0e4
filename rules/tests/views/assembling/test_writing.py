import re

import pytest

from rules.forms.packets.lines import ScheduleField, schedule_text
from rules.models import Picture
from rules.publishing.event import Slot
from rules.tests.pictures import picture_bytes, picture_file
from rules.tests.views.pages import soup, words


def fields(reply):
    """What a browser would send of the page's form, untouched."""
    form = soup(reply).select_one("#draft")
    inputs = form.select("input:not([type=file], [type=checkbox])")
    values = {each["name"]: each.get("value", "") for each in inputs}
    texts = form.select("textarea")
    return values | {each["name"]: re.sub("\r?\n", "\r\n", each.text[1:]) for each in texts}


@pytest.mark.parametrize(
    ("line", "time", "what"),
    [
        ("09:30 Round 1", "09:30", "Round 1"),
        ("- 9.30am - Doors open", "9.30am", "Doors open"),
        ("10:00–12:30: Round 2", "10:00–12:30", "Round 2"),
        ("Sunday 1-2 pm Lunch", "Sunday 1-2 pm", "Lunch"),
        ("After lunch | Round 3", "After lunch", "Round 3"),
        ("2 amateur games", "", "2 amateur games"),
        ("| 1.50 entry | cash", "", "1.50 entry | cash"),
    ],
)
def test_a_line_of_the_schedule_is_read_and_written_back(line, time, what):
    slots = ScheduleField().clean(line)
    assert slots == [Slot(time=time, what=what)]
    assert ScheduleField().clean(schedule_text(slots)) == slots


def test_two_editors_of_different_details_both_keep_theirs(editor, colleague, home, plan):
    url = f"{home}details/"
    mine, theirs = fields(editor.get(url)), fields(colleague.get(url))
    colleague.post(url, theirs | {"venue": "The beach", "bring": "- Kite\r\n\r\n- [ ] Line"})
    editor.post(url, mine | {"schedule": "09:30 Round 1", "pairings": "example.org/pairs"})
    assert (plan()["venue"], plan()["bring"]) == ("The beach", ["Kite", "Line"])
    assert plan()["schedule"] == [{"time": "09:30", "what": "Round 1"}]
    assert plan()["pairings"] == "https://example.org/pairs"


def test_two_editors_of_one_detail_see_both_wordings(editor, colleague, home, plan):
    url = f"{home}details/"
    opened = fields(editor.get(url))
    colleague.post(url, opened | {"description": "Their words.", "venue": "The beach"})
    stopped = editor.post(url, opened | {"description": "My words."})
    assert words(stopped, ".errors .typed") == "Their words. My words."
    assert plan()["description"] == "Their words."
    editor.post(url, fields(stopped))
    assert (plan()["description"], plan()["venue"]) == ("My words.", "The beach")


@pytest.mark.parametrize(
    ("name", "typed", "error"),
    [
        ("pairings", "ftp://example.org/a", "Enter a valid URL"),
        ("bring", "A kite\r\n" * 101, "101 lines"),
        ("schedule", "09:30 " + "long " * 80, "Shorten or split it"),
        ("venue", "The\x07hill", "can't be shown"),
        ("description", "word " * 11_000, "room for 50,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_detail_is_named_and_kept(editor, home, name, typed, error):
    reply = editor.post(f"{home}details/", {name: typed})
    assert error in words(reply, ".errors")
    assert fields(reply)[name] == typed


def test_a_logo_outlasts_a_refused_form_and_stays_with_the_editors(editor, colleague, client, home):
    url, large = f"{home}details/", picture_file(picture_bytes(size=(1200, 600)))
    assert "PNG or JPEG" in words(editor.post(url, {"new_logo": picture_file(b"words")}))
    refused = editor.post(url, fields(editor.get(url)) | {"title": "", "new_logo": large})
    editor.post(url, fields(refused) | {"title": "Autumn Fly"})
    logo = Picture.objects.get(width=640).get_absolute_url()
    assert [each.get(logo).status_code for each in (colleague, client)] == [200, 404]
    editor.post(url, fields(editor.get(url)) | {"no_logo": "on"})
    assert colleague.get(logo).status_code == 404


def test_a_section_is_found_again_after_others_move_or_remove_it(editor, colleague, home, plan):
    for title in ("Lists", "Conduct", "Conduct"):
        editor.post(f"{home}sections/new/", {"title": title, "text": "Soon."})
    first = f"{home}sections/1/"
    opened = fields(editor.get(first))
    colleague.post(f"{home}sections/move/", {"up": "Conduct"})
    editor.post(first, opened | {"text": "Three kites."})
    assert [(each["title"], each["text"]) for each in plan()["sections"]] == [
        ("Conduct", "Soon."),
        ("Lists", "Three kites."),
    ]
    unread = colleague.post(first, opened | {"remove": "yes"})
    assert "Read it before you remove it" in words(unread)
    colleague.post(first, fields(unread) | {"remove": "yes"})
    assert len(plan()["sections"]) == 1
    editor.post(first, opened | {"text": "Four kites."})
    assert plan()["sections"][1] == {"title": "Lists", "text": "Four kites."}


def test_a_second_section_of_the_same_title_is_refused(editor, home):
    editor.post(f"{home}sections/new/", {"title": "Lists", "text": "One."})
    reply = editor.post(f"{home}sections/new/", {"title": "Lists", "text": "Two."})
    assert "already has a section" in words(reply)
    assert fields(reply)["text"] == "Two."
