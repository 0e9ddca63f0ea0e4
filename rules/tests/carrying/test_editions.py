"""Sheets across editions, through the real imports, readings and decisions."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from rules.access import OPERATOR, PUBLIC
from rules.actions.carrying import deciding
from rules.errors import InputError
from rules.models import Edition, ErrataEntry, Game, Group, Rule, Sheet
from rules.queries.in_force import rules_in_force
from rules.queries.verdicts import verdicts
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_actor
from rules.text.rulesets import Ruleset

pytestmark = pytest.mark.django_db

TACKING = "Turn the boat to port, away from the wind.\n\nLose one speed. Then roll a die to heel."
DRIFTING = "A boat with no sail drifts two hexes downwind at the end of every turn."
RAMMING = "Both boats take three damage when one sails into the other."
ANCHORS = "An anchored boat stays where it is until its crew spends an action."
FLAGS = "Signal flags are read by any friend in sight."
FOG = "Boats in fog see only three hexes."


def book(*rules):
    return "# Sailing\n\n" + "\n\n".join(f"## {title}\n\n{text}" for title, text in rules)


FIRST = book(
    ("1.1 Tacking", TACKING),
    ("1.2 Drifting", DRIFTING),
    ("1.3 Ramming", RAMMING),
    ("1.4 Anchors", ANCHORS),
    ("1.5 Flags", FLAGS),
)
SECOND = book(
    ("1.1 Weather", "Roll for the wind before anyone moves.\n\nKeep the die in sight."),
    ("1.2 Coming About", f"Call out first.\n\n{TACKING}"),
    ("1.3 Drifting", DRIFTING.replace("two", "four")),
    ("1.4 Ramming", RAMMING.replace("three", "5")),
    ("1.5 Anchors", ANCHORS),
    ("1.6 Fog", FOG),
)
THIRD = SECOND.replace("Call out first.", "Look astern.\n\nCall out first.")
NO_LOSS = "Lose no speed. Then roll a die to heel."
ENTRIES = {
    "Tack": f"Rule 1.1: Replace the second paragraph with:\n\n{NO_LOSS}",
    "Drift": "Drifting: Change “two” to “three”.",
    "Ram": "Ramming: Change “three” to “five”.",
    "Anchor": "Anchors: Change “an action” to “a turn”.",
    "Flag": "Flags: Change “any friend” to “anyone”.",
    "Fog": f"Fog: New rule:\n\n{FOG}",
}
VERDICTS = {
    "Tack": "moved",
    "Drift": "needs-review",
    "Ram": "now-official",
    "Anchor": "moved",
    "Flag": "rule-removed",
    "Fog": "now-official",
}


def sheet(entries, **options):
    text = "\n\n".join(f"### Entry: {title}\n\n{body}" for title, body in entries.items())
    return add_sheet(text, **options)


def edition(label):
    return Edition.objects.filter(label=label).first()


def entry(title):
    return ErrataEntry.objects.get(live_revision__title=title)


def report(label=None, slug="club", viewer=OPERATOR):
    found = verdicts(viewer, Sheet.objects.get(slug=slug), edition(label))
    return {each.entry.title: each for each in found}


def summary(*args, **options):
    return {title: each.verdict for title, each in report(*args, **options).items()}


def read(label, title, **switches):
    editions = (("RB", edition(label).name),) if label else ()
    reading = rules_in_force(
        OPERATOR, Game.objects.get(), Ruleset(("club",), editions=editions, **switches)
    )
    keys = [
        node.key for part in reading.contents.parts for node in reading.contents.walk(part.roots)
    ]
    [rule] = [rule for rule in reading.rules(keys) if rule.node.title == title]
    return rule


def text(*args, **switches):
    return read(*args, **switches).resolution.text


def states(rule):
    return [change.outcome.state for change in rule.changes]


@pytest.fixture
def reprinted():
    add_book(FIRST, edition="1")
    sheet(ENTRIES)
    add_book(SECOND, edition="2")


@pytest.mark.parametrize("order", ["1s2", "12s", "s12"])
def test_each_entry_gets_its_verdict_whatever_the_order_of_imports(order):
    for step in order:
        if step == "s":
            sheet(ENTRIES)
        else:
            add_book(FIRST if step == "1" else SECOND, edition=step)
    assert summary("2") == VERDICTS
    assert set(summary("1").values()) == {"applies"}
    assert "Lose no speed" in text("1", "Tacking")
    tack = read("2", "Coming About")
    assert tack.resolution.text == f"Call out first.\n\n{TACKING}".replace("one", "no")
    [change] = tack.changes
    assert (change.citation.number, change.instruction.address[0].index) == ("1.2", 3)
    assert not read("2", "Weather").changes
    assert states(read("2", "Drifting")) == ["unmatched"]
    assert states(read("2", "Flags")) == ["unmatched"]
    assert text("2", "Fog") == FOG


def test_readers_see_an_unconfirmed_official_entry_once_and_calmly(reprinted, client):
    page = client.get("/games/demo/rules/ramming/?sheets=club").text
    assert "take 5 damage" in page
    assert "Now official: this wording includes “Ram”" in page
    assert "Unmatched" not in page


def test_a_review_has_both_printings_and_what_keeping_would_give(reprinted):
    [change] = report("2")["Drift"].changes
    assert (change.old.text, change.new.text) == (DRIFTING, DRIFTING.replace("two", "four"))
    assert change.kept_text == DRIFTING.replace("two", "three")


def test_decisions_clear_verdicts_in_the_new_edition_only_and_last_into_the_next(reprinted):
    second = edition("2")
    deciding.keep_ours(OPERATOR, entry("Drift"), second)
    deciding.take_theirs(OPERATOR, entry("Flag"), second)
    deciding.confirm_official(OPERATOR, entry("Ram"), second)
    deciding.confirm_official(OPERATOR, entry("Fog"), second)
    sheet(ENTRIES | {"Drift": ENTRIES["Drift"] + "\n\nWhy: It was slow."})
    add_book(THIRD, edition="3")
    for label in "123":
        assert "three hexes" in text(label, "Drifting")
        assert not any(each.is_open for each in report(label).values())
    assert "anyone" in text("1", "Flags")
    assert "five damage" in text("1", "Ramming")
    assert entry("Ram").absorbed_by_edition == second
    assert entry("Drift").events.last().reason == "Kept over the new wording (RB:2)."
    assert read("3", "Coming About").changes[0].instruction.address[0].index == 4
    with pytest.raises(InputError, match="has been settled"):
        deciding.keep_ours(OPERATOR, entry("Drift"), second)


def test_only_the_sheets_editors_decide(reprinted):
    with pytest.raises((PermissionDenied, Http404)):
        deciding.take_theirs(PUBLIC, entry("Drift"), edition("2"))


def test_a_change_is_attached_only_where_its_words_are():
    add_book(FIRST, edition="1")
    sheet({"Flag": "Flags: Change “in sight” to “nearby”."})
    add_book(SECOND, edition="2")
    [change] = report("2")["Flag"].changes
    fog, weather = (Rule.objects.get(slug__endswith=slug).pk for slug in ("fog", "weather"))
    with pytest.raises(InputError, match="quoted words"):
        deciding.attach_elsewhere(OPERATOR, entry("Flag"), edition("2"), change.change_id, fog)
    deciding.attach_elsewhere(OPERATOR, entry("Flag"), edition("2"), change.change_id, weather)
    assert text("2", "Weather").endswith("Keep the die nearby.")
    assert summary("2") == {"Flag": "moved"}


def test_attaching_elsewhere_is_no_way_round_approvals():
    add_book(FIRST, edition="1")
    sheet({"Flag": "Flags: Change “in sight” to “nearby”."}, group="hill")
    add_book(SECOND, edition="2")
    editor, _other = (add_actor(name, group="hill") for name in ("ann", "bo"))
    Group.objects.update(approvals_needed=1)
    [change] = report("2")["Flag"].changes
    weather = Rule.objects.get(slug__endswith="weather").pk
    with pytest.raises(InputError, match="approval"):
        deciding.attach_elsewhere(editor, entry("Flag"), edition("2"), change.change_id, weather)


def test_a_change_for_the_newer_edition_is_carried_back():
    add_book(FIRST, edition="1")
    add_book(SECOND, edition="2")
    sheet(
        {
            "Cut": "Coming About: Delete the second paragraph.",
            "Slow": "Drifting: Change “four” to “two”.",
        }
    )
    assert text("1", "Tacking") == "Lose one speed. Then roll a die to heel."
    assert summary("1") == {"Cut": "moved", "Slow": "applies"}


def test_a_note_on_a_reworded_rule_stays_shown_until_it_is_dismissed():
    add_book(FIRST, edition="1")
    sheet({"Note": "Drifting: Note: Rafts drift too."})
    add_book(SECOND, edition="2")
    assert states(read("2", "Drifting")) == ["applied"]
    assert summary("2") == {"Note": "needs-review"}
    deciding.dismiss_flag(OPERATOR, entry("Note"), edition("2"))
    assert summary("2") == {"Note": "applies"}


def test_a_house_change_outlives_the_absorbed_erratum_that_it_stood_on():
    add_book(FIRST, edition="1")
    sheet({"Fix": "Drifting: Change “two” to “four”."}, slug="errata", official=True)
    sheet({"Far": "Drifting: Change “four hexes” to “four leagues”."})
    add_book(SECOND, edition="2")
    assert summary("2", "errata") == {"Fix": "now-official"}
    assert "four leagues" in text("2", "Drifting")
    deciding.confirm_official(OPERATOR, entry("Fix"), edition("2"))
    assert all("four leagues" in text(label, "Drifting") for label in "12")


def test_changes_on_changes_and_places_of_new_rules_are_carried():
    add_book(FIRST, edition="1")
    sheet(
        {
            "Base": "Tacking: Change “one speed” to “one knot”.",
            "Top": "Tacking: Change “knot” to “league”.",
            "Gybe": "Gybing: New rule after Tacking:\n\nDuck the boom.",
            "Mist": ENTRIES["Fog"],
            "Thick": "Fog: Change “three” to “two”.",
        }
    )
    add_book(SECOND, edition="2")
    assert "Lose one league." in text("2", "Coming About")
    assert states(read("2", "Coming About", off=frozenset([entry("Base").slug]))) == ["blocked"]
    assert read("2", "Gybing").node.parent == read("2", "Coming About").node.parent
    assert text("2", "Fog") == FOG.replace("three", "two")


def test_a_change_follows_its_paragraph_into_another_rule():
    add_book(FIRST, edition="1")
    sheet({"Port": "Tacking: Delete the first paragraph."})
    turn, slow = TACKING.split("\n\n")
    add_book(FIRST.replace(TACKING, slow).replace(ANCHORS, f"{ANCHORS}\n\n{turn}"), edition="2")
    assert (text("2", "Tacking"), text("2", "Anchors")) == (slow, ANCHORS)


def test_a_private_edition_is_carried_to_and_judged_for_its_group_alone():
    add_book(FIRST, edition="1")
    sheet(ENTRIES, group="harbour")
    add_book(SECOND, edition="2", group="harbour", private=True)
    assert summary("2") == VERDICTS
    deciding.confirm_official(OPERATOR, entry("Ram"), edition("2"))
    assert report("2")["Ram"].is_retired
    assert (entry("Ram").status, entry("Ram").events.last().is_private) == ("accepted", True)
    assert set(summary(viewer=PUBLIC).values()) == {"applies"}
    with pytest.raises(Http404):
        report("2", viewer=PUBLIC)


def test_later_errata_get_the_same_verdicts_and_decisions():
    add_book(FIRST, edition="1")
    duck = "Anchors: Add a paragraph at the end:\n\nRaise a black ball, then wait."
    sheet({key: ENTRIES[key] for key in ("Drift", "Ram", "Flag", "Fog")} | {"Ball": duck})
    errata = {
        "E1": "Drifting: Change “two” to “four”.",
        "E2": "Ramming: Change “three” to “six”.",
        "E3": "Flags: Change “Signal” to “Coloured”.",
        "E4": duck.replace("ball,", "ball"),
        "E5": ENTRIES["Fog"],
    }
    sheet(errata, slug="errata", official=True)
    assert summary() == {
        "Drift": "needs-review",
        "Ram": "needs-review",
        "Flag": "applies",
        "Fog": "now-official",
        "Ball": "now-official",
    }
    assert text("1", "Anchors").count("black ball") == 1
    assert text("1", "Fog") == FOG
    deciding.keep_ours(OPERATOR, entry("Drift"), None)
    deciding.take_theirs(OPERATOR, entry("Ram"), None)
    deciding.confirm_official(OPERATOR, entry("Ball"), None)
    assert states(read("1", "Drifting")) == ["applied", "applied"]
    assert "three hexes" in text("1", "Drifting")
    assert "six damage" in text("1", "Ramming")
    assert "five damage" in text("1", "Ramming", off=frozenset(["errata"]))
    assert entry("Ball").absorbed_by_entry == entry("E4")
    assert [title for title, each in report().items() if each.is_open] == ["Fog"]


def test_with_no_text_an_erratum_flags_entries_on_its_rule_or_page():
    cut = "Delete the last sentence."
    sheet(
        {"A": f"RB p. 3, Tacking: {cut}", "B": f"RB p. 9, Fog: {cut}", "C": f"RB p. 5, Rams: {cut}"}
    )
    fix = "Change “one” to “two”."
    sheet({"E": f"RB, Tacking: {fix}", "F": f"RB p. 9, Mist: {fix}"}, slug="errata", official=True)
    assert summary() == {"A": "needs-review", "B": "needs-review", "C": "applies"}
    deciding.dismiss_flag(OPERATOR, entry("A"), None)
    assert summary()["A"] == "applies"


def test_verdicts_take_a_fixed_number_of_queries(reprinted, django_assert_max_num_queries):
    with django_assert_max_num_queries(20):
        report("2")


@pytest.mark.parametrize("is_late", [False, True])
def test_a_cited_page_follows_the_edition_being_read(is_late):
    def paged(first, second):
        return "# Sailing\n\n" + "\n\n".join(
            f"<!-- page {page} -->\n\n## {title}\n\n{words}"
            for page, title, words in sorted(
                [(first, "Tacking", TACKING), (second, "Flags", FLAGS)]
            )
        )

    entries = {"Tack": "Page 4: Change “one speed” to “no speed”."}
    add_book(paged(4, 7), edition="1")
    if not is_late:
        sheet(entries)
    add_book(paged(9, 4), edition="2")
    if is_late:
        sheet(entries)
    assert summary("2") == {"Tack": "moved"}
    assert [read(label, "Tacking").changes[0].citation.pages for label in "12"] == [(4,), (9,)]
    assert not read("2", "Flags").changes


def test_a_change_goes_with_its_half_of_a_split_rule_and_into_a_merged_one():
    add_book(FIRST, edition="1")
    sheet({"Tack": ENTRIES["Tack"], "Flag": ENTRIES["Flag"]})
    turn, slow = TACKING.split("\n\n")
    add_book(
        book(
            ("1.1 Tacking", turn),
            ("1.2 Heeling", slow),
            ("1.3 Drifting", DRIFTING),
            ("1.4 Ramming", RAMMING),
            ("1.5 Anchors", f"{ANCHORS}\n\n{FLAGS}"),
        ),
        edition="2",
    )
    assert summary("2") == {"Tack": "moved", "Flag": "moved"}
    assert text("2", "Heeling") == slow.replace("one", "no")
    assert text("2", "Anchors").endswith("read by anyone in sight.")


def test_a_misspelt_title_of_the_old_edition_is_still_found():
    add_book(FIRST, edition="1")
    add_book(SECOND, edition="2")
    sheet({"Tack": "Tackng: Change “one speed” to “no speed”."})
    assert "no speed" in text("2", "Coming About")
