"""A small book in three editions, and ways to read it."""

from rules.access import OPERATOR
from rules.models import Edition
from rules.queries.lineage import rule_changes
from rules.tests.builders import add_book

RULES = {
    "Launching": "Run three paces into the wind, and let out the line behind you.",
    "Gusts": "A gust lifts every kite two spans, and pushes it one hex downwind.",
    "Tangles": "Crossed lines are tangled. Both owners roll a die, and the lower loses height.",
    "Landing": "A kite on the ground scores nothing until somebody picks it up again.",
    "Night": "After sunset only lanterns may fly, and judges carry torches.",
    "Descent": "Reel in slowly; whoever touches grass forfeits this round's points.",
    "Ribbons": "Tie a coloured ribbon to the tail for each duel that was won.",
}
FIRST = ["Launching", "Gusts", "Tangles", "Landing", "Night"]
SECOND = ["Launching", "Gusts", "Tangles", "Ribbons", "Descent"]
GAME = "/games/kites/"
SECOND_URL = f"{GAME}books/RB/editions/2/"


def book(titles, **texts):
    return "\n\n".join(f"## {title}\n\n{(RULES | texts)[title]}" for title in titles)


def add_edition(label, markdown, **options):
    options = {"group": "press"} | options
    return add_book(markdown, "kites", edition=label, title="Rulebook", **options).edition


def fresh(edition):
    return Edition.objects.get(pk=edition.pk)


def slugs(edition):
    return dict(edition.printed_rules.values_list("title", "rule__slug"))


def changed(old, new, viewer=OPERATOR):
    return {
        (pair.old and pair.old.title, pair.new and pair.new.title, pair.change)
        for pair in rule_changes(viewer, old, new)
        if pair.change != "same"
    }
