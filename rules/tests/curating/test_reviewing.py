from io import StringIO

import pytest
from django.core.management import call_command
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR
from rules.actions.books.editions import remove_edition
from rules.actions.books.storing import match_ahead
from rules.actions.matching import matcher
from rules.actions.matching.releasing import publish_edition, undo_edition
from rules.errors import InputError
from rules.importing.books import read_book
from rules.models import Comment, Game, Notice, RuleMatch, Thread, Watch
from rules.tests.builders import add_sheet
from rules.tests.curating.editions import (
    FIRST,
    GAME,
    SECOND,
    SECOND_URL,
    add_edition,
    book,
    fresh,
    slugs,
)
from rules.tests.people import add_actor, add_user

REVIEW = f"{SECOND_URL}matching/"


def test_a_waiting_edition_is_its_editors_alone(second, curator, client, client_of):
    editor = client_of(curator.user)
    assertContains(editor.get(f"{GAME}rules/ribbons/?edition=RB:2"), "Only its editors")
    assertContains(editor.get(f"{GAME}rules/night/"), "only lanterns")
    assertContains(editor.get("/groups/press/queue/"), REVIEW)
    for other in (client, client_of(add_user("member", group="press", role="member"))):
        assert other.get(f"{GAME}rules/ribbons/?edition=RB:2").status_code == 404
        assertNotContains(other.get(f"{GAME}books/"), "Edition 2")
        assertNotContains(other.get(f"{GAME}search/?q=duel&edition=RB:2"), "ribbon")


def test_watchers_hear_of_it_once_it_is_published(first, curator, client):
    Watch.objects.create(user=add_user("fan"), game=first.book.game)
    second = add_edition("2", book(SECOND), actor=curator, for_review=True)
    assert not Notice.objects.exists()
    publish_edition(curator, second)
    assert Notice.objects.get().recipient.username == "fan"
    assertNotContains(client.get(f"{GAME}rules/gusts/"), "There is a newer one")
    assertContains(client.get(f"{GAME}rules/gusts/?edition=RB:1"), "There is a newer one")


def test_undoing_loses_nothing_and_can_be_published_again(second, curator, client_of):
    editor, player = client_of(curator.user), client_of(add_user("player"))
    editor.post(f"{SECOND_URL}publish/")
    player.post(f"{GAME}rules/ribbons/discussion/new/", {"text": "Which colours?"})
    add_sheet("### Entry: Bows\n\nRibbons (RB): Change “ribbon” to “bow”.", "kites", group="club")
    editor.post(f"{SECOND_URL}undo/")

    assertContains(player.get(f"{GAME}rules/night/"), "only lanterns")
    assertContains(player.get(f"{GAME}rules/ribbons/discussion/?edition=RB:2"), "Which colours?")
    assertContains(player.get(f"{GAME}rules/ribbons/?edition=RB:2"), "taken back")

    editor.post(REVIEW, {"do": "same", "pairs": "night/ribbons"})
    editor.post(f"{SECOND_URL}publish/")
    assertContains(player.get(f"{GAME}rules/ribbons/?sheets=club", follow=True), "bow")
    assertContains(player.get(f"{GAME}rules/night/discussion/"), "Which colours?")


def test_editions_are_undone_and_published_in_order(first, second, curator):
    third = add_edition("3", book([*SECOND, "Night"]))
    with pytest.raises(InputError, match="Edition 3 has been published since"):
        publish_edition(curator, second)
    undo_edition(curator, third)
    with pytest.raises(InputError, match="no earlier edition"):
        undo_edition(curator, first)
    assert fresh(first).book.default_edition == first


def test_a_private_edition_waits_and_is_undone_for_its_group(first, client_of):
    editor = add_actor("editor", group="club")
    member = client_of(add_user("member", group="club", role="member"))
    own = add_edition("x", book(SECOND), group="club", private=True, actor=editor, for_review=True)
    assertNotContains(member.get(GAME), "Ribbons")
    publish_edition(editor, own)
    assertContains(member.get(GAME), "Ribbons")
    undo_edition(editor, own)
    assertNotContains(member.get(GAME), "Ribbons")


def test_a_discarded_edition_leaves_its_slugs_to_the_next(first, second, curator):
    remove_edition(curator, second)
    assert slugs(first)["Gusts"] == "gusts"
    assert slugs(add_edition("2", book(SECOND)))["Ribbons"] == "ribbons"


@pytest.mark.parametrize("has_curator", [True, False])
def test_comments_on_a_discarded_edition_stay_with_its_curator_or_go(
    first, second, client, client_of, has_curator
):
    if not has_curator:
        Game.objects.update(curator=None)
    keeper = client_of(add_user("keeper", group="press", is_superuser=True))
    keeper.post(f"{GAME}rules/gusts/discussion/new/?edition=RB:1", {"text": "As printed."})
    keeper.post(f"{GAME}rules/ribbons/discussion/new/?edition=RB:2", {"text": "Unannounced."})
    link = Thread.objects.get(edition=second).get_absolute_url()

    remove_edition(OPERATOR, fresh(second))

    assert client.get(link).status_code == 404
    assert keeper.get(link).status_code == (200 if has_curator else 404)
    assert Comment.objects.filter(text="Unannounced.").exists() == has_curator
    assertContains(client.get(f"{GAME}rules/gusts/discussion/"), "As printed.")


def test_the_review_starts_with_doubts_and_keeps_progress(
    first, curator, client_of, django_assert_max_num_queries
):
    text = book(SECOND, Gusts="A gust lifts every kite six spans, and pushes it one hex downwind.")
    second = add_edition("2", text, actor=curator, for_review=True)
    gusts = second.printed_rules.get(title="Gusts").rule
    second.matches.all().delete()
    RuleMatch.objects.create(edition=second, kind="paired", old=gusts, new=gusts, certainty=0.5)
    editor = client_of(curator.user)
    with django_assert_max_num_queries(25):
        page = editor.get(REVIEW)
    assert page.context["pile"].name == "doubtful"
    assertContains(page, "six</ins>")
    assertContains(editor.get(f"{SECOND_URL}publish/"), "1 doubtful pair is unchecked")

    page = editor.post(REVIEW, {"do": "confirm", "pairs": "gusts/gusts night/"}, follow=True)
    assert (page.context["pile"].name, page.context["pile"].left) == ("removed", 1)
    assertContains(editor.post(REVIEW, {"do": "confirm", "pairs": "night/gusts"}), "has changed")
    assertContains(editor.get(f"{REVIEW}?q=launch"), "Run three paces")


def test_a_removed_rule_is_offered_the_rule_most_like_it(first, curator, second, client_of):
    editor = client_of(curator.user)
    editor.post(REVIEW, {"do": "different", "pairs": "tangles/tangles"})
    cards = editor.get(f"{REVIEW}?show=removed").context["cards"]
    likely = {card.old.node.title: [each.node.title for each in card.likely] for card in cards}
    assert likely == {"Tangles": ["Tangles"], "Landing": [], "Night": []}


def test_publishing_first_shows_what_becomes_of_the_entries(first, curator, client_of):
    entries = "### Entry: Far\n\nLaunching (RB): Change “three” to “nine”."
    add_sheet(entries, "kites", "open", group="club", title="Open rules")
    add_sheet(entries, "kites", "vault", group="club", title="Vault", private=True)
    add_edition("2", book(SECOND), actor=curator, for_review=True)
    page = client_of(curator.user).get(f"{SECOND_URL}publish/")
    assertContains(page, "Open rules")
    assertContains(page, "<strong>1</strong> carried over")
    assertNotContains(page, "Vault")


def test_a_book_matched_ahead_is_not_matched_again_while_storing(first, tmp_path, monkeypatch):
    (tmp_path / "book.md").write_text(book(SECOND))
    ahead = match_ahead(fresh(first).book, None, read_book([tmp_path / "book.md"]))
    monkeypatch.delattr(matcher, "pair_rules")
    assert slugs(add_edition("2", book(SECOND), matcher=ahead))["Gusts"] == "gusts"


def test_the_command_publishes_at_once_and_reports_the_counts(first, tmp_path):
    (tmp_path / "book.md").write_text(book(FIRST[:4]))
    out = StringIO()
    call_command("import_book", tmp_path, "--game=kites", "--code=RB", "--edition=2", stdout=out)
    assert "Since RB:1: 4 unchanged, 1 removed." in out.getvalue()
    assert REVIEW in out.getvalue()
    assert fresh(first).book.default_edition.label == "2"


def test_a_waiting_editions_aliases_wait_with_it(db):
    add_edition("1", book(FIRST))
    second = add_edition("2", f"---\naliases: Skybook\n---\n\n{book(SECOND)}", for_review=True)
    assert "Skybook" not in fresh(second).book.aliases

    publish_edition(OPERATOR, second)

    assert "Skybook" in fresh(second).book.aliases
