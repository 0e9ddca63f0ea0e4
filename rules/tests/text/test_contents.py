import pytest

from rules.text.citing.references import Reference
from rules.text.contents import Contents, Index, Node, Part, Source

BOOK = Index(
    [
        Node(1, "flying", "Flying", "1", "RB", (4, 5)),
        Node(2, "gusts", "Gusts", "1.1", "RB", (5,), parent=1),
        Node(3, "flying-limits", "Limits", "1.2", "RB", (6,), parent=1),
        Node(4, "duels", "Duels", "2", "RB", (7,)),
        Node(5, "cuts", "Cuts", "2.1", "RB", (7,), parent=4),
        Node(6, "duels-limits", "Limits", "2.2", "RB", (8,), parent=4),
    ]
)
ADDED = Index([Node(7, "tails", "Tails", parent=1, source=Source.ADDED)])
CONTENTS = Contents([Part("Book", (1, 4)), Part("Empty", ())], [BOOK, ADDED], {1: [2, 7, 3]})


def slug(node):
    return node and node.slug


def test_a_new_rule_is_read_in_its_place_without_altering_the_shared_book():
    assert [node.key for node in CONTENTS.walk()] == [1, 2, 7, 3, 4, 5, 6]
    assert BOOK.children[1] == [2, 3]


def test_a_part_with_no_rules_is_left_out():
    assert [part.title for part in CONTENTS.parts] == ["Book"]


@pytest.mark.parametrize(
    ("start", "previous", "following"),
    [
        ("flying", None, "duels"),
        ("gusts", "flying", "tails"),
        ("flying-limits", "tails", "duels"),
        ("duels-limits", "cuts", None),
    ],
)
def test_neighbours(start, previous, following):
    node = CONTENTS.find(start)
    assert slug(CONTENTS.previous(node)) == previous
    assert slug(CONTENTS.following(node)) == following


@pytest.mark.parametrize(
    ("kind", "value", "start", "expected"),
    [
        ("title", "gusts", "cuts", "gusts"),
        ("title", "Tails", "cuts", "tails"),
        ("title", "Limits", "cuts", "duels-limits"),
        ("title", "Limits", "gusts", "flying-limits"),
        ("title", "Limits", "flying", "flying-limits"),
        ("title", "Limits", "duels", "duels-limits"),
        ("title", "Limits", "duels-limits", "flying-limits"),
        ("title", "Knots", "cuts", None),
        ("number", "2.1", "gusts", "cuts"),
        ("page", "5", "cuts", "gusts"),
        ("page", "99", "cuts", None),
        ("slug", "duels", "gusts", "duels"),
    ],
)
def test_a_mention_leads_to_the_nearest_rule_that_it_names(kind, value, start, expected):
    assert slug(CONTENTS.follow(Reference(kind, value), CONTENTS.find(start))) == expected


def test_a_page_is_in_the_book_that_mentions_it():
    other = Index([Node(9, "night", "Night", book="EX", pages=(7,))])
    contents = Contents([], [BOOK, other])
    assert slug(contents.follow(Reference("page", "7"), contents[2])) == "duels"
    assert contents.follow(Reference("page", "7")) is None


def test_a_very_deep_outline_can_be_walked():
    nodes = [Node(key, f"r{key}", "Rule", parent=key - 1 or None) for key in range(1, 3000)]
    contents = Contents([Part("Book", (1,))], [Index(nodes)])
    assert list(contents.walk()) == nodes
    assert contents.ancestors(nodes[-1]) == nodes[:-1]
