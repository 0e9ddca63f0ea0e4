from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.importing.corrections import Source, carry, corrected
from rules.importing.corrections.values import (
    AddPicture,
    Corrections,
    Describe,
    LeaveOut,
    LineRole,
    Mark,
    Merge,
    Retarget,
    Split,
    Stance,
    TakeStance,
    fingerprint,
)
from rules.importing.sheets import read_sheet
from rules.models.values import CORRECTIONS

POST = """## Section: In the air

Wind is half of the game, so we looked hard at it.

Flying (p.2RB): Replace with:

Move four squares.

Then turn once, in any direction.

Why: Three squares was too slow.

Landing (p.3RB): Replace with:

Stop on grass only.

Tangles

Two kites on one square are tangled.

Why: It kept happening.
"""
SOURCE = Source(POST)
at = SOURCE.anchor


def after(*corrections, post=POST):
    return corrected(read_sheet(post), Source(post), corrections)


def texts(entry):
    return [change.instruction.text for change in entry.changes]


def mark(entry, role, *numbers):
    return Mark(line=at(entry), lines=tuple(map(at, numbers)), role=role)


def test_rule_text_becomes_rationale_in_the_order_of_the_post():
    flying = after(mark(5, LineRole.RATIONALE, 9)).entries[0]
    assert texts(flying) == ["Move four squares."]
    assert flying.rationale == "Then turn once, in any direction.\n\nThree squares was too slow."


def test_rationale_becomes_rule_text_without_its_marker():
    flying = after(mark(5, LineRole.TEXT, 11)).entries[0]
    assert texts(flying)[0].endswith("direction.\n\nThree squares was too slow.")
    assert flying.rationale == ""


def test_commentary_moves_into_an_entry():
    sheet = after(mark(5, LineRole.RATIONALE, 3))
    assert sheet.sections[0].rationale == ""
    assert sheet.entries[0].rationale.startswith("Wind is half of the game")


def test_noise_is_dropped_but_accounted_for():
    sheet = after(mark(5, LineRole.NOISE, 7))
    assert texts(sheet.entries[0]) == ["Then turn once, in any direction."]
    assert (sheet.notes[-1].role, sheet.notes[-1].lines) == ("noise", ((7, 7),))


def test_taking_a_bullet_out_leaves_one_list():
    post = "Flying (p.2): Replace with:\n\n- Rise.\n- Share this post!\n- Dive."
    line = Source(post).anchor
    noise = Mark(line=line(1), lines=(line(4),), role=LineRole.NOISE)
    assert texts(after(noise, post=post).entries[0]) == ["- Rise.\n- Dive."]


def test_a_split_at_a_name_starts_a_rule_of_that_name():
    post = "### Entry: Landing\n\nLanding (p.3RB): Replace with:\n\nStop.\n\nKnots\n\nTie two."
    landing, knots = after(Split(line=Source(post).anchor(7)), post=post).entries
    assert (texts(landing), knots.title, texts(knots)) == (["Stop."], "Knots", ["Tie two."])
    assert knots.changes[0].instruction.adds_rule


def test_a_split_in_prose_goes_on_about_the_same_rule_and_takes_the_rationale_below():
    first, second, *_ = after(Split(line=at(9))).entries
    assert (texts(first), first.rationale) == (["Move four squares."], "")
    assert (second.changes[0].citation.title, second.changes[0].instruction.action) == (
        "Flying",
        "note",
    )
    assert second.rationale == "Three squares was too slow."


def test_splitting_undoes_a_merge():
    merged = after(Merge(line=at(13)))
    assert [change.citation.title for change in merged.entries[0].changes][:2] == [
        "Flying",
        "Landing",
    ]
    again = after(Merge(line=at(13)), Split(line=at(13)))
    assert [e.changes for e in again.entries[:1]] == [e.changes for e in after().entries[:1]]
    assert again.entries[1].changes[0] == after().entries[1].changes[0]


def test_commentary_can_start_an_entry():
    sheet = after(Split(line=at(3)))
    assert texts(sheet.entries[0]) == ["Wind is half of the game, so we looked hard at it."]
    assert (sheet.entries[0].section, sheet.sections[0].rationale) == (0, "")


@pytest.mark.parametrize(
    ("stance", "action", "kind"),
    [
        (Stance.REPLACES, "replace", "erratum"),
        (Stance.ON_TOP, "note", "clarification"),
        (Stance.NEW, "insert", "addition"),
    ],
)
def test_an_item_with_no_verb_is_told_what_it_does(stance, action, kind):
    post = "### Entry: Tangles\n\nTwo kites on one square are tangled."
    (entry,) = after(TakeStance(line=Source(post).anchor(1), stance=stance), post=post).entries
    (change,) = entry.changes
    assert (change.instruction.action, entry.kind, change.tentative) == (action, kind, False)


def test_a_picture_under_an_empty_heading_is_a_new_rule():
    post = "## Wind chart\n\n## Moving\n\nFlying (p.2): Delete the last sentence."
    (doubt,) = read_sheet(post).doubts
    line, digest = Source(post).anchor(1), "a" * 64
    added = AddPicture(line=line, doubt=fingerprint(doubt.message), digest=digest, description="N]")
    chart = after(added, post=post).entries[0]
    assert (chart.title, texts(chart)) == ("Wind chart", [f"![N](/pictures/{digest})"])


def test_corrections_follow_lines_that_moved_or_were_reworded():
    before = after().entries[0].changes[0]
    paged = replace(before, citation=replace(before.citation, pages=(8,)))
    made = [Retarget(line=at(5), index=0, before=before, after=paged), mark(5, LineRole.NOISE, 9)]
    post = "Gusts (p.5): Delete the rule.\n\n" + POST.replace("four", "five").replace(
        "in any direction", "in either direction"
    )
    flying = after(*carry(made, SOURCE, Source(post)), post=post).entries[1]
    assert (flying.changes[0].citation.pages, texts(flying)) == ((8,), ["Move five squares."])


def test_what_the_post_now_says_itself_outranks_an_old_correction():
    before = after().entries[0].changes[0]
    paged = replace(before, citation=replace(before.citation, pages=(8,)))
    post = POST.replace("p.2RB", "p.7RB")
    made = carry([Retarget(line=at(5), index=0, before=before, after=paged)], SOURCE, Source(post))
    assert len(made) == 1
    assert after(*made, post=post).entries[0].changes[0].citation.pages == (7,)


def test_a_correction_is_not_carried_to_a_different_item_in_the_same_place():
    old = "Flying (p.2): Delete the last sentence.\n\nTails (p.4): Delete the last sentence."
    new = old.replace("Tails (p.4)", "Gusts (p.5)")
    assert carry([LeaveOut(line=Source(old).anchor(3))], Source(old), Source(new)) == ()


def test_the_stored_format_is_still_read():
    stored = {"version": 1, "made": [{"type": "leave-out", "line": "13ba0cbb0b5a6a2c-1"}]}
    assert CORRECTIONS.load(stored).made == (LeaveOut(line="13ba0cbb0b5a6a2c-1"),)
    assert Source("\n  A   Kite ").anchor(2) == f"{fingerprint('a kite')}-1"


LINES = st.sampled_from([at(number) for number in SOURCE.keys])
ANY = st.one_of(
    *(st.builds(kind, line=LINES) for kind in (Split, Merge, LeaveOut, Describe)),
    st.builds(TakeStance, line=LINES, stance=st.sampled_from(Stance)),
    st.builds(Mark, line=LINES, lines=st.tuples(LINES, LINES), role=st.sampled_from(LineRole)),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(ANY, max_size=6).map(tuple))
def test_any_corrections_can_be_stored_and_leave_every_line_accounted_for_once(made):
    assert CORRECTIONS.load(CORRECTIONS.dump(Corrections(made))).made == made
    sheet = after(*made)
    held = [n for part in (*sheet.entries, *sheet.notes) for n in SOURCE.written(part.lines)]
    assert sorted(held) == list(SOURCE.keys)
    assert all(entry.changes for entry in sheet.entries)
