import pytest
from django.core.exceptions import PermissionDenied
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import PUBLIC
from rules.actions.sheets.copying import copy_entry, copy_sheet
from rules.importing.sheets import read_sheet, write_sheet
from rules.models import ErrataEntry, Group, PictureUse, Sheet
from rules.queries.sheet_export import export_sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_actor
from rules.tests.revising import reword
from rules.tests.routes.world import picture

pytestmark = pytest.mark.django_db

GAME = "/games/demo/"
THEIRS = f"""
---
title: Hill rules
---

Welcome. {picture("red")}

## Section: Ground

Why: Fields matter.

### Entry: Landings

Landing: Replace the second paragraph with: Stop on a green field. {picture("blue")}

Q: On ice?

A: Never.

### Entry: Manners

Landing: Note: Wave politely.

Tea (p.4XP): Replace the first sentence with: Pour slowly.

### Entry: Old idea

Status: withdrawn

Flying: Add a paragraph: Hop.

## Section: Secret plans

### Entry: Secret

Status: draft

Flying: Add a paragraph: Whisper.

## Section: Sky

### Mod: Night

Requires: Landings

#### Entry: Lamps

Lamps: New rule: Kites carry lanterns.

#### Entry: Wicks

Excludes: Manners

Lamps: Add a paragraph: Trim the wick.
"""


@pytest.fixture
def actor(client):
    add_book("## Landing\n\nSlow down.\n\nStop anywhere.\n\n## Flying\n\nMove.")
    add_sheet(THEIRS, slug="hill", group="hill")
    actor = add_actor("wren", group="vale")
    client.force_login(actor.user)
    return actor


@pytest.fixture
def original(actor):
    return ErrataEntry.objects.get(slug="landings")


@pytest.fixture
def copy(client, original):
    client.post(GAME + "entries/landings/copy/", {"into": "group:vale"})
    return ErrataEntry.objects.get(sheet__group__slug="vale")


@pytest.fixture
def sheet(client, actor):
    client.post(GAME + "sheets/hill/copy/", {"title": "Vale rules", "group": "vale"})
    return Sheet.objects.get(slug="vale-rules")


def answer(client, copy, do, seen):
    return client.post(f"{copy.get_absolute_url()}original/", {"do": do, "seen": seen}, follow=True)


def test_a_copied_entry_gives_credit_on_its_pages_and_in_exports(client, copy):
    client.logout()
    for page in (copy, copy.sheet):
        assertContains(client.get(page.get_absolute_url()), "Copied from Hill rules, by Hill.")
    exported = write_sheet(export_sheet(PUBLIC, "demo", copy.sheet.slug))
    assert read_sheet(exported).entries[0].credit == "Hill rules, by Hill"
    add_sheet(exported, "other")
    assert ErrataEntry.objects.get(sheet__game__slug="other").credit == copy.credit


def test_a_sheet_takes_one_copy_of_an_entry(client, copy):
    again = client.post(GAME + "entries/landings/copy/", {"into": f"sheet:{copy.sheet.slug}"})
    assertContains(again, "already has a copy")


def test_a_copied_sheet_has_all_that_is_in_use(sheet):
    draft = export_sheet(PUBLIC, "demo", sheet.slug)
    assert [entry.title for entry in draft.entries] == ["Landings", "Manners", "Lamps", "Wicks"]
    assert [section.title for section in draft.sections] == ["Ground", "Sky"]
    assert [(mod.section, mod.requires) for mod in draft.mods] == [(1, ("vale-rules-landings",))]
    assert draft.entries[3].excludes == ("vale-rules-manners",)
    assert draft.credit == "Copied from Hill rules, by Hill."
    assert len(draft.pictures) == 2
    assert PictureUse.objects.filter(sheet=sheet).count() == 1


@pytest.mark.parametrize(
    ("rule", "texts", "on"),
    [
        ("landing", ["green field", "Wave politely", "On ice?"], ""),
        ("tea", ["Pour slowly"], ""),
        ("lamps", ["carry lanterns", "Trim the wick"], "night,vale-rules-night"),
    ],
)
def test_a_copy_beside_its_original_applies_once(client, sheet, rule, texts, on):
    off = "manners,vale-rules-manners" if on else ""
    url = f"{GAME}rules/{rule}/?sheets=hill,vale-rules&on={on}&off={off}"
    page = client.get(url, headers={"HX-Request": "true"}, follow=True)
    for text in texts:
        assertContains(page, text, count=1)
    for state in ("Overridden", "Unmatched", "Blocked"):
        assertNotContains(page, state)


def test_a_copy_lands_where_its_original_did_before_later_errata(client, actor, original):
    add_sheet("Landing: Add a paragraph at the start: Look.", slug="faq", official=True)
    copy = copy_entry(actor, original, Group.objects.get(slug="vale"))
    page = client.get(f"{GAME}rules/landing/?sheets=hill,{copy.sheet.slug}")
    assertContains(page, "green field", count=1)


def test_a_copied_rule_outlives_its_original(client, sheet):
    add_sheet(THEIRS, slug="hill", group="hill", private=True)
    client.logout()
    url = f"{GAME}rules/lamps/?sheets=vale-rules&on=vale-rules-night&off=vale-rules-manners"
    assertContains(client.get(url, follow=True), "Trim the wick")


def test_editors_see_what_changed_and_can_take_it(client, original, copy):
    assertNotContains(client.get(copy.get_absolute_url()), "The original")
    reword(original, text="Stop on a secret field.", pending=True)
    assertNotContains(client.get(copy.get_absolute_url()), "The original")
    newer = reword(original, text="Stop on a muddy field.")
    for page in (copy, copy.sheet):
        assertContains(client.get(page.get_absolute_url()), "The original has changed")
    assertContains(client.get(f"{copy.get_absolute_url()}original/"), "<ins>muddy</ins>")
    page = answer(client, copy, "take", newer.pk)
    assertContains(page, "muddy")
    assertNotContains(page, "The original has changed")


def test_keeping_ours_is_quiet_until_the_next_change(client, original, copy):
    newer = reword(original, text="Stop on a muddy field.")
    page = answer(client, copy, "keep", newer.pk)
    assertNotContains(page, "muddy")
    assertNotContains(page, "The original has changed")
    reword(original, text="Stop on a sandy field.")
    assertContains(answer(client, copy, "take", newer.pk), "changed while you were reading")
    assertContains(client.get(copy.get_absolute_url()), "The original has changed")


def test_a_withdrawn_original_is_reported_until_they_keep_theirs(client, original, copy):
    ErrataEntry.objects.filter(pk=original.pk).update(status="withdrawn")
    assertContains(client.get(copy.get_absolute_url()), "The original is no longer in use")
    page = answer(client, copy, "keep", original.live_revision_id)
    assertNotContains(page, "The original")
    assertContains(page, "Copied from")


def test_an_original_gone_private_reveals_nothing(client, sheet):
    hidden = THEIRS.replace("green", "secret").replace("Hill rules", "secret")
    hidden += "\n### Entry: A secret\n\nFlying: Note: Hush."
    newer = add_sheet(hidden, slug="hill", group="hill", private=True).entries[0].revision
    copy = sheet.entries.get(position=0)
    for page in (client.get(sheet.get_absolute_url()), answer(client, copy, "take", newer.pk)):
        assertContains(page, "no longer available")
        assertNotContains(page, "secret")


def test_a_copied_sheet_lists_what_its_original_has_gained(client, sheet):
    add_sheet(THEIRS + "\n### Entry: Gusts\n\nFlying: Note: Hold on.", slug="hill", group="hill")
    assertContains(client.get(sheet.get_absolute_url()), "Gusts")


def test_only_its_editors_copy_a_private_sheet_and_the_credit_hides_its_title(actor):
    source = add_sheet(THEIRS, slug="vault", group="vale", private=True).sheet
    member = add_actor("member", group="vale", role="member")
    with pytest.raises(PermissionDenied):
        copy_sheet(member, source, source.group, "Open", private=False)
    assert copy_sheet(actor, source, source.group, "Open", private=False).credit == (
        "Copied from Vale."
    )
    with pytest.raises(PermissionDenied):
        copy_sheet(actor, source, Group.objects.get(slug="hill"), "Gift", private=False)


@pytest.mark.parametrize("original", ["entries/tea", "sheets/hill"])
def test_someone_with_no_group_names_one_as_they_copy(client, original):
    add_sheet("### Entry: Tea\n\nTea: New rule: Pour slowly.", slug="hill", group="hill")
    client.force_login(add_actor("newcomer").user)
    typed = {"title": "Ours", "group_name": "Weir Folk"}
    assertContains(client.post(f"{GAME}{original}/copy/", typed, follow=True), "Copied.")
    assert ErrataEntry.objects.filter(sheet__group__name="Weir Folk").count() == 1
