import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.models import Game
from rules.tests.builders import add_sheet
from rules.tests.kites import publish
from rules.tests.views.pages import game_pages, packet_pages

pytestmark = pytest.mark.both_databases

MOST_COLD = 25
MOST_WARM = 4


def counts(client, url):
    """Queries made straight after a write, and then with warm caches."""
    Game.objects.get().raise_counter()
    made = []
    for _visit in range(2):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        made.append(len(queries))
    return made


def test_queries_are_few_and_do_not_grow_with_sheets_or_entries(client, either_kites):
    def measure(sheets):
        urls = game_pages(f"sheets={','.join(sheets)}") + packet_pages(publish(sheets=sheets))
        return [(url, *counts(client, url)) for url in urls]

    few = measure(["club"])
    extra = [f"extra-{number}" for number in range(4)]
    for slug in extra:
        entries = (
            f"### Entry: {slug} {n}\n\nCollisions (p.9RB): Add a paragraph at the end:\n\n"
            f"A kite dips {n}.\n\nTrick {n}: New rule:\n\nA kite loops."
            for n in range(5)
        )
        add_sheet("\n\n".join(entries), slug=slug, group=slug)
    for (url, cold, warm), (_, *before) in zip(measure(["club", *extra]), few, strict=True):
        assert cold <= min(before[0], MOST_COLD), url
        assert warm <= min(before[1], MOST_WARM), url
