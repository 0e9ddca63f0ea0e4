import pytest

from rules.access import OPERATOR
from rules.models import Game, User
from rules.queries.games import all_games
from rules.queries.people import find_people, find_person

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def test_titles_are_listed_whatever_their_case_and_accents():
    titles = ["7 Seas", "ant Hill", "Anteater", "Échecs", "Eels", "Zoo", "ёлка", "Жук", "囲碁"]
    for number, title in enumerate(reversed(titles)):
        Game.objects.create(slug=f"game-{number}", title=title)
    assert [game.title for game in all_games()] == titles


@pytest.mark.parametrize(("name", "typed"), [("Émile", "éMILE"), ("Ольга", "ольга")])
def test_a_name_is_the_same_in_any_case(client, name, typed):
    person = User.objects.create_user(name, password="plain sailing")
    assert find_person(typed) == person
    assert list(find_people(OPERATOR, typed[:3])) == [person]
    client.post("/accounts/signup/", {"username": typed, "password1": "another crossing"})
    assert User.objects.get() == person
    client.post("/accounts/login/", {"login": typed, "password": "plain sailing"})
    assert client.session["_auth_user_id"] == str(person.pk)


def test_no_character_of_a_name_is_a_wildcard():
    User.objects.create_user("emile")
    assert [find_person(typed) for typed in ("emil_", "%", "émile")] == [None] * 3
    assert not find_people(OPERATOR, "%")
