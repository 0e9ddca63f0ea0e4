import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.access import PUBLIC
from rules.actions.search import index_printed_rules, index_version
from rules.models import Edition, Game, Group, Packet, PrintedRule, SearchScope
from rules.queries.in_force import LiveReading, rules_in_force
from rules.queries.search.index import find_in_index
from rules.queries.search.searching import Results, search
from rules.tests.builders import add_book, add_sheet
from rules.tests.reusing import reused
from rules.text.rulesets import Ruleset
from rules.text.search.query import Probe

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

BOOK = """
    <!-- page 4 -->
    ## 4 Sailing

    Boats sail in turn. A collision is likelier in fog, and a collision at night is worse.

    ### 4.2 Tacking

    Turn the boat, then lose one knot beside a lighthouse.

    ### 4.21 Wrecks

    No boat may move onto a wreck. See 4.2.

    <!-- page 20 -->
    ## Collisions

    Both boats stop 3" apart and take D6+1 damage.

    ### Collision Damage

    You may re-roll the dice once, on 3 or less.

    ## Ram (X)

    Strike with the bow.

    ## Rampart

    A wall by the sea, which a ram can't harm.

    ## Heron

    ### Actions

    It stabs.

    ## Otter

    ### Actions

    It dives for a heron feather.

    ## Cargo

    Crates are heavy, and a green flag marks a crate.

    ### Barrels

    Pickles float.

    ## Signals

    A flag that is green means go.
"""
SHEET = """
    ### Entry: Gentler turning

    Tacking (p.4RB): Change “lighthouse” to “windmill”.

    Why: Nobody liked the arithmetic.

    Q: Does a barge count?
    A: Only when laden.

    Example (Near shore), as printed: The dinghy founders.

    Example (Near shore), with this change: The skiff escapes.

    ### Entry: Empty holds

    Cargo (p.20RB): Delete this rule.

    ### Entry: Foghorns

    Foghorn: New rule:

    Sound it at dusk.

    ### Entry: Sandbanks

    Grounding (p.77EX): Replace the second paragraph with:

    Wait for the spring tide.
"""


def reading(*sheets, game="demo"):
    return rules_in_force(PUBLIC, Game.objects.get(slug=game), Ruleset(sheets=sheets))


def titles(query, *sheets, **options):
    return [hit.node.title for hit in search(reading(*sheets), query, **options).hits]


@pytest.fixture
@reused
def book():
    add_book(BOOK)


@pytest.fixture
def club(book):
    add_sheet(SHEET, group="harbour")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("collision", "Collisions"),
        ("COLLI", "Collisions"),
        ("colision", "Collisions"),
        ("colis", "Collisions"),
        ("coll damage", "Collision Damage"),
        ("ram", "Ram (X)"),
        ("Ram (X)", "Ram (X)"),
        ("ram (3)", "Ram (X)"),
        ("ramp", "Rampart"),
        ("4.2", "Tacking"),
        ("rule 4.21", "Wrecks"),
        ("p20", "Collisions"),
        ("RB page 4", "Sailing"),
        ("damage p.20RB", "Collision Damage"),
        ('3"', "Collisions"),
        ("d6 + 1", "Collisions"),
        ("reroll", "Collision Damage"),
        ("light house", "Tacking"),
        ("greenflag", "Cargo"),
        ("flag that is green", "Signals"),
        ("can I move through a wreck", "Wrecks"),
        ("what does a lighthouse do to my speed?", "Tacking"),
    ],
)
def test_the_rule_meant_comes_first(book, query, first):
    assert titles(query)[0] == first


def test_the_very_title_beats_a_longer_one_which_beats_the_text(book):
    assert titles("collisions") == ["Collisions", "Collision Damage", "Sailing"]


def test_the_title_above_tells_namesakes_apart(book):
    found = reading()
    hits = search(found, "heron actions").hits
    assert [found.contents[hit.node.parent].title for hit in hits] == ["Heron", "Otter"]


def test_a_correction_is_reported_in_the_words_typed(book):
    assert search(reading(), "Night colision").corrected == "Night collision"
    assert search(reading(), "collision").corrected is None


def test_a_typo_that_spells_another_word_is_corrected():
    add_book("## Short Rest\n\nNap.\n\n## Cards\n\nSort them.")
    assert search(reading(), "sort rest").corrected == "short rest"


def test_a_query_spans_printed_and_house_words(club):
    [hit] = search(reading("club"), "knot windmill").hits
    assert [piece for piece, is_match in hit.snippet if is_match] == ["knot", "windmill"]
    assert titles("knot windmill") == []


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("gentler", "Tacking"),
        ("barge laden", "Tacking"),
        ("skiff", "Tacking"),
        ("windmil knot", "Tacking"),
        ("dusk", "Foghorn"),
        ("spring tide", "Grounding"),
        ("p77", "Grounding"),
    ],
)
def test_what_a_sheet_says_is_found_only_while_it_is_on(club, query, title):
    assert titles(query, "club") == [title]
    assert search(reading(), query) == Results()


@pytest.mark.parametrize(
    "query", ["lighthouse", "lighthuose", "arithmetic", "dinghy", "cargo", "pickles", "pickels"]
)
def test_wording_that_is_not_in_force_is_neither_found_nor_suggested(club, query):
    assert search(reading("club"), query) == Results()


@pytest.mark.parametrize("query", ["albatross", "albatros", "albartoss"])
def test_other_games_and_private_editions_leave_no_trace(book, query):
    add_book("## Birds\n\nAn albatross.", game="other")
    add_book("## Birds\n\nAn albatross.", code="SECRET", group="harbour", private=True)
    assert search(reading(), query) == Results()
    assert search(reading(game="other"), query).count == 1


def test_a_book_is_stemmed_in_its_own_language():
    add_book("---\nlanguage: de\n---\n\n## Wind\n\nDas Schiff treibt.\n\n## Ende\n\nAus.")
    assert titles("schiffen") == ["Wind"]


def test_a_title_is_found_among_any_number_of_mentions_and_pages_never_overlap():
    mentions = "".join(f"## Buoy {n}\n\n{'Tide. ' * (n % 7 + 1)}\n\n" for n in range(120))
    add_book(f"{mentions}## Tide\n\nIt turns.")
    everything = titles("tide", limit=500)
    assert everything[0] == "Tide"
    assert len(set(everything)) == search(reading(), "tide").count == 121
    assert [t for at in range(0, 140, 20) for t in titles("tide", offset=at)] == everything


def test_every_word_of_a_very_long_rule_is_indexed():
    add_book("## Ledger\n\n" + "\n\n".join(f"item{n}" for n in range(4500)) + "\n\n## End\n\nNo.")
    assert titles("item0 item4499") == ["Ledger"]


def test_a_repeated_search_is_one_query(club, django_assert_num_queries):
    found = reading("club")
    search(found, "boat")
    with django_assert_num_queries(1):
        assert search(found, "boat").count == 4


@pytest.mark.parametrize(
    "query",
    ["", " ", "\0", "\ud800", "🎲", "?!…", '"', "*", "' & !", "\\", "zz NOT (x y)", "zz:*", "%z"],
)
def test_text_with_no_known_word_finds_nothing(club, query):
    assert search(reading("club"), query) == Results()


def test_a_very_long_query_is_cut_short(book):
    assert titles("wreck " * 2000) == ["Wrecks"]
    assert titles("x" * 10_000) == []


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text() | st.sampled_from([*"\"'()*+-.:?@^ 34", "boat", "p20", "OR", "衝"])))
def test_any_text_at_all_can_be_searched_for(club, parts):
    results = search(reading("club"), "".join(parts))
    assert len(results.hits) == min(results.count, 20)


def test_a_reworded_rule_is_indexed_again(book):
    edition = Edition.objects.get()
    rule = PrintedRule.objects.get(title="Barrels")
    PrintedRule.objects.filter(pk=rule.pk).update(text="Herrings sink.")
    index_printed_rules(edition, [rule.rule_id])
    edition.book.game.raise_counter()
    assert (titles("herings"), titles("pickles"), titles("bow")) == (["Barrels"], [], ["Ram (X)"])


def test_the_index_forgets_a_deleted_edition(book):
    scope, probe = SearchScope.objects.get().name, Probe(("pickles",))
    assert find_in_index([scope], [probe])[probe]
    Edition.objects.get().delete()
    add_book("## Nets\n\nMend them.\n\n## Pots\n\nBait them.")
    assert not find_in_index([scope], [probe])[probe]


@pytest.mark.django_db(transaction=True)
def test_the_index_is_emptied_with_the_database(book):
    scope, probe = SearchScope.objects.get().name, Probe(("pickles",))
    call_command("flush", interactive=False, reset_sequences=False)
    add_book("".join(f"## Net {n}\n\nMend it.\n\n" for n in range(20)))
    assert not find_in_index([scope], [probe])[probe]


def test_a_packet_version_has_an_index_of_its_own(club):
    live = reading("club")
    packet = Packet.objects.create(game=live.game, group=Group.objects.get(), code="a", plan={})
    version = packet.versions.create(number=1, audience="public", snapshot_format=1, snapshot={})
    index_version(version, live.rules(node.key for node in live.contents.walk()), live.books)
    SearchScope.objects.exclude(version=version).delete()

    class Published(LiveReading):
        search_scopes = (("version", version.pk, 0),)

    found = [search(Published(live.choices), query) for query in ("feathr", "windmill", "pickles")]
    assert [results.count for results in found] == [1, 1, 0]


def test_a_lost_index_is_rebuilt(book):
    SearchScope.objects.all().delete()
    assert titles("pickles") == []
    call_command("rebuild_index")
    assert titles("pickles") == ["Barrels"]
