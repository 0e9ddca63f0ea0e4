"""Links into comparisons, and out of them into one edition."""

from dataclasses import replace

from rules.models import Edition
from rules.queries.choices import Choices
from rules.views.links import Links


def links_in(choices: Choices, edition: Edition | None) -> Links:
    """The reader's ruleset with this edition in it, which a canonical link omits if it can."""
    editions = dict(choices.ruleset.editions)
    if edition:
        editions[edition.book.code] = edition.name
        if any(shelved.default.edition_id == edition.pk for shelved in choices.catalogue.books):
            del editions[edition.book.code]
    ruleset = replace(choices.ruleset, editions=tuple(editions.items()))
    return Links(choices.game.get_absolute_url(), ruleset.query)


def edition_changes_url(links: Links, code: str, *, at: str = "", **editions: str) -> str:
    """`editions` are the names of `old` and `new`. It opens where the rule `at` is told of."""
    return links.to(f"books/{code}/changes/", **editions, at=at) + ("#here" if at else "")
