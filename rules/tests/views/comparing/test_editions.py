import pytest

from rules.tests.builders import add_book
from rules.tests.kites import member_of
from rules.tests.views.comparing.editions import FIRST, add_editions
from rules.tests.views.pages import GAME, links, soup, words

pytestmark = pytest.mark.django_db

CHANGES, NUMBERS = GAME + "books/RB/changes/", GAME + "books/RB/numbers/"


def texts(reply, selector):
    return [" ".join(each.get_text(" ").split()) for each in soup(reply).select(selector)]


def test_every_fate_is_told_in_book_order(client, django_assert_max_num_queries):
    add_editions()
    with django_assert_max_num_queries(18):
        page = client.get(CHANGES)
    assert texts(page, ".change h2 a, .move strong") == [
        "1.1 Launching",
        "1.2 Ribbons",
        "1.2–1.4 are now 1.3–1.5",
        "2.1 Cutting",
        "2.3 Weather",
        "2.3 Bribes",
        "3.1 Reeling",
    ]
    assert texts(page, ".change .flag") == [
        *("Reworded", "Added", "Split", "Reworded", "Removed", "Merged")
    ]
    assert texts(page, ".fates li") == [
        *("3 Unchanged", "3 Moved", "2 Reworded", "1 Split", "2 Merged", "1 Added", "1 Removed")
    ]
    assert (texts(page, "td del"), texts(page, "td ins")) == (["5"], ["7"])
    assert texts(page, "blockquote ins") == ["five"]
    assert "Tie on any colour <you> like." in words(page, "ins")
    assert "2.1 Cutting + 2.2 Chasing" in texts(page, ".family dd")
    assert GAME + "rules/bribes/?edition=RB:1" in links(page)
    assert texts(client.get(CHANGES + "?only=removed"), ".change h2 a, .move") == ["2.3 Bribes"]
    backwards = client.get(CHANGES + "?old=2&new=1")
    assert "1.3–1.5 are now 1.2–1.4" in words(backwards)


def test_a_long_list_is_paged_and_opens_at_the_rule_asked_for(client):
    def book(verb):
        return "\n\n".join(f"## Knot {n}\n\nKnot {n} {verb} {n * 7} loops." for n in range(60))

    add_book(book("has"), edition="1")
    add_book(book("needs"), edition="2")
    assert len(texts(client.get(CHANGES), ".change")) == 50
    page = client.get(CHANGES + "?at=knot-55")
    assert (len(texts(page, ".change")), texts(page, "#here h2 a")) == (10, ["Knot 55"])


def test_an_old_number_leads_to_its_new_one(client, django_assert_max_num_queries):
    add_editions()
    with django_assert_max_num_queries(16):
        page = client.get(NUMBERS)
    assert texts(page, "tbody th") == ["1.2", "1.3", "1.4", "2.1", "2.2", "2.3", "3.2"]
    found = client.get(NUMBERS, {"q": "Rule 1.2."})
    assert texts(found, "tbody tr") == ["1.2 1.3 Climbing"]
    assert "1.2 is another rule: Ribbons" in words(found, ".notice")
    assert texts(client.get(NUMBERS, {"q": "3"}), "tbody th") == ["3", "3.1", "3.2"]
    assert texts(client.get(NUMBERS, {"q": "bribe"}), "tbody tr") == ["2.3 Bribes Removed"]
    assert "has no rule “9.9”" in words(client.get(NUMBERS, {"q": "9.9\0"}))


def test_it_is_linked_once_there_are_two_editions(client):
    add_book(FIRST, title="Rulebook", edition="1")
    pages = [GAME + path for path in ("books/", "switches/", "rules/bribes/", "rules/diving/")]
    assert not any(CHANGES in link for page in pages for link in links(client.get(page)))
    assert "aren't two editions" in words(client.get(CHANGES))
    add_editions()
    for page in pages:
        link = next(link for link in links(client.get(page)) if CHANGES in link)
        assert "What changed in edition 2" in words(client.get(link)), page


def test_a_private_edition_is_compared_for_its_group_alone(client):
    add_editions(group="hill", private=True)
    hidden, unknown = (client.get(CHANGES, {"new": name}) for name in ("hill.2", "hill.3"))
    assert hidden.status_code == unknown.status_code == 404
    assert words(hidden).replace("hill.2", "hill.3") == words(unknown)
    assert "five" not in words(client.get(GAME + "rules/launching/history/"))
    client.force_login(member_of("hill"))
    assert "five" in words(client.get(CHANGES), "ins")
    assert "five" in words(client.get(GAME + "rules/launching/history/"), "ins")
