"""Suggestions and new entries for tests, made by the real actions."""

from rules.actions.binding.aiming import Aimed
from rules.actions.entries.entry_editing import Writing
from rules.actions.suggestions.sending import Proposal, suggest
from rules.importing.drafts import DraftChange, DraftEntry
from rules.text.changes import Action, Citation, Instruction, Position, Unit
from rules.text.entries import Kind


def new_rule(title, text):
    rule = Instruction(Action.INSERT, text=text, position=Position.END, adds=Unit.RULE)
    return Writing(
        DraftEntry(title, Kind.ADDITION, ()), (Aimed(DraftChange(Citation(title), rule)),)
    )


def suggest_rule(actor, sheet, title, text, base=None):
    return suggest(actor, sheet, Proposal(new_rule(title, text), base))
