import pytest
from pytest_django.asserts import assertContains

from rules.access import OPERATOR
from rules.actions.binding.shelf import Shelf
from rules.actions.entries.revisions import add_revision
from rules.actions.pictures.storing import Album
from rules.importing.drafts import DraftEntry
from rules.models import ErrataEntry, Sheet
from rules.queries.wordings import draft_wording
from rules.tests.builders import add_sheet

FLYING = "Flying (p.2): Change “three” to “four”."
LANDING = "Landing (p.3): Replace with: Stop on grass only, and fold the kite."
TAILS = "Tails (p.4): Delete the last sentence."
GUSTS = "Gusts (p.5): Add a paragraph: A gust lifts every kite."


def post(*items):
    return "\n\n".join(items)


def stored(field="status"):
    return dict(ErrataEntry.objects.order_by("position").values_list("slug", field))


def edit_on_site(slug, title):
    entry = ErrataEntry.objects.get(slug=slug)
    live = entry.live_revision
    wording = DraftEntry(title, live.kind, draft_wording(live).changes)
    rules = [change.rule for change in live.changes.all()]
    add_revision(entry, wording, rules, Shelf(entry.sheet.game), Album(OPERATOR))


@pytest.fixture
def club(organiser):
    organiser.paste(post(FLYING, LANDING, TAILS))
    organiser.correct("describe", "3", title="Soft landings", kind="balance")
    organiser.confirm()
    return organiser


def test_it_shows_what_is_new_changed_and_gone_and_keeps_corrections(club):
    before = stored("pk")
    page = club.paste(post(GUSTS, FLYING, LANDING.replace("grass", "sand")), "club")
    assertContains(page, "1 new, 1 changed, 1 gone")
    assertContains(page, "<ins>sand</ins>")
    assert club.entry("Soft landings").wording.kind == "balance"
    assertContains(club.confirm(), "Say first what becomes of the 1 entry")
    club.correct("settle", "tails", answer="withdrawn")
    club.confirm()
    assert stored("pk").items() > before.items()
    assert list(stored().items()) == [
        ("gusts", "accepted"),
        ("flying", "accepted"),
        ("soft-landings", "accepted"),
        ("tails", "withdrawn"),
    ]


def test_a_withdrawn_entry_comes_back_with_the_post(club):
    club.paste(post(FLYING, LANDING), "club")
    club.correct("settle", "*", answer="withdrawn")
    club.confirm()
    club.paste(post(FLYING, LANDING, TAILS), "club")
    club.confirm()
    assert stored()["tails"] == "accepted"


def test_a_kept_entry_stays_in_its_place_and_is_not_asked_about_again(club):
    club.paste(post(FLYING, TAILS), "club")
    club.correct("settle", "soft-landings", answer="keep")
    club.confirm()
    club.paste(post(FLYING, TAILS, GUSTS), "club")
    assert club.review.unanswered == []
    club.confirm()
    assert list(stored()) == ["flying", "soft-landings", "tails", "gusts"]
    assert set(stored().values()) == {"accepted"}
    assert set(stored("live_revision__number").values()) == {1}


def test_now_official_names_what_absorbed_it(club):
    add_sheet("Tail rules (p.4): Delete the last sentence.", "kites", "errata", official=True)
    club.paste(post(FLYING, LANDING), "club")
    refused = club.client.post(f"{club.url}correct/settle/tails/", {"answer": "official"})
    assertContains(refused, "Choose the edition or official entry")
    club.correct("settle", "tails", answer="official", absorbed_by="tail-rules")
    club.confirm()
    entry = ErrataEntry.objects.get(slug="tails")
    assert (entry.status, entry.absorbed_by_entry.slug) == ("now-official", "tail-rules")


def test_edits_made_on_the_site_are_kept(club):
    edit_on_site("flying", "Faster kites")
    Sheet.objects.update(title="Our rules", intro="Read these first.")
    manage = "/games/kites/sheets/club/manage"
    club.client.post(f"{manage}/new-section/", {"title": "Extras"})
    ErrataEntry.objects.filter(slug="tails").update(
        section=Sheet.objects.get().sections.get(), status="playtesting"
    )
    club.paste(post(FLYING, LANDING, TAILS, GUSTS), "club")
    assert club.entry("Faster kites").news == "edited"
    club.confirm()
    assert stored("live_revision__title")["flying"] == "Faster kites"
    assert (stored("section__title")["tails"], stored()["tails"]) == ("Extras", "playtesting")
    assert list(Sheet.objects.values_list("title", "intro")) == [("Our rules", "Read these first.")]


def test_where_the_post_and_the_site_both_changed_an_entry_the_sites_stays_live(club):
    edit_on_site("flying", "Faster kites")
    club.paste(post(FLYING.replace("four", "five"), LANDING, TAILS), "club")
    assert "edited on the site" in club.review.doubts[0].message
    club.confirm()
    entry = ErrataEntry.objects.get(slug="flying")
    assert (entry.live_revision.title, entry.revisions.count()) == ("Faster kites", 3)


def test_a_section_and_a_requirement_edited_on_the_site_outlast_the_next_version(organiser):
    organiser.paste(post("## Section: Moving", FLYING, LANDING))
    organiser.confirm()
    sheet = Sheet.objects.get()
    sheet.sections.update(title="In the air")
    switch = sheet.game.switches.get
    sheet.dependencies.create(
        source=switch(slug="landing"), target=switch(slug="flying"), relation="requires"
    )
    organiser.paste(post("## Section: Moving", FLYING, LANDING, GUSTS), "club")
    organiser.confirm()
    assert set(stored("section__title").values()) == {"In the air"}
    assert str(sheet.dependencies.get()) == "landing requires flying"
