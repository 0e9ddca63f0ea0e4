"""Before 3.11.5, as on Debian 12, Python loses its place when a round of `(?:ab)*+` fails halfway.

`(?>ab)*+` means the same, and is right in every version.
"""

import importlib
import pkgutil
import re
from re import _parser

import rules
from rules.importing.code import ProsePattern


def faulty_repeats(node):
    match node:
        case (_parser.POSSESSIVE_REPEAT, (_least, _most, body)):
            is_atomic = len(body) == 1 and body[0][0] is _parser.ATOMIC_GROUP
            is_one_character = body.getwidth() == (1, 1)
            return (not is_atomic and not is_one_character) + faulty_repeats(body)
        case tuple() | list() | _parser.SubPattern():
            return sum(map(faulty_repeats, node))
    return 0


def is_faulty(pattern):
    return faulty_repeats(_parser.parse(pattern.pattern, pattern.flags)) > 0


def test_every_possessive_repeat_of_a_group_is_of_an_atomic_one():
    assert is_faulty(re.compile("x|y(?:-a++)*+"))
    names = [each.name for each in pkgutil.walk_packages(rules.__path__, "rules.")]
    patterns = {
        f"{module}.{name}": value._alone if isinstance(value, ProsePattern) else value
        for module in names
        if not module.startswith("rules.tests")
        for name, value in vars(importlib.import_module(module)).items()
        if isinstance(value, re.Pattern | ProsePattern)
    }
    assert len(patterns) > 100
    assert [name for name, pattern in patterns.items() if is_faulty(pattern)] == []
