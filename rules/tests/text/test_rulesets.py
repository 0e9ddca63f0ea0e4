from urllib.parse import parse_qs

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.text.rulesets import PARAMETERS, Ruleset, query_string


def parse(query):
    return Ruleset.parse(parse_qs(query))


def test_sheets_keep_their_order_and_switches_are_sorted():
    ruleset = parse("edition=SA:1,RB:2024&off=z,y&on=b,a&sheets=south,north")
    assert ruleset.query == "sheets=south,north&on=a,b&off=y,z&edition=RB:2024,SA:1"


def test_the_default_ruleset_has_no_query():
    assert parse("sheets=,&on=%20&view=side").query == ""


def test_repeats_spaces_and_capitals_are_forgiven():
    assert parse("sheets=North,+south&sheets=north,,east").sheets == ("north", "south", "east")


def test_a_book_has_one_edition():
    assert parse("edition=RB:1,RB:club.2").editions == (("RB", "club.2"),)


def test_a_value_cannot_add_a_parameter():
    assert parse_qs(query_string({"q": "a&on=b#c", "view": ""})) == {"q": ["a&on=b#c"]}


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(PARAMETERS), st.lists(st.text("aBé,: &%+\0"), max_size=3)))
def test_any_query_settles_on_one_link(query):
    link = Ruleset.parse(query).query
    assert parse(link).query == link
