"""Which of the names in a citation is the rule, and which are parts of it."""

import re
from dataclasses import replace

from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.citations.vocabulary import PARTS
from rules.text.changes import Step, Unit

_LAST_LABEL = re.compile(rf"(?:(?P<rule>.+), )?(?P<name>{PARTS})(?: section)?", re.IGNORECASE)
_LABEL_FIRST = re.compile(rf"(?P<name>{PARTS}) (?:of|for) (?:the )?(?P<rule>.+)", re.IGNORECASE)
_OWNED_LABEL = re.compile(rf"(?P<rule>.+)['’]s? (?P<name>{PARTS})", re.IGNORECASE)
_LAST_ROW = re.compile(r"(?P<rule>.+), (?P<name>[a-z][^,]*)")

COLUMN = "The columns of the page are lost here, so this counts from the rule's start. Check it."
PART_AS_RULE = "“%s” is read as the rule's name. Check that it isn't a part of the rule before it."


def is_part_name(name: str) -> bool:
    return bool(re.fullmatch(PARTS, name, re.IGNORECASE))


def with_levels_settled(target: Target, *, marked: bool) -> Target:
    target = _demote_label(_promote_name(target))
    return target if marked else _demote_row(_without_echo(_without_page_column(target)))


def _without_page_column(target: Target) -> Target:
    """With no table in sight, "column 2" is of the page, and quoted words find their own place."""
    units = [step.unit for step in target.steps]
    steps = [step for step in target.steps if not (step.unit is Unit.CELL and step.index)]
    if steps == target.steps or Unit.TABLE in units or Unit.ROW in units:
        return target
    return replace(target, steps=steps, doubt=target.doubt or ("" if target.words else COLUMN))


def _without_echo(target: Target) -> Target:
    """Under the heading Blaze, "the Blaze trait" is the whole rule."""
    title = "".join(target.names[-1:]).casefold()
    steps = [
        step
        for step in target.steps
        if step.unit is not Unit.SUBENTRY or (step.name or "").casefold() != title
    ]
    return replace(target, steps=steps) if title else target


def with_owner_parted(target: Target, written: str) -> Target:
    """In an instruction, "the Prerequisites of Riposte" is a part and its rule.

    A citation is left alone: "Effects of Terrain" may well be a title.
    """
    *path, last = target.names or [""]
    owned = _LABEL_FIRST.fullmatch(last) or _OWNED_LABEL.fullmatch(last)
    is_object = re.search(rf"\bthe {re.escape(last)} (?:to|should|with)\b", written, re.I)
    if not (owned and is_object) or target.steps:
        return target
    steps = [Step(Unit.SUBENTRY, name=owned["name"])]
    return replace(target, names=[*path, owned["rule"]], steps=steps)


def _demote_row(target: Target) -> Target:
    """In "Weapons, boat hook", what has the value to change is a row."""
    *path, last = target.names or [""]
    row = _LAST_ROW.fullmatch(last)
    if not row or [step.unit for step in target.steps] != [Unit.CELL]:
        return target
    steps = [Step(Unit.ROW, name=row["name"]), *target.steps]
    return replace(target, names=[*path, row["rule"]], steps=steps)


def _demote_label(target: Target) -> Target:
    """In "Ice, Effect", the last name is a part of the rule and no rule of its own."""
    *path, last = target.names or [""]
    label = _LAST_LABEL.fullmatch(last)
    path += [label["rule"]] if label and label["rule"] else []
    if not (label and path):
        return target
    # "Add the following option" names the part a second time.
    name = label["name"]
    steps = [step for step in target.steps if not _is_called(step, name)]
    if any(step.unit is Unit.SUBENTRY for step in steps):
        return replace(target, doubt=target.doubt or PART_AS_RULE % name)
    return replace(target, names=path, steps=[Step(Unit.SUBENTRY, name=name), *steps])


def _is_called(step: Step, name: str) -> bool:
    return step.unit is Unit.SUBENTRY and name.casefold().endswith((step.name or name).casefold())


def _promote_name(target: Target) -> Target:
    """With no rule named, "the Winds table" is the table of the rule Winds."""
    address = target.address
    if target.names or target.number or not address or not address[0].name:
        return target
    outer = address[0]
    if outer.unit not in (Unit.TABLE, Unit.SUBENTRY):
        return target
    kept = [Step(Unit.TABLE)] if outer.unit is Unit.TABLE else []
    steps = kept + [step for step in target.steps if step != outer]
    return replace(target, names=[outer.name or ""], steps=steps)
