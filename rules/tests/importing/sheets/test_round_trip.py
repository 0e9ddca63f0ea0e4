import datetime
from dataclasses import replace
from io import BytesIO

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from PIL import Image

from rules.errors import InputError
from rules.importing.drafts import (
    DraftChange,
    DraftEntry,
    DraftMod,
    DraftSection,
    DraftSheet,
    Place,
)
from rules.importing.pictures import encode_picture
from rules.importing.sheets import read_sheet, write_sheet
from rules.text.changes import Action, Citation, Instruction, Position, Step, Unit
from rules.text.entries import Example, Kind, Question, Status
from rules.text.structure.blocks import normalise


def seeded(examples):
    # Shrinking a whole sheet takes minutes, so a failure is shown as it was found.
    return settings(
        derandomize=True,
        deadline=None,
        max_examples=examples,
        suppress_health_check=HealthCheck,
        phases=[Phase.generate],
    )


def picture(colour):
    data = BytesIO()
    Image.new("RGB", (4, 3), colour).save(data, "PNG")
    return encode_picture(data.getvalue(), colour)


PICTURES = (picture("red"), picture("blue"))
AWKWARD = [
    *("Pay one coin.", "Locks", "Ice (p.5RB)", "Page 3", "4.2", "Tolls:", "We like it.", "and"),
    *("Q: Why?", "A: No.", "Why: So.", "Example: One.", "Examples:", "Note: Two.", "With: it"),
    *("Kind: balance", "Status: odd", "Requires: Ice", "In mod: 9", "Exactly: {", "No change."),
    *("Replace with:", "Delete the last sentence.", "Add a paragraph:", "Change “a” to “b”."),
    *("## Closing", "### Entry: X", "#### Part", "### Mod: Y", "# Title", "---", ":::", "```"),
    *("| a | b |", "| Page | Now |", "|", "> Boxed", "- item", "    - inner", "1. first", "-"),
    *("“", "”", '"', "‘", "’", "(", ")", "[a]: https://example.com", "*", "**", "_", "\\", ";"),
    *("&amp;", "<b>x</b>", "<br>", "–", " - ", ":", ",", "…", "é", "水門。", "\t", "none", "2"),
]


def mixed(joints, size):
    piece = st.tuples(st.sampled_from(AWKWARD), st.sampled_from(joints)).map("".join)
    return st.lists(piece, min_size=1, max_size=size).map("".join)


def tuples(elements, size=2):
    return st.lists(elements, max_size=size).map(tuple)


def maybe(values, default=None):
    return st.just(default) | values


raw_text = mixed(["", " ", "\n", "\n\n", "\n\n"], 6)
shown = st.sampled_from([f"\n\n![A lock](/pictures/{p.digest})" for p in PICTURES])
texts = st.tuples(raw_text, maybe(shown, "")).map("".join).map(normalise)
printable = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
names = (mixed(["", " "], 3) | printable).map(lambda name: " ".join(name.split())).filter(bool)
optional = maybe(names, "")
counts = st.integers(-30, 130).filter(bool)

citations = st.builds(
    Citation, optional, optional, optional, tuples(st.integers(1, 400), 3), tuples(names)
)
steps = st.builds(
    Step, st.sampled_from(Unit), maybe(counts), maybe(counts), maybe(names), st.booleans()
)
any_instructions = st.builds(
    Instruction,
    st.sampled_from(Action),
    tuples(steps, 3),
    texts,
    maybe(names),
    maybe(st.sampled_from(Position)),
    maybe(st.sampled_from(Unit)),
)
places = st.builds(Place, st.sampled_from(Position), citations)

usual_addresses = st.sampled_from(
    [
        (Step(Unit.PARAGRAPH, 2),),
        (Step(Unit.PARAGRAPH, 23),),
        (Step(Unit.SENTENCE, -3),),
        (Step(Unit.BULLET, 1, 3),),
        (Step(Unit.BULLET, -2, -1),),
        (Step(Unit.SENTENCE, 2, 4),),
        (Step(Unit.PARAGRAPH, -1), Step(Unit.SENTENCE, 1)),
        (Step(Unit.SUBENTRY, name="Nimble"),),
        (Step(Unit.SUBENTRY, name="Nimble"), Step(Unit.SENTENCE, 2)),
        (Step(Unit.TABLE),),
        (Step(Unit.TABLE, 2), Step(Unit.ROW, name="2-3")),
        (
            Step(Unit.TABLE, name="Boats"),
            Step(Unit.ROW, name="Skiff"),
            Step(Unit.CELL, name="Hold"),
        ),
    ]
)
word_addresses = st.tuples(maybe(usual_addresses, ()), st.booleans()).map(
    lambda pair: (*pair[0], Step(Unit.WORDS, every=pair[1]))
)
usual_citations = st.builds(
    Citation,
    st.sampled_from(["Locks", "Remove Silt", "Step 1: Wind", "Tow (X)", "Ice – thin", "水門"]),
    st.sampled_from(["", "4.2", "2a1", "Q"]),
    st.sampled_from(["", "RB", "Winter Waters"]),
    st.sampled_from([(), (5,), (5, 6), (4, 9)]),
    st.sampled_from([(), ("Weather",)]),
)


def usual_changes(wording):
    added = st.sampled_from([Unit.PARAGRAPH, Unit.SENTENCE, Unit.BULLET, Unit.ROW, Unit.WORDS])
    sides = st.sampled_from([Position.BEFORE, Position.AFTER])
    replacing, deleting = st.just(Action.REPLACE), st.just(Action.DELETE)
    adding, old = st.just(Action.INSERT), st.just("two coins")
    instructions = st.one_of(
        st.builds(Instruction, replacing, maybe(usual_addresses, ()), wording),
        st.builds(Instruction, replacing, usual_addresses, wording, old),
        st.builds(Instruction, replacing, word_addresses, wording, old),
        st.builds(Instruction, deleting, maybe(usual_addresses, ())),
        st.builds(Instruction, deleting, word_addresses | usual_addresses, old=old),
        st.builds(Instruction, st.just(Action.NOTE), text=maybe(wording, "")),
        st.builds(
            Instruction,
            adding,
            usual_addresses,
            wording,
            st.none(),
            st.sampled_from(Position),
            added,
        ),
        st.builds(Instruction, adding, word_addresses, wording, old, sides, st.just(Unit.WORDS)),
    )
    new_rules = st.builds(Instruction, adding, text=wording, adds=st.just(Unit.RULE))
    usual_places = st.builds(Place, st.sampled_from(Position), usual_citations)
    return st.builds(DraftChange, usual_citations, instructions) | st.builds(
        DraftChange, usual_citations, new_rules, maybe(usual_places), st.booleans()
    )


changes = usual_changes(texts) | st.builds(
    DraftChange, citations, any_instructions, maybe(places), st.booleans()
)
examples = tuples(st.builds(Example, optional, maybe(texts), texts))


@st.composite
def sheets(draw):
    def index(among):
        return st.sampled_from([None, *range(len(among))])

    prose = maybe(texts, "")
    sections = draw(tuples(st.builds(DraftSection, names, optional, prose, examples)))
    related = {"requires": tuples(names), "excludes": tuples(names), "section": index(sections)}
    mods = draw(tuples(st.builds(DraftMod, names, optional, rationale=prose, **related)))
    entries = st.builds(
        DraftEntry,
        names,
        st.sampled_from(Kind),
        st.lists(changes, min_size=1, max_size=3).map(tuple),
        optional,
        maybe(st.sampled_from(Status)),
        optional,
        mod=index(mods),
        rationale=prose,
        questions=tuples(st.builds(Question, texts, texts)),
        examples=examples,
        version_mark=optional,
        **related,
    )
    return DraftSheet(
        tuple(draw(st.lists(entries, min_size=1, max_size=3))),
        **{key: draw(optional) for key in ("title", "slug", "source", "credit")},
        **{key: draw(maybe(st.booleans())) for key in ("official", "private")},
        date=draw(maybe(st.dates(datetime.date(1970, 1, 1)))),
        intro=draw(prose),
        closing=draw(prose),
        books=draw(tuples(st.tuples(names, optional))),
        sections=sections,
        mods=mods,
        pictures=PICTURES,
    )


def content(sheet):
    entries = tuple(replace(entry, lines=()) for entry in sheet.entries)
    return replace(sheet, entries=entries, notes=(), doubts=())


def lines_left_out(text, sheet):
    spans = [span for part in (*sheet.entries, *sheet.notes, *sheet.doubts) for span in part.lines]
    covered = {line for first, last in spans for line in range(first, last + 1)}
    return [n for n, line in enumerate(text.split("\n"), 1) if line.strip() and n not in covered]


@seeded(15)
@given(sheets())
def test_any_sheet_reads_back_as_it_was_written(sheet):
    text = write_sheet(sheet)
    read = read_sheet(text)
    assert content(read) == sheet
    assert lines_left_out(text, read) == []


@seeded(100)
@given(usual_changes(st.sampled_from(["one coin", "Pay one coin."])))
def test_the_changes_that_people_make_are_written_in_plain_words(change):
    text = write_sheet(DraftSheet((DraftEntry("Tolls", Kind.ERRATUM, (change,)),)))
    assert "Exactly:" not in text
    assert ":::" not in text


@seeded(200)
@given(mixed(["", " ", " ", "\n", "\n", "\n\n"], 25) | st.text().map(lambda t: f"P3: {t}"))
def test_any_text_is_accounted_for_or_refused_by_line(text):
    text = "".join(filter(lambda char: char in "\n\t" or char.isprintable(), text))
    try:
        sheet = read_sheet(text)
    except InputError as error:
        assert str(error).startswith("Line")
        return
    assert lines_left_out(text, sheet) == []
    assert all(entry.title and entry.changes for entry in sheet.entries)
    assert content(read_sheet(write_sheet(sheet))) == content(sheet)


def test_defaults_are_left_out():
    sheet = read_sheet("Locks (p.3RB): Delete the last sentence.")
    assert write_sheet(sheet) == "### Entry: Locks\n\nLocks (p.3RB): Delete the last sentence.\n"
