"""Changes that settle all of a rule's text, and so land in the same way in every edition."""

from functools import lru_cache

from rules.text.changes import Action, Instruction
from rules.text.placement import Placement, fingerprint_of, whole_rule_edit
from rules.text.structure.blocks import normalise
from rules.text.structure.quotes import is_fragment


def is_whole_rule(instruction: Instruction) -> bool:
    """Whether a change settles all of a rule's text, and so needs none to be on file."""
    if instruction.adds_rule or instruction.deletes_rule:
        return True
    replaces_all = instruction.action is Action.REPLACE and not instruction.address
    return replaces_all and not is_fragment(instruction.text.strip())


@lru_cache(maxsize=256)
def whole_rule_placement(instruction: Instruction) -> Placement:
    edits = (whole_rule_edit("" if instruction.deletes_rule else normalise(instruction.text)),)
    return Placement(fingerprint_of(edits), edits)
