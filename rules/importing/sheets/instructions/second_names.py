"""A name in an instruction whose rule is already cited.

It is that rule's name again, the row of a value, a heading under the rule, or else a misreading.
"""

import re
from dataclasses import replace

from rules.importing.sheets.citations.phrases import without_kind
from rules.importing.sheets.citations.targets import Target
from rules.text.changes import Step, Unit

STRAY_NAME = "“%s” is read as a rule under the one cited. Check that it is one."

_IN_PATH = r"(?:^|[-,:–—>])[\s*_“\"‘]{0,6}%s[*_”\"’]*\s?(?:[,:.(\[–—>]|-\s)"
_BROUGHT_IN = r"\b(?:in|under|of|from|to|section)\s+(?:the\s+)?[*_“\"‘]*%s"


def with_names_settled(target: Target, scope: Target, written: str) -> Target:
    """`scope` is the citation, if it was read apart, and `written` the instruction's own words."""
    cited = [*scope.names, *scope.above] or [
        name for name in target.names[:1] if _stands(_IN_PATH, name, written)
    ]
    if not cited:
        return target
    known = {name.casefold() for name in cited}
    names = [n for n in target.names if n in cited or without_kind(n).casefold() not in known]
    further = [n for n in names if n.casefold() not in known and not _stands(_IN_PATH, n, written)]
    steps = target.steps
    if further and [step.unit for step in steps] == [Unit.CELL]:
        row = further.pop()
        names.remove(row)
        steps = [Step(Unit.ROW, name=row), *steps]
    strays = [name for name in further if not _stands(_BROUGHT_IN, name, written)]
    doubt = STRAY_NAME % strays[0] if strays else ""
    return replace(target, names=names, steps=steps, doubt=target.doubt or doubt)


def _stands(pattern: str, name: str, written: str) -> bool:
    return bool(re.search(pattern % re.escape(name), written, re.IGNORECASE))
