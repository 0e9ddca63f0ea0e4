import pytest

from rules.actions.books.book_uploads import MOST_UNDOABLE
from rules.models import PrintedRule
from rules.tests.views.books.test_uploading import PUBLIC, paste
from rules.tests.views.pages import soup, words

BOOK = (
    "## Flying (p. 4)\n\nMove.\n\nGusts\n\nRoll.\n\n## Aside (p. 5)\n\nHm.\n\n## Index\n\nA to Z."
)


@pytest.fixture
def preview(curator):
    return paste(curator, BOOK)


@pytest.fixture
def send(curator, preview):
    def send(version, **data):
        return curator.post(f"{preview}outline/", {"version": version} | data, follow=True)

    return send


def test_corrections_return_to_their_rule_and_reach_the_stored_book(curator, preview, send):
    split = send(0, move="split", rule=0, block=1)
    assert split.redirect_chain[-1][0].endswith("#rule-1")
    assert words(split, ".is-open .draft-name") == "Gusts p. 4"
    send(1, move="in", rule=1)
    assert "Aside Hm." in words(send(2, move="merge", rule=2), ".is-open .draft-text")
    send(3, move="drop", rule=2)
    send(4, move="page", rule=0, page=2)
    send(5, move="rename", rule=0, title="Flight", number="1")
    curator.post(preview, PUBLIC)
    flight, gusts = PrintedRule.objects.order_by("position")
    assert (flight.number, flight.title, flight.text, flight.pages) == ("1", "Flight", "Move.", [2])
    assert (gusts.parent_id, gusts.pages) == (flight.rule_id, [2, 3])


def test_undo_brings_a_dropped_rule_back(send):
    send(0, move="drop", rule=1)
    assert "Hm." in words(send(1, undo="last"), ".is-open")
    assert "nothing left to undo" in words(send(2, undo="last"), ".errors")


def test_edits_too_old_to_undo_still_hold(send):
    send(0, move="drop", rule=2)
    for version in range(1, MOST_UNDOABLE + 1):
        send(version, move="rename", rule=0, title=f"Take {version}")
    reply = send(MOST_UNDOABLE + 1, undo="last")
    assert words(reply, ".draft-name") == f"Take {MOST_UNDOABLE - 1} p. 4 Aside p. 5"


def test_a_stale_page_neither_changes_nor_opens_another_rule(curator, preview, send):
    send(0, move="drop", rule=1)
    for reply in (send(0, move="drop", rule=1), curator.get(f"{preview}?rule=1&version=0")):
        assert "has changed" in words(reply, ".errors")
        assert words(reply, ".draft-name") == "Flying p. 4 Index"
        assert not soup(reply).select(".is-open")


def test_a_refused_edit_keeps_what_was_typed(send):
    reply = send(0, move="split", rule=0, title="Gusty")
    assert "Choose the paragraph" in words(reply, ".is-open .errors")
    assert soup(reply).select_one("details[open] #split-title")["value"] == "Gusty"


def test_a_long_outline_is_paged_and_can_be_searched(curator):
    preview = paste(curator, "".join(f"## Knot {n}x\n\nTie.\n\n" for n in range(120)))
    assert len(soup(curator.get(preview)).select(".draft-name")) == 50
    assert words(curator.get(f"{preview}?find=KNOT+117"), ".draft-name") == "Knot 117x"
    assert words(curator.get(f"{preview}?rule=117"), ".is-open .draft-name") == "Knot 117x"
