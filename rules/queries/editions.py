"""An edition's outline and text. Callers pass only editions from the viewer's catalogue."""

from collections.abc import Collection, Iterator

from django.db.models import Case, TextField, Value, When
from django.db.models.functions import Left, Length

from rules.models import Edition, Game, PrintedRule
from rules.models.prepared import Prepared, Slot
from rules.queries.excerpts import excerpt
from rules.queries.values import BookInfo
from rules.text.cache import MEGABYTE, BoundedCache
from rules.text.contents import Index, Node
from rules.text.rulesets import Ruleset

_CACHE = BoundedCache[Index](14 * MEGABYTE, lambda index: 600 * len(index.nodes))
_LEAD_LENGTH = 60
_MOST_NAMED_IN_A_QUERY = 900
_IN_EDITIONS = PrintedRule.objects.filter(edition__in=Slot("editions")).values_list("rule", "text")
_ALL_TEXTS = Prepared(_IN_EDITIONS)
_NAMED_TEXTS = Prepared(_IN_EDITIONS.filter(rule__in=Slot("keys")))


def ruleset_in_edition(edition: Edition | None) -> Ruleset:
    return Ruleset(editions=((edition.book.code, edition.name),) if edition else ())


def edition_index(game: Game, book: BookInfo) -> Index:
    key = (game.pk, game.content_counter, book.edition_id)
    return _CACHE.get(key, lambda: Index(_nodes(book)))


def _nodes(book: BookInfo) -> Iterator[Node]:
    rows = (
        PrintedRule.objects.filter(edition=book.edition_id)
        .order_by("position")
        .annotate(
            size=Length("text"),
            opening=Case(
                When(title="", then=Left("text", 2 * _LEAD_LENGTH)),
                default=Value(""),
                output_field=TextField(),
            ),
        )
        .values_list("rule", "rule__slug", "title", "number", "pages", "parent", "size", "opening")
    )
    for key, slug, title, number, pages, parent, size, opening in rows:
        lead = opening and excerpt(opening, _LEAD_LENGTH)
        yield Node(key, slug, title, number, book.code, tuple(pages), parent, size=size, lead=lead)


def printed_texts(editions: Collection[int], keys: Collection[int]) -> dict[int, str]:
    """The text of each of these rules that one of the editions prints, and perhaps of others."""
    if not editions or not keys:
        return {}
    query = _NAMED_TEXTS if len(keys) <= _MOST_NAMED_IN_A_QUERY else _ALL_TEXTS
    return dict(query.rows(editions=editions, keys=keys))
