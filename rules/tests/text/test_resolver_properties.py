from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.tests.text.editing import (
    EVERY,
    add,
    bound,
    bullet,
    cell,
    cut,
    paragraph,
    put,
    row,
    sentence,
    states,
    subentry,
    words,
)
from rules.text.placement import Placement
from rules.text.resolution import State
from rules.text.resolver import resolve
from rules.text.structure.blocks import normalise
from rules.text.structure.plain import plain_text

BLOCKS = [
    "Row far out. Drop the **long net**. Wait.",
    "Haul the net in. *Mind the gulls. They bite.*",
    "**Bail.** Lose water. Gain time.",
    "**Hull** 12 **Pace** +2<br>\n**Crew** 3",
    "1. Cast off.\n2. Row on.\n    - Left oar\n3. Tie up.",
    "| Roll | Tide |\n| --- | --- |\n| 1 | Ebb |\n| 2 | Flood |",
    "> Ann drops the net.",
]
STORED = TypeAdapter(Placement | None)
seeded = settings(derandomize=True, deadline=None, max_examples=150)

ordinals = st.sampled_from([1, 2, 3, -1])
texts = st.lists(st.sampled_from(BLOCKS), min_size=3, unique=True).map("\n\n".join)
wordings = st.sampled_from(
    ["Sing.", "Nap. Then **eat**.", "Hum.\n\nWhistle.", "- Pole", "7 | Bore"]
)
addresses = st.one_of(
    st.just(()),
    st.tuples(st.builds(paragraph, ordinals)),
    st.tuples(st.builds(sentence, ordinals, st.none() | ordinals)),
    st.tuples(st.builds(paragraph, ordinals), st.builds(sentence, ordinals)),
    st.tuples(st.builds(bullet, ordinals)),
    st.tuples(st.builds(row, ordinals)),
    st.tuples(st.builds(row, ordinals), st.builds(cell, ordinals)),
    st.tuples(st.sampled_from(["Bail", "Hull", "Pace", "Crew"]).map(subentry)),
)
units = st.sampled_from([None, "paragraph", "sentence", "bullet", "row", "words"])
positions = st.sampled_from(["before", "after", "start", "end"])
quotes = st.sampled_from(["net", "the long", "row", "gulls", "sing", "Then eat", "Ebb", "oar"])
finders = st.sampled_from([EVERY, words(1)])
instructions = st.one_of(
    st.builds(lambda text, address: put(text, *address), wordings, addresses),
    st.builds(lambda address: cut(*address), addresses),
    st.builds(lambda u, t, p, a: add(u, t, p, *a), units, wordings, positions, addresses),
    st.builds(lambda step, old: put("kelp", step, old=old), finders, quotes),
    st.builds(lambda step, old: cut(step, old=old), finders, quotes),
)


def places(change):
    return {edit.at for edit in change.placement.edits} if change.placement else set()


@st.composite
def rulesets(draw):
    """A printed text, errata that may build on each other, and house rules on top of them all."""
    printed = draw(texts)
    errata = []
    for key, each in enumerate(draw(st.lists(instructions, max_size=3))):
        beneath = errata if draw(st.booleans()) else []
        errata.append(bound(key, each, printed, *beneath, official=True))
    house = enumerate(draw(st.lists(instructions, min_size=1, max_size=3)), start=10)
    changes = [*errata, *(bound(key, each, printed, *errata) for key, each in house)]
    return printed, [change for change in changes if draw(st.integers(0, 4)) < 4]


@seeded
@given(texts)
def test_no_changes_gives_the_printed_text(printed):
    resolution = resolve(printed, [])
    assert resolution.text == resolution.official == printed


@seeded
@given(rulesets(), instructions)
def test_switching_a_change_on_then_off_restores_the_text(ruleset, instruction):
    printed, changes = ruleset
    before = resolve(printed, changes)
    extra = bound(99, instruction, printed, *changes)
    resolve(printed, [*changes, extra])
    assert resolve(printed, changes) == before
    assert resolve(printed, [*changes, replace(extra, blocked="Off.")]).spans == before.spans


@seeded
@given(texts, instructions, instructions)
def test_independent_changes_commute(printed, first, second):
    one, other = bound(1, first, printed), bound(2, second, printed)
    forwards, backwards = resolve(printed, [one, other]), resolve(printed, [other, one])
    if states(forwards) == states(backwards) == "applied applied":
        assert forwards.text == backwards.text or places(one) & places(other)


@seeded
@given(rulesets())
def test_every_change_gets_exactly_one_state(ruleset):
    printed, changes = ruleset
    outcomes = resolve(printed, changes).outcomes
    assert [outcome.key for outcome in outcomes] == [change.key for change in changes]
    applied = {outcome.key for outcome in outcomes if outcome.state is State.APPLIED}
    for outcome in outcomes:
        assert bool(outcome.reason) is (outcome.key not in applied)
        assert (outcome.rival in applied) is (outcome.state is State.OVERRIDDEN)


@seeded
@given(rulesets())
def test_the_text_in_force_is_canonical_and_credited_to_applied_changes(ruleset):
    printed, changes = ruleset
    resolution = resolve(printed, changes)
    assert resolution.text == normalise(resolution.text)
    assert resolution.text == "".join(span.text for span in resolution.spans)
    applied = {outcome.key for outcome in resolution.outcomes if outcome.state is State.APPLIED}
    assert {span.origin for span in resolution.spans} <= {None, *applied}
    assert resolution.official == resolve(printed, [c for c in changes if c.official]).text


@seeded
@given(texts, instructions, instructions)
def test_a_change_on_top_of_another_does_what_it_would_to_a_reprint(printed, first, second):
    beneath = bound(1, first, printed, official=True)
    reprint = resolve(printed, [beneath]).text
    change = bound(2, second, printed, beneath)
    layered = resolve(printed, [beneath, change])
    direct = resolve(reprint, [bound(2, second, reprint)])
    # Twins apply once, and two inserts at one place keep their layer order.
    if not places(beneath) & places(change):
        assert plain_text(layered.text).lower() == plain_text(direct.text).lower()
        assert layered.outcomes[0].state is not State.OVERRIDDEN


@seeded
@given(rulesets())
def test_placements_survive_being_stored(ruleset):
    for change in ruleset[1]:
        assert STORED.validate_json(STORED.dump_json(change.placement)) == change.placement
