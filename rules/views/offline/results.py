"""What a browser needs to search by itself: the data, and the HTML of every kind of result."""

import re
from itertools import product
from typing import Any

from rules.queries.rulings import searched_contents
from rules.queries.search.export import search_data
from rules.queries.search.searching import Hit, Results
from rules.views import pages
from rules.views.offline.press import Press, html_of

_HIT = re.compile(r"<li>.*?</li>", re.DOTALL)
_HITS = re.compile(r"<li>.*</li>", re.DOTALL)
# A plural needs a real number. This one gives way to a slot afterwards.
_MANY = 987_654_321


def search_kit(press: Press) -> dict[str, Any]:
    """`found` is keyed by three digits: several hits, a respelled query, and a next page."""
    snippet = ((press.slot("snippet"), False),)
    hits = tuple(Hit(node, snippet) for node in searched_contents(press.reading).walk())
    items = _HIT.findall(_results(press, Results(hits, len(hits))))
    return {
        "token": press.token,
        "data": search_data(press.reading),
        "hits": {hit.node.key: item for hit, item in zip(hits, items, strict=True)},
        "found": {
            "".join(map(str, shape)): _found(press, hits[:1], *shape)
            for shape in product((0, 1), repeat=3)
        },
        "nothing": _results(press, Results()),
        "pageSize": pages.HITS_ON_A_PAGE,
        "longestQuery": pages.LONGEST_QUERY,
    }


def _found(press: Press, hits: tuple[Hit, ...], is_many: int, is_corrected: int, more: int) -> str:
    corrected = press.slot("corrected") if is_corrected else None
    more_url = f"{press.desk().links.search}?{press.slot('more')}" if more else ""
    html = _results(press, Results(hits, _MANY if is_many else 1, corrected), more_url)
    return _HITS.sub(press.slot("hits"), html).replace(str(_MANY), press.slot("count"))


def _results(press: Press, results: Results, more_url: str = "") -> str:
    desk = press.desk()
    context = pages.results_context(desk, press.slot("query"), results) | {"more_url": more_url}
    return html_of(desk.render("rules/_results.html", context))
