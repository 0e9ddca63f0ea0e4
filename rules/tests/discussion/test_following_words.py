"""A thread follows its words, and is as private as they are."""

from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from rules.actions.discussion.threads import Pointer
from rules.models import ErrataEntry, Game, Rule, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.discussion.talking import counts_beside, on_rule
from rules.tests.kites import BOOK, add_kites
from rules.tests.revising import reword

RULES = "/games/demo/rules/"
EARLIER = "On an earlier wording"


def alter(rows, **columns):
    rows.update(**columns)
    Game.objects.get().raise_counter()


def test_a_thread_follows_its_words_into_a_renumbered_edition(db, player, client):
    add_book("## 1.1 Launching\n\nRun far.\n\nRoll a die.\n\n## 1.2 Gusts\n\nRise.", edition="1")
    kept = on_rule(player, "launching", "Which?", Pointer(words="a die"))
    lost = on_rule(player, "launching", "How far?", Pointer(words="Run far"))
    add_book(
        "## 1.1 Wind\n\nIt blows.\n\n## 1.2 Launching\n\nLook up.\n\nRun fast.\n\nRoll a die.\n\n"
        "## 1.3 Gusts\n\nRise.",
        edition="2",
    )
    assert counts_beside(client.get(RULES + "launching/")) == {"launching-p3": 1}
    assertContains(client.get(RULES + "launching/"), "Comments (2)")
    listed = client.get(RULES + "launching/discussion/").context
    assert [each.thread for each in listed["current"]] == [kept]
    assert [(each.thread, each.quote.words) for each in listed["earlier"]] == [(lost, "Run far")]
    assertContains(client.get(lost.get_absolute_url()), "edition 1")
    assert len(counts_beside(client.get(RULES + "launching/?edition=RB:1"))) == 2


def test_a_thread_on_an_entry_remembers_its_revision(kites, player, client_of, client):
    entry = ErrataEntry.objects.get(slug="soft-collisions")
    sent = {"words": "lower kite", "text": "Why?"}
    url = client_of(player).post(entry.get_absolute_url() + "discussion/new/", sent).url
    reword(entry, text="Check the wind.\n\nOnly the lower kite plummets, at once.")
    assertContains(client.get(url), "<mark>lower kite</mark> plummets, at once.")
    reword(entry, text="Only the upper kite plummets.")
    for page in (url, entry.get_absolute_url()):
        assertContains(client.get(page), EARLIER)
        assertContains(client.get(page), "lower kite")
    assertContains(client.get(url), "revision 1")


def test_a_thread_on_a_cited_rule_is_still_there_when_the_book_arrives(db, player, client):
    add_kites(with_book=False)
    words = Pointer(words="lower kite")
    thread = on_rule(player, "collisions", pointer=words, ruleset="sheets=club")
    on_rule(player, "collisions", "With no sheet on.")
    assertContains(client.get(RULES + "collisions/?sheets=club"), "Comments (2)")
    add_book(BOOK, title="Rulebook")
    assert counts_beside(client.get(RULES + "collisions/?sheets=club")) == {"collisions-p1": 1}
    assertContains(client.get(thread.get_absolute_url()), "<mark>lower kite</mark>")


def test_a_thread_goes_with_its_rule_into_another(db, player, client):
    add_sheet("### Entry: Lower\n\np.9RB: Change “Both kites fall” to “The lower kite falls”.")
    [cited] = Rule.objects.all()
    thread = on_rule(player, cited.slug, "Fair?", ruleset="sheets=club")
    add_book("## Gusts (p. 5)\n\nRise.\n\n## Collisions (p. 9)\n\nBoth kites fall.")
    assertContains(client.get(RULES + "collisions/?sheets=club"), "Comments (1)")
    assertContains(client.get(RULES + "collisions/discussion/"), "Fair?")
    assertContains(client.get(thread.get_absolute_url()), "<h1>Collisions</h1>")


def test_private_words_cannot_be_quoted_or_counted_from_outside(
    kites, player, editor, client_of, client
):
    alter(Sheet.objects.filter(slug="club"), is_private=True)
    page = RULES + "collisions/"
    sent = {"words": "plummets", "text": "Harsh."}
    refused = client_of(player).post(page + "discussion/new/?sheets=club", sent)
    assertContains(refused, "in this text")
    url = client_of(editor).post(page + "discussion/new/?sheets=club", sent).url
    assertContains(client_of(editor).get(page), "Comments (1)")

    # What was said in private stays there when the sheet is published.
    for is_private in (True, False):
        alter(Sheet.objects.filter(slug="club"), is_private=is_private)
        assert client.get(url).status_code == 404
        assertNotContains(client.get(page + "?sheets=club"), "Comments (")
        assertNotContains(client.get("/games/demo/discussion/"), "Harsh.")


def test_a_public_thread_is_hidden_with_the_words_that_it_quotes(
    kites, player, editor, client_of, client
):
    thread = on_rule(player, "collisions", pointer=Pointer(0), ruleset="sheets=club")
    page, url = RULES + "collisions/", thread.get_absolute_url()
    entry = ErrataEntry.objects.filter(slug="soft-collisions")
    for hidden in ({"status": "draft"}, {"deleted_at": timezone.now()}):
        assertContains(client.get(page), "Comments (1)")
        alter(entry, **hidden)
        assertNotContains(client.get(page), "Comments (")
        assert client_of(player).get(url).status_code == 404
        assertContains(client_of(editor).get(url), "plummets")
        alter(entry, status="accepted", deleted_at=None)


def test_a_public_thread_does_not_name_its_authors_private_sheets(kites, editor, client):
    alter(Sheet.objects.filter(slug="club"), is_private=True)
    thread = on_rule(editor, "duels", ruleset="sheets=club,rivals")
    page = client.get(thread.get_absolute_url())
    assertContains(page, "?sheets=rivals")
    assertNotContains(page, "club")
