import pytest
from django.core.exceptions import PermissionDenied

from rules.access import PUBLIC, Viewer
from rules.actions.games import get_or_create_group
from rules.errors import InputError
from rules.models import Binding, Book, Change, Edition, Game, Rule
from rules.tests.actions.samples import BOOK, doubts, rules_of, states
from rules.tests.builders import add_book, add_sheet

pytestmark = pytest.mark.django_db


def slugs_in(result):
    printed = result.edition.printed_rules.order_by("position")
    return list(printed.values_list("rule__slug", flat=True))


def test_rules_are_stored_in_order_under_their_parents():
    edition = add_book(BOOK).edition
    rows = edition.printed_rules.order_by("position").values_list("title", "parent__slug")
    assert list(rows)[:3] == [("Sailing", None), ("Tacking", "sailing"), ("Drifting", "sailing")]
    assert Book.objects.get().default_edition == edition


def test_a_repeated_title_takes_its_nearest_distinguishing_ancestor():
    book = "# Eel\n\n## Adult\n\n### Bite\n\nA.\n\n# Pike\n\n## Adult\n\n### Bite\n\nB."
    assert slugs_in(add_book(book)) == [
        *("eel", "eel-adult", "eel-bite"),
        *("pike", "pike-adult", "pike-bite"),
    ]


def test_of_a_heading_and_its_namesake_the_one_with_text_has_the_plain_slug():
    book = "# Fish\n\n## Eel\n\n### Eel\n\nLong.\n\n# Birds\n\nThey fly."
    assert slugs_in(add_book(book))[:3] == ["fish", "fish-eel", "eel"]
    repeated = add_book(book + "\n\n## Eel\n\nFood.", game="other")
    assert slugs_in(repeated)[2:] == ["fish-eel", "birds", "birds-eel"]


def test_a_second_book_is_told_apart_by_its_code_and_twins_by_a_counter():
    add_book(BOOK)
    second = add_book("# Combat\n\nA.\n\n# Combat\n\nB.\n\n# Überfall\n\nC.", code="SA")
    assert slugs_in(second) == ["sa-combat", "sa-combat-2", "überfall"]


def test_links_inside_a_book_point_at_slugs():
    edition = add_book(BOOK + "\nSee [turning](#tacking).").edition
    assert "[turning](../tacking/)" in edition.printed_rules.get(title="Ramming").text


def test_an_identical_edition_is_left_alone_and_a_different_one_refused():
    first = add_book(BOOK, edition="5.2")
    assert add_book(BOOK, edition="5.2").edition == first.edition
    with pytest.raises(InputError, match=r"RB:5\.2 is already here"):
        add_book(BOOK + "\nMore.", edition="5.2")


def test_a_new_edition_keeps_identities_and_binds_existing_changes():
    first = add_book(BOOK)
    add_sheet("Tacking: Change “port” to “starboard”.")
    second = add_book(BOOK.replace("to port", "left"), edition="2")
    assert slugs_in(second) == slugs_in(first)
    assert Book.objects.get().default_edition == second.edition
    assert not Binding.objects.get(edition=first.edition).reason
    assert Binding.objects.get(edition=second.edition).reason in doubts(second)
    assert "“Tacking” (Club) doesn't apply" in doubts(second)


def test_a_private_edition_shapes_nothing_public():
    text = "---\ntitle: Secret\naliases: Hush\n---\n" + BOOK
    private = add_book(text, group="club", private=True)
    assert slugs_in(private)[1] == "tacking--club"
    book = Book.objects.get()
    assert (book.title, book.aliases, book.default_edition) == ("", [], None)
    sheet = add_sheet("Tacking (RB): Delete the last sentence.", group="club")
    assert (states(sheet), Change.objects.get().rule.slug) == (["applied"], "tacking")
    assert states(add_sheet("Tacking: Delete the last sentence.", slug="other")) == ["cited"]
    assert slugs_in(add_book(BOOK))[:2] == ["sailing", "tacking"]


def test_a_private_edition_shares_the_rules_of_the_public_one():
    add_book(BOOK)
    private = add_book(BOOK + "\n## Boarding\n\nJump.", group="club", private=True)
    assert slugs_in(private)[-2:] == ["ramming", "boarding--club"]


def test_a_cited_rule_becomes_the_printed_one_when_its_book_arrives():
    cited = rules_of(add_sheet("Tacking (Rulebook, p. 4): Delete the last sentence."))
    add_book(BOOK, title="Rulebook")
    binding = Binding.objects.get()
    assert binding.rule == binding.change.rule == Rule.objects.get(slug=cited[0])
    assert binding.placement
    assert Book.objects.get().code == "RB"


def test_the_first_group_to_add_a_public_edition_curates_the_game():
    add_book(BOOK, group="press")
    assert Game.objects.get().curator.slug == "press"
    with pytest.raises(InputError, match="Press curates Demo"):
        add_book(BOOK, group="club", edition="2")
    with pytest.raises(InputError, match="Press curates Demo"):
        add_sheet("Tacking: Delete the rule.", group="club", official=True)


def test_only_editors_add_books():
    club = get_or_create_group("club")
    for actor in (PUBLIC, Viewer.member_of(club.pk)):
        with pytest.raises(PermissionDenied):
            add_book(BOOK, group="club", private=True, actor=actor)
    add_book(BOOK)
    with pytest.raises(PermissionDenied):
        add_book(BOOK, group="club", edition="2", actor=Viewer(roles={club.pk: "editor"}))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"code": "R:B"}, "can't be a book's code"),
        ({"edition": "a,b"}, "can't label an edition"),
        ({"language": "Double Dutch"}, "isn't a language code"),
        ({"title": "x" * 301}, "too long"),
        ({"private": True}, "belongs to a group"),
        ({"game": "My Game"}, "my-game"),
    ],
)
def test_bad_details_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        add_book(BOOK, **options)
    assert not Edition.objects.exists()
