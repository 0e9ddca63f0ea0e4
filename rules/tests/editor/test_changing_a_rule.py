import pytest
from django.test import Client

from rules.models import EntryRevision, ErrataEntry, Game, Group, Sheet
from rules.tests.builders import add_book, add_sheet
from rules.tests.editor.conftest import BOOK
from rules.tests.editor.pages import Page
from rules.tests.people import add_user

TACKING = "rules/tacking/change/"
FIRST = "A boat turns up to 2 points. It then loses 1 speed."
SECOND = "A becalmed boat can't tack. See Drifting."
ONE_NUMBER = f"{FIRST.replace('2', '3')}\n\n{SECOND}"
SWAPPED = f"{SECOND}\n\n{FIRST}"
ERRATUM = "Tacking: Change “loses 1 speed” to “loses 2 speed”."


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    "typed",
    [
        ONE_NUMBER,
        FIRST,
        f"Declare it first.\n\n{FIRST}\n\n{SECOND} Nor can a wreck.",
        SWAPPED,
        "| Wind | Points |\n| --- | --- |\n| Light | 1 |",
    ],
)
def test_readers_see_what_was_typed(client, open_page, in_force, typed, private):
    add_book(BOOK, group="club" if private else None, private=private)
    # Moving a private paragraph makes its words public, so the author is warned first.
    url = open_page(TACKING).type(text=typed).save(warned=private and typed == SWAPPED)
    slug = url.split("/")[-2]
    assert url.endswith("/?sheets=club-house-rules")
    assert slug.startswith("tacking")
    assert in_force(slug)["text"] == typed


def test_an_entry_gets_its_title_kind_and_author_unasked(book, open_page, author):
    open_page(TACKING).type(text=ONE_NUMBER, rationale="Too slow.").save()
    revision = EntryRevision.objects.get()
    assert (revision.title, revision.kind) == ("Tacking", "balance")
    assert (revision.author, revision.rationale) == (author, "Too slow.")


def test_the_preview_shows_the_diff_and_stores_nothing(book, open_page):
    counter = Game.objects.get().content_counter
    page = open_page(TACKING).type(text=ONE_NUMBER)
    for shown in (page.preview(), page.press(preview="")):
        assert [shown.soup.find(tag).text for tag in ("del", "ins")] == ["2", "3"]
    assert not Sheet.objects.exists()
    assert Game.objects.get().content_counter == counter


def test_entered_errata_get_errata_and_no_house_rule_unasked(book, open_page):
    add_sheet("Drifting: Note: Slowly.", slug="typed", group="club")
    Sheet.objects.update(is_entered=True)
    assert open_page(TACKING).fields["sheet"] == "+club"
    open_page(f"{TACKING}?sheet=typed").type(text=ONE_NUMBER).save()
    assert EntryRevision.objects.get(title="Tacking").kind == "erratum"


@pytest.mark.parametrize("path", [TACKING, "new-sheet/"])
def test_a_plain_member_is_told_that_writing_starts_another_group(book, client, path):
    client.force_login(add_user("reader", group="club", role="member"))
    assert "ask its owner to make you an editor" in client.get(f"/games/demo/{path}").text


def test_someone_with_no_group_gets_a_group_and_a_sheet_even_on_a_double_click(book, client):
    client.force_login(add_user("newcomer"))
    page = Page(client, f"/games/demo/{TACKING}").type(text=ONE_NUMBER)
    assert page.preview().soup.ins.text == "3"
    assert "Your group's name" in page.press().soup.select_one(".errors").text
    page.type(group_name="Tuesday Sailors")
    assert page.save() == page.save()
    assert [group.name for group in Group.objects.all()] == ["Tuesday Sailors"]
    assert (Sheet.objects.count(), ErrataEntry.objects.count()) == (1, 1)


def test_the_sheet_being_read_is_the_one_offered(book, open_page):
    for slug in ("spring", "autumn"):
        add_sheet("Drifting: Delete this rule.", slug=slug, group="club")
    assert open_page(TACKING).fields["sheet"] == "autumn"
    assert open_page(f"{TACKING}?sheets=spring").fields["sheet"] == "spring"


def test_a_house_change_is_written_on_the_official_text(book, open_page, in_force):
    add_sheet(ERRATUM, slug="errata", official=True)
    page = open_page(TACKING)
    assert "loses 2 speed" in page.fields["r0-text"]
    typed = f"{FIRST.replace('1', '4')}\n\n{SECOND}"
    stopped = page.type(text=typed).press()
    assert "official erratum “Tacking”" in stopped.text
    assert not Sheet.objects.filter(group__slug="club").exists()
    stopped.anyway()
    assert in_force("tacking")["text"] == typed


def test_an_erratum_that_arrives_meanwhile_is_not_undone_in_silence(book, open_page):
    page = open_page(TACKING).type(text=ONE_NUMBER)
    add_sheet(ERRATUM, slug="errata", official=True)
    assert "changed while you were editing" in page.press().text


def test_a_clash_with_a_mod_on_another_sheet_of_the_group_is_warned_of(book, open_page):
    add_sheet("Tacking: Change “2 points” to “5 points”.", slug="other", group="club")
    page = open_page(TACKING).type(text=ONE_NUMBER, sheet="+club")
    assert "already changes this rule" in page.text
    assert "This clashes with “Tacking” (Other)" in page.preview().text


@pytest.mark.parametrize("field", ["text", "rationale"])
def test_a_reference_to_no_rule_is_warned_of(book, open_page, field):
    page = open_page(TACKING).type(text=ONE_NUMBER)
    page.type(**{field: f"{ONE_NUMBER} See Capsizing."})
    assert "refers to “Capsizing”" in page.press().text


def test_a_repeated_title_is_cited_with_the_heading_above(book, open_page, in_force):
    open_page("rules/ketch-crew/change/").type(text="It carries 6 sailors.").save()
    assert in_force("ketch-crew")["text"] == "It carries 6 sailors."
    assert in_force("dinghy-crew")["text"] == "It carries 2 sailors."
    add_book(BOOK + "\n    More.\n", edition="second")
    assert in_force("ketch-crew")["text"].startswith("It carries 6 sailors.")


def test_a_change_lands_on_the_open_rule_though_no_citation_tells_it_apart(open_page, in_force):
    add_book("# Crew\n\nTwo sail.\n\n# Boats\n\n## Crew\n\nTwo sail.")
    open_page("rules/crew/change/").type(text="Six sail.").save()
    assert [in_force(slug)["text"] for slug in ("crew", "boats-crew")] == ["Six sail.", "Two sail."]


def test_a_private_book_gives_the_public_only_the_new_sentence(open_page):
    add_book(BOOK, group="club", private=True)
    page = open_page(TACKING).type(text=ONE_NUMBER)
    assert "become public" in page.text
    promised = page.preview().soup.select_one("#public-preview").text
    page.save()
    seen = Client().get("/games/demo/rules/tacking/?sheets=club-house-rules").text
    for text in (promised, seen):
        assert "A boat turns up to 3 points." in text
        assert not any(word in text for word in ("loses 1", "becalmed", "Sailing", "2 points"))


def test_unchanged_text_is_refused_with_the_reason_kept(book, open_page):
    page = open_page(TACKING).type(rationale="Because.").press()
    assert "Nothing is changed yet" in page.text
    assert page.fields["rationale"] == "Because."


def test_a_note_stands_on_top(book, open_page, in_force):
    open_page(f"{TACKING}?do=note").type(text="Not in a gale.").save()
    assert [(c["action"], c["text"]) for c in in_force("tacking")["changes"]] == [
        ("note", "Not in a gale.")
    ]


def test_deleting_warns_of_the_rules_that_refer_to_it(book, open_page, in_force):
    stopped = open_page("rules/drifting/change/?do=delete").press()
    assert "still refer to Drifting, which this deletes: Tacking" in stopped.text
    stopped.anyway()
    assert in_force("drifting")["text"] == ""


def test_questions_and_examples_are_added_without_javascript(book, client, open_page):
    page = open_page(f"{TACKING}?do=question").type(r1_question="Twice?", r1_answer="No.")
    page = page.press(add="example").press(add="question")
    assert not page.soup.select(".errorlist:not(:empty)")
    shown = client.get(page.type(r2_after="She turns.", r2_before="She stalls.").save()).text
    assert all(words in shown for words in ("Twice?", "She turns.", "She stalls."))
    assert len(EntryRevision.objects.get().questions) == 1


@pytest.mark.parametrize("private", [False, True])
def test_a_new_rule_goes_where_its_author_says(client, open_page, private):
    add_book(BOOK, group="club" if private else None, private=private)
    page = open_page("write/?do=new").type(r0_title="Cargo", text="Two crates.", beside="Crew")
    assert "“Boats › Ketch › Crew”" in page.press().text
    page.type(beside="Ketch > Crew", position="before").save()
    rules = client.get("/api/v1/games/demo/rules/?sheets=club-house-rules").json()["items"]
    assert [rule["title"] for rule in rules[-3:]] == ["Ketch", "Cargo", "Crew"]


def test_a_rule_that_another_entry_adds_can_be_changed(book, open_page, in_force):
    open_page(f"{TACKING}?do=new").type(r0_title="Gybing", text="Roll 1 die.").save()
    open_page("rules/gybing/change/?sheets=club-house-rules").type(text="Roll 2 dice.").save()
    assert in_force("gybing")["text"] == "Roll 2 dice."


def test_a_draft_lands_switched_on_and_is_hidden_from_the_public(book, open_page):
    url = open_page(TACKING).type(text=ONE_NUMBER, status="draft").save()
    assert url.endswith("&on=club-house-rules-tacking")
    assert "up to 2 points" in Client().get(url).text


def test_a_rule_is_found_by_typing(book, client, open_page):
    assert open_page("write/?q=tackin").soup.select_one("#found a")["href"].endswith(TACKING)
    assert "Boats › Ketch › Crew" in client.get("/games/demo/rule-names/?q=crew").text
