import pytest

from rules.actions.games import get_or_create_game
from rules.models import Change, Rule
from rules.tests.builders import add_book, add_sheet
from rules.tests.editor.conftest import BOOK

CITED = {"r0_title": "Tacking", "book": "Rulebook", "pages": "10-11"}


@pytest.fixture
def short_form(open_page):
    get_or_create_game("demo")
    return open_page("write/")


@pytest.mark.parametrize(
    ("action", "part", "said", "result"),
    [
        ("replace", "paragraph", "Replace the second paragraph with:", "speed.\n\nGo."),
        ("after", "sentence", "Add a sentence after the second sentence:", "speed. Go.\n\nA"),
        ("before", "paragraph", "Add a paragraph before the second paragraph:", "Go.\n\nA bec"),
        ("delete", "sentence", "Delete the second sentence.", "points.\n\nA becalmed"),
        ("after", "rule", "Add a paragraph at the end:", "Drifting.\n\nGo."),
        ("replace", "words", "Change “can't tack” to “Go.”", "boat Go."),
    ],
)
def test_a_change_reads_as_errata_do_and_applies_once_the_book_arrives(
    client, short_form, in_force, action, part, said, result
):
    page = short_form.type(
        **CITED, action=action, part=part, index="2", old="can't tack", text="Go."
    )
    assert said in page.preview().text
    assert "Rulebook pp. 10–11" in client.get(page.save()).text
    add_book(BOOK, code="Rulebook")
    assert result in in_force("tacking")["text"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"text": "Go."}, "Say which rule"),
        (CITED, "Type the new wording"),
        (CITED | {"text": "Go.", "pages": "soon"}, "Give page numbers"),
        (CITED | {"text": "Go.", "pages": "1-9999"}, "Give page numbers"),
        (CITED | {"text": "Go.", "part": "words"}, "Type the words"),
        (CITED | {"text": "Go.", "r0_title": "Ta\x07ck"}, "can't be shown"),
        (CITED | {"action": "ask"}, "Type a question"),
    ],
)
def test_what_is_missing_is_named_and_the_rest_is_kept(short_form, typed, message):
    page = short_form.type(**typed, rationale="Because.").press()
    assert message in page.soup.select_one(".errors").text
    assert page.fields["rationale"] == "Because."
    assert not Rule.objects.exists()


def test_a_cited_rule_opens_filled_in_and_warns_of_official_errata(open_page):
    add_sheet("Tacking, p. 10: Replace the first paragraph with:\n\nTurn.", official=True)
    page = open_page("rules/tacking/change/")
    assert (page.fields["r0-title"], page.fields["r0-pages"]) == ("Tacking", "10")
    stopped = page.type(text="Spin.").press()
    assert "This clashes with “Tacking”" in stopped.text
    stopped.anyway()
    assert Change.objects.values("rule").distinct().count() == 1


def test_a_question_needs_no_rule(client, short_form, open_page):
    page = open_page("write/?do=question").type(r1_question="Who starts?", r1_answer="The host.")
    assert "The host." in client.get(page.save()).text
