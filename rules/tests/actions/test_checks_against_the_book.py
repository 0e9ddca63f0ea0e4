"""What only the book can show about a sheet: near titles, miscounts and partial restatements."""

import pytest

from rules.importing.sheets import read_sheet
from rules.models import Binding
from rules.tests.actions.samples import BOOK, doubts, rules_of, states
from rules.tests.builders import add_book, add_sheet
from rules.text.binding.binder import bind
from rules.text.placement import ActiveChange
from rules.text.resolver import resolve

pytestmark = pytest.mark.django_db

LOCKS = """\
# Locks

A barge must stop before the lower gate. The keeper takes one coin from each barge.

At night the gates stay shut until the morning bell has rung twice.

- Mules wait on the towpath beside the lock.
- Passengers may go ashore to buy bread.

***Boathook.*** *Melee:* +4, reach 5 ft., one barge.
"""


def test_a_misspelt_title_applies_with_a_doubt_that_names_the_rule():
    add_book(BOOK)
    result = add_sheet("Driftnig: Change “two” to “three”.")
    assert (states(result), rules_of(result)) == (["applied"], ["drifting"])
    assert "“Drifting” was chosen" in doubts(result)


def test_a_near_title_is_only_suggested_when_its_author_is_not_there():
    add_sheet("Driftnig: Change “two” to “three”.")
    add_book(BOOK)
    binding = Binding.objects.get(edition__isnull=False)
    assert binding.rule is None
    assert "If you mean “Sailing > Drifting”" in binding.reason


def test_a_near_title_gives_way_to_an_exact_one_in_another_book():
    add_book(BOOK)
    add_book("# Drafting\n\nFollow two boats.", code="EX")
    assert doubts(add_sheet("Drafting: Change “two” to “three”.")) == ""
    assert [b.rule.slug for b in Binding.objects.exclude(rule=None)] == ["drafting"]


def test_a_new_rule_with_a_near_title_stays_a_new_rule():
    add_book(BOOK)
    result = add_sheet("Drafting: A boat behind another gains one speed.")
    assert (rules_of(result), doubts(result)) == (["drafting"], "")


@pytest.mark.parametrize(
    ("cited", "wording", "meant"),
    [
        ("first sentence", "The keeper takes two coins from each barge.", "second sentence"),
        ("first bullet", "Passengers may go ashore to buy cheese.", "second bullet"),
    ],
)
def test_a_miscounted_unit_is_not_replaced(cited, wording, meant):
    add_book(LOCKS)
    result = add_sheet(f"Locks: Change the {cited} to “{wording}”")
    assert states(result) == ["unmatched"]
    assert f"rewrite of the {meant}" in doubts(result)
    assert states(add_sheet(f"Locks: Change the {meant} to “{wording}”")) == ["applied"]


def test_a_restatement_of_one_paragraph_says_which():
    add_book(LOCKS)
    result = add_sheet("Locks (p. 3): At night the gates stay shut until the bell has rung once.")
    assert "resembles only its paragraph 2" in doubts(result)


@pytest.mark.parametrize(
    ("instruction", "result"),
    [
        ("Change the Boathook attack’s reach to 10 ft.", "+4, reach 10 ft., one barge."),
        ("Raise the toll from one coin to two coins.", "takes two coins from each barge."),
        (
            "Should read: “…takes one coin from each mule.”",
            "gate. The keeper takes one coin from each mule.\n\nAt",
        ),
        (
            "The keeper takes ~~one~~ no coin from each barge.",
            "gate. The keeper takes no coin from each barge.\n\nAt",
        ),
        ("Delete the first and third sentences.", "each barge.\n\n- Mules"),
    ],
)
def test_a_change_touches_only_the_words_meant(instruction, result):
    printed = LOCKS.removeprefix("# Locks").strip()
    [entry] = read_sheet(f"Locks (p. 3): {instruction}").entries
    changes = [
        ActiveChange(key, "", change.instruction, placement=bind(change.instruction, printed))
        for key, change in enumerate(entry.changes, 1)
    ]
    assert result in resolve(printed, changes).text
