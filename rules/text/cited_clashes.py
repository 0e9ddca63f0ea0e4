"""Whether two changes clash, as far as their addresses alone can show."""

from rules.text.changes import Action, Instruction, Step, Unit
from rules.text.structure.quotes import name_key
from rules.text.whole_rules import is_whole_rule


def cited_clash(ours: Instruction, theirs: Instruction) -> bool:
    """With no text to look at: two rewrites, where one's place equals or contains the other's."""
    if not {ours.action, theirs.action} <= {Action.REPLACE, Action.DELETE}:
        return False
    if any(not each.address and not is_whole_rule(each) for each in (ours, theirs)):
        return is_whole_rule(ours) or is_whole_rule(theirs)
    same_words = name_key(ours.old or "") == name_key(theirs.old or "")
    return all(
        _steps_meet(one, other) and (one.unit is not Unit.WORDS or same_words)
        for one, other in zip(ours.address, theirs.address, strict=False)
    )


def _steps_meet(one: Step, other: Step) -> bool:
    if one.unit is not other.unit or name_key(one.name or "") != name_key(other.name or ""):
        return False
    if one.index is None or other.index is None:
        return True
    if (one.index > 0) != (other.index > 0):
        return _is_open_ended(one) or _is_open_ended(other)
    return one.index <= _run_end(other) and other.index <= _run_end(one)


def _is_open_ended(step: Step) -> bool:
    return (step.index or 0) > 0 > (step.last or 0)


def _run_end(step: Step) -> float:
    return float("inf") if _is_open_ended(step) else step.last or step.index or 0
