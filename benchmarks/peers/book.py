"""The rules in force, which all three sites hold. Run as a module, it prints them from our own."""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass

import django

from benchmarks.changes import GAME, HOUSE_SHEET


@dataclass(frozen=True)
class Rule:
    """`parent` is a slug, or empty. `entries` are the slugs of those that change it."""

    slug: str
    title: str
    number: str
    parent: str
    text: str
    entries: list[str]


def rules_of(game: str, sheets: tuple[str, ...] = ()) -> Iterator[Rule]:
    # These need Django to be set up.
    from rules.access import PUBLIC
    from rules.models import Game
    from rules.queries.in_force import rules_in_force
    from rules.text.rulesets import Ruleset

    reading = rules_in_force(PUBLIC, Game.objects.get(slug=game), Ruleset(sheets))
    standing = (node.key for node in reading.contents.walk() if not reading.is_removed(node))
    for rule in reading.rules(standing):
        node, entries = rule.node, [entry.slug for entry in rule.entries]
        parent = reading.contents[node.parent].slug if node.parent else ""
        yield Rule(node.slug, node.name, node.number, parent, rule.resolution.text or "", entries)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "errata_site.settings"
    django.setup()
    json.dump([asdict(rule) for rule in rules_of(GAME, (HOUSE_SHEET,))], sys.stdout)
