import pytest

from rules.queries.following.people import mentioned_in
from rules.tests.people import add_user

NAMES = ["Red", "Red Kite", "red_tail", "Ястреб", "田中", "राम", "a.b (c)+", "Éclair"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("@Red Kite, is that right?", ["Red Kite"]),
        ("@red kites are rare", ["Red"]),
        ("Ask @RED. Or (@éclair), or @red", ["Red", "Éclair"]),
        ("**@Red**'s idea, and _@red\\_tail_", ["Red", "red_tail"]),
        ("@ястреб и @田中さん", ["Ястреб", "田中"]),
        ("これは@田中", ["田中"]),
        ("@राम ठीक", ["राम"]),
        ("@a.b (c)+ then", ["a.b (c)+"]),
        ("@Red\nKite", ["Red"]),
        ("@Redder @red_wing @रामा @ Red @@ @", []),
        ("kite@Red.org, https://example.org/@Red, `@Red` and \\@Red", []),
    ],
)
def test_a_mention_is_the_longest_name_that_fits(db, text, meant):
    for name in NAMES:
        add_user(name)
    assert [user.username for user in mentioned_in(text)] == meant
