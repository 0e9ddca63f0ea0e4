import pytest

from rules.models import Edition
from rules.tests.builders import add_book, add_sheet
from rules.tests.views.books.conftest import client_of
from rules.tests.views.pages import GAME, links, soup, words

SHEET = """
### Entry: Calm

Storms (p.5RB): Replace the second paragraph with: A storm pulls each kite one square.

### Entry: Brief

Storms (p.5RB): Replace the last paragraph with: Storms end at dusk.

### Entry: Slow

Flying (p.2RB): Change “three” to “two”.

### Entry: Vague

p.5RB: Replace the second paragraph with: Something else on that page.
"""
PRINTED = "A storm pulls each kite seventeen squares."
STORMS = f"{GAME}rules/storms/?sheets=club"


@pytest.fixture(autouse=True)
def sheet(curator):
    add_sheet(SHEET, group="club")


def type_in(client, entry, text, **typed):
    """Sends the form as it was filled in, with the text."""
    url = f"{GAME}entries/{entry}/printed/"
    fields = soup(client.get(url)).select("main [name=ordinal][value], main [checked]")
    filled = {field["name"]: field.get("value", "on") for field in fields}
    return client.post(url, filled | typed | {"text": text}, follow=True)


def states(client, slug):
    rule = client.get(f"/api/v1/games/demo/rules/{slug}/?sheets=club").json()
    return {change["entry"]: change["state"] for change in rule["changes"]}


def test_one_typed_paragraph_gives_its_diff(editor):
    reply = type_in(editor, "calm", PRINTED)
    assert (words(reply, "del"), words(reply, "ins")) == ("seventeen squares", "one square")
    assert len(soup(reply).select(".gap")) == 2
    assert states(editor, "storms") == {"calm": "applied", "brief": "cited"}


def test_a_second_paragraph_joins_the_first(editor):
    type_in(editor, "calm", PRINTED)
    type_in(editor, "brief", "Storms end at dawn.")
    assert states(editor, "storms") == {"calm": "applied", "brief": "applied"}
    assert Edition.objects.get().is_partial


def test_outsiders_keep_the_cited_view(editor, curator, client):
    before = [words(each.get(STORMS)) for each in (client, curator)]
    type_in(editor, "calm", PRINTED)
    assert [words(each.get(STORMS)) for each in (client, curator)] == before
    assert "seventeen" not in words(client.get(f"{STORMS}&view=printed&edition=RB:club.typed"))


def test_members_keep_the_other_cited_rules_and_never_find_a_gap(editor):
    member = client_of("member", group="club", role="member")
    contents = links(member.get(f"{GAME}?sheets=club"))
    type_in(editor, "calm", PRINTED)
    assert links(member.get(f"{GAME}?sheets=club")) == contents
    assert states(member, "flying") == {"slow": "cited"}
    assert states(member, "page-5") == {"vague": "cited"}
    for query in ("q=file", "q=file&sheets=club"):
        assert "Only changes are here" in words(member.get(f"{GAME}search/?{query}"))


def test_it_is_offered_to_the_editors_of_any_group_until_it_is_typed(editor, curator, client):
    def offered(reader):
        pages = (STORMS, f"{GAME}entries/calm/")
        return [any("calm/printed/" in link for link in links(reader.get(page))) for page in pages]

    member = client_of("member", group="club", role="member")
    assert offered(editor) == offered(curator) == [True, True]
    assert offered(client) == offered(member) == [False, False]
    type_in(editor, "calm", PRINTED)
    assert (offered(editor), offered(curator)) == ([False, False], [True, True])


def test_text_that_the_change_doesnt_fit_is_refused_and_kept(editor):
    reply = type_in(editor, "slow", "Move four squares.")
    assert "can't be placed" in words(reply, ".errors")
    assert soup(reply).textarea.text.strip() == "Move four squares."
    assert not Edition.objects.exists()


def test_a_change_that_cites_no_book_can_be_typed_in(editor):
    sheet = "### Entry: Calm\n\nStorms (p. 5): Replace the second paragraph with: Pull one square."
    add_sheet(sheet, "bare", "bare", group="club")
    typed = {"text": "Pull nine squares.", "ordinal": 2}
    assert "nine" in words(
        editor.post("/games/bare/entries/calm/printed/", typed, follow=True), "del"
    )


def test_the_whole_book_takes_over_when_it_arrives(editor):
    type_in(editor, "calm", PRINTED)
    add_book(f"## Storms (p. 5)\n\nIt blows.\n\n{PRINTED}\n\nStorms end at dawn.", group="press")
    assert states(editor, "storms")["brief"] == "applied"
    assert not soup(editor.get(STORMS)).select(".gap")
