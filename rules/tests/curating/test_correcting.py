import pytest
from django.core.exceptions import PermissionDenied
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR
from rules.actions.matching.correcting import mark_different, mark_merged, mark_same, mark_split
from rules.actions.matching.releasing import publish_edition
from rules.errors import InputError
from rules.models import Rule
from rules.tests.builders import add_sheet
from rules.tests.curating.editions import (
    FIRST,
    GAME,
    SECOND,
    add_edition,
    book,
    changed,
    slugs,
)
from rules.tests.people import add_actor, add_user

NOTE = "### Entry: Soft\n\nLanding (RB): Add a paragraph: Haystacks count as sky."


def comment(client, slug, text, query=""):
    reply = client.post(f"{GAME}rules/{slug}/discussion/new/{query}", {"text": text})
    assert reply.status_code == 302


def test_the_same_rule_takes_links_search_and_comments_with_it(first, curator, client_of):
    text = book(SECOND, Ribbons="Ribbons are lost on a [descent](#descent).")
    second = add_edition("2", text)
    client = client_of(add_user("player"))
    comment(client, "descent", "Is moss grass?")
    mark_same(curator, second, "landing", "descent")

    assert slugs(second)["Descent"] == "landing"
    assert client.get(f"{GAME}rules/descent/").url == f"{GAME}rules/landing/"
    assert "](../landing/)" in second.printed_rules.get(title="Ribbons").text
    assertContains(client.get(f"{GAME}search/?q=forfeits"), "rules/landing/")
    assertContains(client.get(f"{GAME}rules/landing/discussion/"), "Is moss grass?")

    mark_different(curator, second, "landing", "landing")
    assert slugs(second)["Descent"] == "descent"
    assertContains(client.get(f"{GAME}rules/descent/discussion/"), "Is moss grass?")
    assertContains(client.get(f"{GAME}rules/landing/"), "isn't in the edition that you are reading")


def test_entries_follow_a_correction(first, curator, second):
    add_sheet(NOTE, "kites", "house", group="club")
    assert second.bindings.get().verdict == "rule-removed"
    mark_same(curator, second, "landing", "descent")
    assert second.bindings.get().verdict != "rule-removed"
    mark_different(curator, second, "landing", "landing")
    assert second.bindings.get().verdict == "rule-removed"
    assert first.bindings.get().rule.slug == "landing"


def test_a_change_stays_on_the_words_that_it_was_written_for(first, curator, client):
    second = add_edition("2", book(SECOND))
    add_sheet("### Entry: Moss\n\nDescent (RB): Change “grass” to “moss”.", "kites", group="club")
    mark_same(curator, second, "gusts", "descent")
    rule = client.get(f"{GAME}rules/gusts/?sheets=club").context["rule"].rule
    assert "touches moss" in rule.resolution.text
    assert first.bindings.get().reason


def test_taking_a_paired_rules_identity_leaves_its_partner_a_new_one(first, curator, second):
    mark_same(curator, second, "gusts", "ribbons")
    assert slugs(second)["Ribbons"] == "gusts"
    assert {("Gusts", "Ribbons", "reworded"), (None, "Gusts", "added")} <= changed(first, second)


def test_sub_rules_and_later_editions_follow(first, curator):
    text = book(SECOND) + "\n\n### Grass\n\nAnything green."
    second, third = add_edition("2", text), add_edition("3", text + " Or brown.")
    own = add_edition("ours", text + " Or blue.", group="club", private=True)
    mark_same(curator, second, "landing", "descent")
    for edition in (second, third, own):
        assert edition.printed_rules.get(title="Grass").parent.slug == "landing"
    assert changed(second, third) == {("Grass", "Grass", "reworded")}


def test_a_merged_rule_leads_to_its_heir_with_its_comments(first, curator, second, client_of):
    client = client_of(add_user("player"))
    comment(client, "night", "What of the moon?")
    mark_merged(curator, second, "night", "gusts")
    assert client.get(f"{GAME}rules/night/").status_code == 200
    publish_edition(curator, second)

    assert client.get(f"{GAME}rules/night/").url == f"{GAME}rules/gusts/"
    assertContains(client.get(f"{GAME}rules/night/?edition=RB:1"), "only lanterns")
    assertContains(client.get(f"{GAME}rules/gusts/discussion/"), "What of the moon?")
    assertNotContains(client.get(f"{GAME}rules/gusts/discussion/?edition=RB:1"), "the moon")


def test_one_part_of_a_split_always_keeps_the_identity(first, curator, second):
    mark_split(curator, second, "landing", "descent")
    mark_split(curator, second, "landing", "ribbons")
    assert slugs(second)["Descent"] == "landing"
    assert ("Landing", "Ribbons", "split") in changed(first, second)
    mark_different(curator, second, "landing", "landing")
    assert slugs(second)["Ribbons"] == "landing"
    assert (None, "Descent", "added") in changed(first, second)


def test_a_slug_left_by_a_private_correction_is_unknown_to_outsiders(first, client, client_of):
    own = add_edition("ours", book([*FIRST[:3], "Ribbons", "Descent"]), group="club", private=True)
    mark_same(OPERATOR, own, "landing", "descent--club")
    member = client_of(add_user("member", group="club", role="member"))
    assert member.get(f"{GAME}rules/descent--club/").url == f"{GAME}rules/landing/"
    assert client.get(f"{GAME}rules/descent--club/").status_code == 404


def test_a_repeated_or_foreign_correction_changes_nothing(first, curator, second):
    mark_same(curator, second, "landing", "descent")
    count = Rule.objects.count()
    with pytest.raises(InputError, match="has changed since"):
        mark_same(curator, second, "landing", "descent")
    with pytest.raises(InputError, match="has changed since"):
        mark_different(curator, second, "night", "gusts")
    with pytest.raises(PermissionDenied):
        mark_different(add_actor("rival", group="club"), second, "gusts", "gusts")
    assert Rule.objects.count() == count
