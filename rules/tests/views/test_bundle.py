"""The bundle takes short cuts, and must still hold just what the site serves."""

import pytest

from rules.access import OPERATOR
from rules.actions.packets.rulings import Decision, add_ruling, withdraw_ruling
from rules.tests.builders import add_book
from rules.tests.kites import publish
from rules.tests.offline_packets import add_event, publish_event
from rules.views.offline.stencils import Stencils
from rules.views.pages import VIEWS

pytestmark = pytest.mark.django_db

NUMBERED = """\
## 1 Winds & <weather> (p. 2)

1.1 The wind blows from the north.

1.2 See rule 1.1.

## Змеи (p. 3)

### Хвост

A tail steadies a kite.
"""


def tidy(html):
    return " ".join(html.split())


def assert_is_as_served(client, packet):
    home = packet.get_absolute_url()
    bundle = client.get(f"{home}bundle.json").json()
    token = bundle["token"]
    assert bundle["rules"]
    for slug, rule in bundle["rules"].items():
        for view in rule["html"].keys() & VIEWS.keys():
            saved = "\n".join(bundle["lines"][number] for number in rule["html"][view])
            saved = saved.replace(f"{token}-tabs-", bundle["tabs"][view].strip())
            saved = saved.replace(f"{token}-slug-", rule["url"].split("/")[-2])
            url = f"{home}rules/{slug}/?view={view}"
            served = client.get(url, headers={"HX-Request": "true"}).text
            assert tidy(saved.replace(f"/{token}-root-/", home)) == tidy(served)


@pytest.fixture
def rendered(monkeypatch):
    """The slugs of the rules whose pages a bundle has had to render."""
    slugs, page = set(), Stencils.page

    def noting(self, desk, node):
        slugs.add(node.slug)
        return page(self, desk, node)

    monkeypatch.setattr(Stencils, "page", noting)
    return slugs


@pytest.mark.parametrize("with_book", [True, False])
def test_every_view_of_every_rule_is_what_the_site_serves(client, with_book):
    assert_is_as_served(client, add_event(with_book=with_book).packet)


def test_so_are_numbered_rules_and_names_that_need_escaping(client):
    code = add_event().packet.code
    add_book(NUMBERED, "demo", code="WX")
    assert_is_as_served(client, publish(code).packet)


def test_after_a_ruling_only_the_pages_that_show_it_are_rendered_again(client, rendered):
    packet = add_event().packet
    client.head(f"{packet.get_absolute_url()}bundle.json")
    rendered.clear()
    add_ruling(OPERATOR, packet, Decision("a", "Knots count.", "tangles"))
    add_ruling(OPERATOR, packet, Decision("b", "Lunch is at one."))
    assert_is_as_served(client, packet)
    withdraw_ruling(OPERATOR, packet, 1)
    assert_is_as_served(client, packet)
    assert rendered == {"tangles", "collisions", "duels"}


def test_a_version_with_other_details_takes_nothing_from_the_last(client):
    packet = add_event().packet
    client.head(f"{packet.get_absolute_url()}bundle.json")
    publish_event(packet.code, title="Autumn Fly")
    assert_is_as_served(client, packet)
