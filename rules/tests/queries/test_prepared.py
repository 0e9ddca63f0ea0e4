import pytest

from rules.models import Game
from rules.models.prepared import Prepared, Slot

pytestmark = pytest.mark.both_databases

GAMES = Game.objects.filter(is_demo=False).order_by("slug")
AMONG = Prepared(
    GAMES.filter(slug__in=Slot("slugs")).exclude(title=Slot("but")).values_list("slug")
)
NAMED = Prepared(GAMES.filter(title=Slot("title")))


@pytest.fixture(autouse=True)
def games(db):
    for slug, title in [("a", "100%s"), ("b", "It's"), ("c", "Plain")]:
        Game.objects.create(slug=slug, title=title)


@pytest.mark.parametrize(
    ("slugs", "but", "found"),
    [([], "", ""), (["b"], "", "b"), ({"c", "a", "z"}, "", "ac"), (["a", "b"], "100%s", "b")],
)
def test_a_collection_of_any_size_fills_a_slot(slugs, but, found):
    assert AMONG.rows(slugs=slugs, but=but) == [(slug,) for slug in found]


def test_objects_are_whole_and_up_to_date():
    assert [game.slug for game in NAMED.objects(title="It's")] == ["b"]
    Game.objects.filter(slug="c").update(title="It's")
    for prepared, plain in zip(NAMED.objects(title="It's"), GAMES.exclude(slug="a"), strict=True):
        assert (prepared, prepared.created_at) == (plain, plain.created_at)
        assert prepared.is_demo is False
