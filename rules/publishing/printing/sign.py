"""The table sign's list of changes. The layout shows as many of them as one page holds."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.publishing.printing.passages import RuleWriter
from rules.publishing.printing.text import Data
from rules.queries.values import RuleInForce
from rules.queries.vocabulary import place

_MOST_ROWS = 24


def sign_contents(writer: RuleWriter) -> Data:
    """A visitor may know the errata, but can't know the event's own rules, so those come first."""
    changed = [rule for rule in writer.reading.changed_rules() if rule.entries]
    changed.sort(key=lambda rule: all(entry.is_official for entry in rule.entries))
    rows = [_row(writer, rule) for rule in changed[:_MOST_ROWS]]
    rulings = len(writer.reading.rulings)
    ruled = ngettext("It also has %d ruling.", "It also has %d rulings.", rulings) % rulings
    return {
        "rows": rows,
        # One closing line for each number of rows that may turn out to fit.
        "closings": [
            " ".join(filter(None, [_closing(len(changed), shown), ruled if rulings else ""]))
            for shown in range(len(rows) + 1)
        ],
        "words": {"changes": _("What is different here"), "see": _("See the packet")},
    }


def _row(writer: RuleWriter, rule: RuleInForce) -> Data:
    passages: list[Data] = [passage | {"why": []} for passage in writer.summary(rule)]
    if not all(entry.is_official for entry in rule.entries):
        # Errata under a house rule are named, and the room goes to the house rule's wording.
        passages = [p | {"children": []} if p["layer"] == "official" else p for p in passages]
    return {
        "name": rule.node.name,
        "place": place(rule.node),
        "marks": [writer.mark(entry, rule.node) for entry in rule.entries],
        "passages": passages,
    }


def _closing(changed: int, shown: int) -> str:
    if not changed:
        return _("Nothing in this packet changes the printed rules.")
    if more := changed - shown:
        return (
            ngettext(
                "The packet has the full wording, and %d more changed rule.",
                "The packet has the full wording, and %d more changed rules.",
                more,
            )
            % more
        )
    return _("The packet has the full wording.")
