"""What an edition, and later official errata, mean for each entry of a sheet.

The decisions that settle a verdict are in `actions.carrying.deciding`.
"""

from rules.queries.verdicts.judging import verdicts
from rules.queries.verdicts.values import ChangeVerdict, EntryVerdict, Printing
from rules.text.carrying.verdicts import Decision, Verdict

__all__ = ["ChangeVerdict", "Decision", "EntryVerdict", "Printing", "Verdict", "verdicts"]
