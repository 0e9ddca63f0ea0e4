"""Reading a sheet's verdicts from its bindings."""

from rules.access import Viewer
from rules.models import Edition, Sheet
from rules.queries.choices import Choices
from rules.queries.verdicts.values import ChangeVerdict, EntryVerdict
from rules.text.carrying.verdicts import Verdict
from rules.text.rulesets import Ruleset


def verdicts(viewer: Viewer, sheet: Sheet, edition: Edition | None = None) -> list[EntryVerdict]:
    """A verdict for each entry in use that this viewer may read, in the sheet's order.

    Other books, or with no `edition` all of them, are read as the viewer reads them by default:
    that is how to ask about official errata, and about a game with no text on file.
    """
    editions = ((edition.book.code, edition.name),) if edition else ()
    choices = Choices(viewer, sheet.game, Ruleset(editions=editions, sheets=(sheet.slug,)))
    return [
        EntryVerdict(
            entry.info,
            tuple(
                ChangeVerdict(
                    each.change.key,
                    Verdict.NEEDS_REVIEW if each.change.unmatched else Verdict.APPLIES,
                    each.citation,
                    each.change.instruction,
                    each.change.unmatched,
                )
                for each in entry.changes
            ),
        )
        for entry in choices.entries.values()
        if entry.info.sheet.id == sheet.pk and not entry.switch.is_retired
    ]
