from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from rules.models import Book, ErrataEntry, Game, Group, Picture, Sheet, SheetImport
from rules.tests.builders import add_book, add_sheet
from rules.tests.people import add_user

BOOK = "## Flying (p. 2)\n\nMove three squares.\n\n## Landing (p. 3)\n\nStop on any field."
POST = """Flying (p.2RB): Change “three” to “four”.

Landing (p.3RB): Replace with:

Stop on grass only.

Fold the kite afterwards.
"""


def png():
    data = BytesIO()
    Image.new("RGB", (4, 4), "teal").save(data, "PNG")
    return SimpleUploadedFile("chart.png", data.getvalue())


def test_nothing_changes_until_the_draft_is_confirmed(organiser):
    counter = Game.objects.get().content_counter
    page = organiser.paste(POST)
    assertContains(page, "Stop on grass only.")
    assert (Sheet.objects.count(), Book.objects.count()) == (0, 0)
    assert Game.objects.get().content_counter == counter
    for url in ("/games/kites/", "/you/", "/games/kites/paste/"):
        assertContains(organiser.client.get(url), organiser.url)
    assertNotContains(Client().get("/games/kites/"), organiser.url)


def test_a_book_that_only_a_private_sheet_cites_is_not_offered(organiser):
    add_book(BOOK, "kites", title="Flight manual")
    add_sheet("Spies (p.2ZEP): Delete this rule.", "kites", group="beach", private=True)
    assert Book.objects.filter(code="ZEP").exists()
    page = organiser.paste("Knots (p.4QQ): Delete this rule.")
    assertContains(page, "This game has “Flight manual”.")
    assertContains(page, '<option value="Flight manual">')
    assertNotContains(page, "ZEP")


def test_confirming_twice_makes_one_sheet(organiser):
    organiser.paste(POST)
    assert organiser.confirm().url == organiser.confirm().url == "/games/kites/sheets/club/"
    assert (Sheet.objects.count(), ErrataEntry.objects.count()) == (1, 2)
    assertNotContains(organiser.client.get("/you/"), organiser.url)


def test_someone_with_no_group_names_one(organiser):
    organiser.client.force_login(add_user("loner"))
    organiser.paste(POST, group_name="Dune flyers")
    organiser.confirm()
    assert Sheet.objects.get().group == Group.objects.get(name="Dune flyers")


def test_a_file_cannot_make_itself_official_or_take_over_a_sheet(organiser):
    organiser.paste(POST)
    organiser.confirm()
    organiser.paste(f"---\nslug: club\nofficial: yes\n---\n{POST}")
    organiser.confirm(title="Second")
    assert list(Sheet.objects.order_by("pk").values_list("slug", "is_official")) == [
        ("club", False),
        ("second", False),
    ]


@pytest.mark.parametrize(
    ("name", "data", "refusal"),
    [("a.txt", b"", "empty"), ("a.pdf", b"\x89PNG\r\n\x1a\n" + bytes(40), "picture")],
    ids=["empty", "picture"],
)
def test_a_bad_file_is_refused_and_the_form_stays_filled_in(organiser, name, data, refusal):
    organiser.client.force_login(add_user("loner"))
    sent = {"chosen": SimpleUploadedFile(name, data), "group_name": "Dune flyers"}
    page = organiser.client.post("/games/kites/paste/", sent)
    assert refusal in page.context["form"].errors["chosen"][0]
    assertContains(page, 'value="Dune flyers"')
    assert not Group.objects.filter(name="Dune flyers").exists()


def test_a_rich_paste_keeps_its_formatting(organiser):
    html = "<p>Landing (p.3RB): Replace with:</p><p>Stop on <b>grass</b> only.</p>"
    organiser.paste("Landing (p.3RB): Replace with:\nStop on grass only.", rich=html)
    assert (
        organiser.entry("Landing").wording.changes[0].instruction.text == "Stop on **grass** only."
    )


def test_with_the_book_on_file_each_entry_has_its_diff_and_doubts_come_first(organiser):
    add_book(BOOK, "kites")
    page = organiser.paste(POST + "\nFlying (p.2RB): Delete the fifth paragraph.")
    assertContains(page, "<ins>four</ins>")
    first = page.context["rows"][0]
    assert first.numbers == [9]
    assert "fifth paragraph" in first.doubts[0].message


def test_a_misspelt_name_is_a_doubt_until_it_is_accepted(organiser):
    add_book(BOOK, "kites")
    organiser.paste("Landding (p.3RB): Change “any” to “a green”.")
    (doubt,) = organiser.review.doubts
    assert "“Landing”" in doubt.message
    organiser.correct("accept", doubt.key)
    assert organiser.review.doubts == ()


def test_retargeting_returns_to_the_entry_and_can_be_undone(organiser):
    add_book(BOOK, "kites")
    organiser.paste("Soaring (p.9RB): Replace with: Stop on sand.")
    assert organiser.review.doubts
    form = organiser.client.get(f"{organiser.url}entries/1/").context["form"]
    typed = form.initial | {"title": "Landing", "pages": "3"}
    back = organiser.correct("retarget", "1.0", **typed).url
    assert back.endswith("#line-1")
    assert not organiser.review.doubts
    assert organiser.entry("Landing").changes[0].diff
    last = organiser.client.get(back).context["made"][0]
    organiser.client.post(f"{organiser.url}undo/", {"correction": last.key})
    assert organiser.entry("Soaring")


def test_an_unknown_book_is_named(organiser):
    organiser.paste(POST)
    (doubt,) = organiser.review.doubts
    organiser.correct("book", doubt.key, title="Rulebook")
    assert organiser.review.doubts == ()
    organiser.confirm()
    assert list(Book.objects.values_list("code", "title")) == [("RB", "Rulebook")]


def test_naming_a_book_that_is_here_cites_it_and_leaves_its_names_alone(organiser):
    add_book(BOOK, "kites", "CORE", title="Core rules")
    organiser.paste(POST)
    doubt = next(each for each in organiser.review.doubts if each.book)
    organiser.correct("book", doubt.key, title="Core rules")
    assert organiser.entry("Flying").changes[0].diff
    organiser.confirm()
    assert list(Book.objects.values_list("code", "aliases")) == [("CORE", [])]


def test_an_uploaded_picture_is_private_until_it_is_confirmed(organiser):
    organiser.paste(POST + "\n![The field](field.png)\n")
    doubt = next(each for each in organiser.review.doubts if each.wants_picture)
    organiser.correct("picture", doubt.key, picture=png(), alt="A field")
    assert doubt not in organiser.review.doubts
    url, colleague = Picture.objects.get().get_absolute_url(), Client()
    colleague.force_login(add_user("colleague", group="hilltop"))
    assert (colleague.get(url).status_code, Client().get(url).status_code) == (200, 404)
    organiser.confirm()
    assert Client().get(url).status_code == 200


def test_a_doubt_about_one_line_quotes_it(organiser):
    page = organiser.paste(POST + "\n## Wind chart\n\n## Field map\n")
    assertContains(page, "<q>## Field map</q>")


def test_a_form_for_an_entry_that_has_gone_leads_back_to_the_review(organiser):
    organiser.paste(POST)
    organiser.correct("merge", "3")
    assert organiser.correct("merge", "3").url == organiser.url
    assert organiser.correct("retarget", "1.7").url == organiser.url
    assert len(organiser.review.entries) == 1


def test_a_split_that_changes_nothing_says_so_and_is_not_kept(organiser):
    organiser.paste(POST + "\n<br>\n")
    page = organiser.client.post(f"{organiser.url}correct/split/3/", {"line": 9})
    assertContains(page, "Nothing was split")
    assert organiser.client.get(organiser.url).context["made"] == []


def test_a_draft_with_every_entry_left_out_is_not_confirmed(organiser):
    organiser.paste(POST)
    for key in ("1", "3"):
        organiser.correct("leave-out", key)
    assertContains(organiser.client.get(organiser.url), "Left out")
    assertContains(organiser.confirm(), "Every entry is left out")


def test_a_discarded_draft_is_gone(organiser):
    organiser.paste(POST)
    organiser.client.post(f"{organiser.url}discard/")
    assert not SheetImport.objects.exists()


def test_a_long_sheet_is_paged_and_a_correction_returns_to_its_page(organiser):
    post = "\n\n".join(f"Knot {n} (p.{n}): Delete the last sentence." for n in range(1, 46))
    assert len(organiser.paste(post).context["rows"]) == 40
    back = organiser.correct("describe", "89", title="The last knot", kind="balance").url
    assertContains(organiser.client.get(back), "The last knot")


def test_every_line_of_the_real_sheets_is_shown_and_they_confirm(organiser, shared):
    for path in sorted((shared / "sheets").glob("*.txt")):
        text = path.read_text()
        rows = organiser.paste(text).context["rows"].paginator.object_list
        written = {number for number, line in enumerate(text.split("\n"), 1) if line.strip()}
        assert {number for row in rows for number in row.numbers} == written
        count = len(organiser.review.entries)
        organiser.confirm(title=path.stem)
        assert Sheet.objects.get(slug=path.stem).entries.count() == count
        organiser.paste(text, path.stem)
        assert {entry.news for entry in organiser.review.entries} == {"same"}


def test_a_saved_web_page_is_reviewed_by_its_converted_lines(organiser):
    html = "<html><h1>Club notes</h1><p>Landing (p.3): Replace with:</p><ul><li>Stop.</li></ul>"
    page = organiser.paste("", chosen=SimpleUploadedFile("post.html", html.encode("utf-16")))
    assert page.context["draft"].title == "Club notes"
    assert organiser.entry("Landing").wording.changes[0].instruction.text == "- Stop."


def test_pasted_markup_stays_text(organiser):
    page = organiser.paste("Landing (p.3): Replace with: Stop <script>alert(1)</script> now.")
    for each in (page, organiser.client.get(f"{organiser.url}entries/1/")):
        assertNotContains(each, "<script>alert")


def test_an_untitled_post_is_named_for_what_it_holds(organiser):
    assert organiser.paste(POST).context["draft"].title == "Errata"
    page = organiser.paste("Otters: After each turn, move every otter.")
    assert page.context["draft"].title == "House rules"
