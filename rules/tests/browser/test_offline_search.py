"""With no server, search gives the server's answers: the same rules, order, count and snippets."""

import json

import pytest

from rules.access import OPERATOR, PUBLIC
from rules.actions.books.storing import import_book
from rules.actions.games import get_or_create_game
from rules.importing.books import read_book
from rules.models import Game, PacketVersion
from rules.publishing.frozen import FrozenReading
from rules.queries.in_force import rules_in_force
from rules.queries.search.export import search_data
from rules.tests.builders import add_book, add_demo, add_sheet
from rules.tests.offline_search import browser_answers, open_search, random_queries, server_answer
from rules.tests.queries.test_search import BOOK, SHEET, reading
from rules.text.rulesets import Ruleset

pytestmark = pytest.mark.django_db

GERMAN = """
    ---
    language: de
    ---

    ## 7.1 Zusammenstöße

    Stößt ein Schiff gegen ein anderes, würfeln beide.

    ## 7.2 Straße

    Die Fahrrinne ist für große Kähne frei. Ein Würfel entscheidet.
"""
RUSSIAN = """
    ---
    language: ru
    ---

    ## Столкновения

    Корабль останавливается и получает урон.

    ## Ёмкость трюма

    Буксир везёт один ящик. Новый груз ждёт в порту.
"""
JAPANESE = """
    ---
    language: ja
    ---

    ## 衝突

    船が他の船にぶつかったら、ダイスを２個振る。

    ## 移動

    手番ごとに船を三マスまで進める。衝突した船は止まる。𠮷田港では休む。
"""
HARBOUR = """
    ## Towing

    Boats collide if one stops. A tug may carry a café's "cargo" & <2 crew, at l'écluse.

    ## Tolls

    Pay 1,000 crowns, or ½ as much on a 4+. Add +2 to 2D6-1 within 6 inches of Ærø.
    An inspection is an ability.
"""
# Each query, with the title of the rule that must come first.
EXPECTED = {
    "colision": "Collisions",
    "COLLI": "Collisions",
    "colis": "Collisions",
    "coll damage": "Collision Damage",
    "collided": "Towing",
    "carried crew": "Towing",
    "tug stopping": "Towing",
    "Ram (3)": "Ram (X)",
    "Ram (X)": "Ram (X)",
    "ramp": "Rampart",
    "4.2": "Tacking",
    "rule 4.21": "Wrecks",
    "p20": "Collisions",
    "RB page 4": "Sailing",
    '3"': "Collisions",
    "3 inches": "Collisions",
    "D6+1": "Collisions",
    "d6 + 1": "Collisions",
    "2d6−1": "Tolls",
    "4+": "Tolls",
    "abilities inspections": "Tolls",
    "1000": "Tolls",
    "aero": "Tolls",
    "cargo": "Towing",
    "CAFE": "Towing",
    "écluse": "Towing",
    "re roll": "Collision Damage",
    "reroll": "Collision Damage",
    "wind mill": "Tacking",
    "otter actions": "Actions",
    "“flag that is green”": "Signals",
    "can I move through a wreck": "Wrecks",
    "barge laden": "Tacking",
    "skiff": "Tacking",
    "dusk": "Foghorn",
    "spring tide": "Grounding",
    "p77": "Grounding",
    "zusammenstosse": "Zusammenstöße",
    "STRASSE": "Straße",
    "schiffen": "Zusammenstöße",
    "Fahrine": "Straße",
    "7.2": "Straße",
    "столкновением": "Столкновения",
    "сталкновения": "Столкновения",
    "емкость": "Ёмкость трюма",
    "ящиками": "Ёмкость трюма",
    "衝突": "衝突",
    "ダイス": "衝突",
    "船は止まる": "移動",
    "𠮷田": "移動",
}
ODD = ["", " ", "\0", "\ud800", "🎲", "?!…", '"', "(", "\\", "constructor", "__proto__", "the", "c"]
QUERIES = [*EXPECTED, *ODD, "wreck " * 2000, "x" * 500, "½", "p٢٠", "4", "ﾀﾞｲｽ"]


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.fixture
def club():
    add_book(BOOK)
    for code, book in {"DE": GERMAN, "RU": RUSSIAN, "JA": JAPANESE, "HB": HARBOUR}.items():
        add_book(book, code=code)
    add_sheet(SHEET, group="harbour")
    return reading("club")


def agreed_answers(page, rules, queries, **options):
    open_search(page, search_data(rules))
    answers = dict(zip(queries, browser_answers(page, queries, **options), strict=True))
    for query, answer in answers.items():
        assert (query, answer) == (query, server_answer(rules, query, **options))
    return answers


def assert_random_queries_agree(page, rules, count):
    """Some have an ending that no word has, which only a real stemmer would take off."""
    queries = random_queries(rules, count, seed=1)
    ours = browser_answers(page, queries, limit=1)
    pairs = zip(queries, ours, strict=True)
    differing = [query for query, each in pairs if each != server_answer(rules, query, limit=1)]
    assert len(differing) <= 1 + count // 50, differing
    assert sum(bool(each["hits"]) for each in ours) > count / 2


def test_the_rule_meant_comes_first_in_any_language(page, club):
    answers = agreed_answers(page, club, QUERIES)
    assert_random_queries_agree(page, club, 100)
    firsts = {
        q: club.contents[hit["key"]].title for q in EXPECTED for hit in answers[q]["hits"][:1]
    }
    assert firsts == EXPECTED
    assert answers["colision"]["corrected"] == "collision"
    for inflected in ("collided", "carried crew", "abilities inspections", "schiffen", "ящиками"):
        assert answers[inflected]["corrected"] is None
    assert "&quot;<mark>cargo</mark>&quot; &amp; &lt;2" in answers["cargo"]["hits"][0]["snippet"]


def test_later_pages_follow_on(page, club):
    assert agreed_answers(page, club, ["boat"], limit=2, offset=2)["boat"]["hits"]


def test_wording_that_is_not_in_force_is_not_exported(club):
    exported = json.dumps(search_data(club)).lower()
    assert "windmill" in exported
    assert not [word for word in ("lighthous", "arithmet", "dingh", "pickl") if word in exported]


def test_a_game_with_no_rules_finds_nothing(page):
    get_or_create_game("demo")
    assert not any(each["count"] for each in agreed_answers(page, reading(), QUERIES).values())


def test_the_demo_packets_and_cited_only_games_answer_as_on_the_server(page):
    add_demo()
    readings = [FrozenReading(version) for version in PacketVersion.objects.all()]
    for game in Game.objects.all():
        sheets = tuple(game.sheets.values_list("slug", flat=True))
        readings.append(rules_in_force(PUBLIC, game, Ruleset(sheets=sheets)))
    assert any(not book.edition for rules in readings for book in rules.books)
    for rules in readings:
        agreed_answers(page, rules, QUERIES)
        assert_random_queries_agree(page, rules, 30)


def test_a_real_rulebook_puts_the_same_rule_first(page, shared):
    book = read_book([shared / "corpus" / "srd-5.2.1"])
    import_book(OPERATOR, get_or_create_game("demo"), book, code="SRD")
    rules = reading()
    agreed_answers(page, rules, ["grapled", "fire ball", "1d6+2", "can I hide in dim light?"])
    assert_random_queries_agree(page, rules, 150)
