from rules.access import OPERATOR, PUBLIC
from rules.actions.books.editions import remove_edition
from rules.actions.matching.correcting import mark_merged, mark_split
from rules.actions.matching.releasing import publish_edition
from rules.queries.lineage import rule_changes
from rules.tests.curating.editions import (
    FIRST,
    GAME,
    RULES,
    SECOND,
    add_edition,
    book,
    changed,
    fresh,
    slugs,
)
from rules.tests.people import add_actor


def test_a_rule_that_returns_gets_its_identity_back(first):
    second = add_edition("2", book(SECOND))
    third = add_edition("3", book([*SECOND, "Night"]))
    assert slugs(third)["Night"] == "night"
    assert changed(second, third) == {(None, "Night", "added")}
    assert not any("Night" in pair for pair in changed(first, third))


def test_a_removed_rules_slug_is_not_given_to_another(first):
    add_edition("2", book(SECOND))
    third = add_edition("3", "## Night!\n\n### Owls\n\nHoot.\n\n" + book([*SECOND, "Night"]))
    assert slugs(third)["Night"] == "night"
    assert slugs(third)["Night!"] != "night"


def test_a_split_that_the_matcher_finds_is_stored(first, client):
    halves = ["Crossed lines are tangled and cannot be steered by anyone until they are freed."]
    halves += [
        "Both owners roll a die each turn, and whoever rolls lower loses one span of height."
    ]
    second = add_edition("2", book(FIRST, Tangles="\n\n".join(halves)))
    titles = [*FIRST[:3], "Freeing", *FIRST[3:]]
    third = add_edition("3", book(titles, Tangles=halves[0], Freeing=halves[1]))
    assert changed(second, third) == {("Tangles", new, "split") for new in ("Tangles", "Freeing")}
    assert client.get(f"{GAME}rules/freeing/?edition=RB:2").url.startswith(f"{GAME}rules/tangles/")


def test_splits_and_merges_are_followed_across_editions_and_backwards(first, second):
    mark_split(OPERATOR, second, "tangles", "ribbons")
    publish_edition(OPERATOR, second)
    third = add_edition("3", book(["Launching", "Tangles", "Ribbons", "Descent"]))
    mark_merged(OPERATOR, third, "gusts", "launching")
    forwards = {pair for pair in changed(first, third) if all(pair)}
    assert forwards == {
        ("Tangles", "Tangles", "split"),
        ("Tangles", "Ribbons", "split"),
        ("Launching", "Launching", "merged"),
        ("Gusts", "Launching", "merged"),
    }
    opposite = {"split": "merged", "merged": "split"}
    backwards = {pair for pair in changed(third, first) if all(pair)}
    assert backwards == {(new, old, opposite[change]) for old, new, change in forwards}

    remove_edition(OPERATOR, fresh(second))
    assert fresh(third).previous == first
    assert {pair for pair in changed(first, third) if all(pair)} == forwards


def test_a_private_edition_is_compared_for_its_group_alone(first):
    text = book(FIRST, Gusts=RULES["Gusts"].replace("two", "six"))
    own = add_edition("ours", text, group="club", private=True)
    member = add_actor("member", group="club", role="member")
    assert changed(first, own, member) == {("Gusts", "Gusts", "reworded")}
    assert rule_changes(PUBLIC, first, own) == rule_changes(PUBLIC, own, first) == ()


def test_pairs_are_read_again_in_one_query(first, second, django_assert_num_queries):
    pairs = rule_changes(OPERATOR, first, second)
    with django_assert_num_queries(1):
        assert rule_changes(OPERATOR, first, second) == pairs
