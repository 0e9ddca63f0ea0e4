"""The Fighter Group demo packet, scored through the API as its format says."""

import pytest

from rules.forms.packets.offers import Proposal
from rules.models import Packet
from rules.publishing.plans import plan_of, revised
from rules.publishing.scoring.offers import offers_for
from rules.publishing.starting import group_choices, ruleset_of
from rules.tests.builders import add_demo

pytestmark = pytest.mark.django_db

EDGES = {(6, 5): (1, 14), (7, 4): (15, 39), (8, 3): (40, 64), (9, 2): (65, 89), (10, 1): (90, 120)}
# Each player's points and margin.
SPECIAL_CASES = {
    "a=50&b=50": [(5, 0), (6, 0)],
    "a=0&b=0": [(5, 0), (6, 0)],
    "a=121&b=0": [(10, 120), (1, 0)],
    "a=10&b=400": [(1, 0), (10, 120)],
    "bye=a": [(8, 40), None],
    "bye=b": [None, (8, 40)],
    "conceded=b": [(8, 40), (0, 0)],
    "a=39&b=0&conceded=b": [(8, 40), (0, 0)],
    "a=40&b=0&conceded=b": [(8, 40), (0, 0)],
    "a=41&b=0&conceded=b": [(8, 41), (0, 0)],
    "a=0&b=65&conceded=a": [(0, 0), (9, 65)],
    "a=100&b=0&conceded=a": [(0, 0), (8, 40)],
    "a=150&b=0&conceded=b": [(10, 120), (0, 0)],
    "a=104&b=30&wiped_out=b": [(10, 90), (1, 0)],
    "a=31&b=104&wiped_out=a": [(2, 0), (9, 89)],
    "a=104&b=31&a_extra=20&wiped_out=b": [(10, 109), (1, 0)],
    "a=104&b=0&a_extra=20&wiped_out=b": [(10, 120), (1, 0)],
    "a=104&b=100&b_extra=45&wiped_out=b": [(6, 0), (5, 0)],
    "a=118&b=110&wiped_out=both": [(5, 0), (6, 0)],
    "a=100&b=118&a_extra=15&wiped_out=both": [(7, 15), (4, 0)],
}


@pytest.fixture
def packet():
    add_demo()
    return Packet.objects.get(game__slug="demo-sw-armada")


def test_every_band_edge_and_special_case(client, packet):
    expected = dict(SPECIAL_CASES)
    for (win, loss), edges in EDGES.items():
        for margin in edges:
            expected[f"a={margin + 7}&b=7"] = [(win, margin), (loss, 0)]
            expected[f"a=7&b={margin + 7}"] = [(loss, 0), (win, margin)]

    def awards(query):
        reply = client.get(f"/api/v1/packets/{packet.code}/score/?{query}").json()
        return [award and (award["points"], award["margin"]) for award in (reply["a"], reply["b"])]

    assert {query: awards(query) for query in expected} == expected
    assert "Fighter Group (demo)" in client.get(packet.get_absolute_url()).text


def test_its_sheet_offers_the_scoring_that_the_packet_states(packet):
    stated = plan_of(packet)
    plan = revised(stated, scoring=None)

    [offer] = offers_for(plan, group_choices(packet.game, packet.group, ruleset_of(plan)))

    assert offer.is_taken_by(stated.scoring)
    assert {term.name: term.value for term, _ in Proposal(offer, {}).suggestions} == {
        "margin_cap": 120,
        "wipeout_value": 120,
        "bye_margin": 40,
        "concession_margin": 40,
        "tie": "second",
    }
