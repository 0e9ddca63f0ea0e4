"""Runs of styled text, written as one line of Markdown."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rules.importing.formats.web.looks import Look
from rules.importing.inline import SUPERSCRIPT, link_target, wrap

_MARKS = {"struck": "~~", "bold": "**", "italic": "*"}
_NESTING = ("link", *_MARKS)
_MARKUP = re.compile(
    r"[`*]|\\(?![\w ])|(?<![^\W_])_|_(?![^\W_])|~(?=~)|\](?=\()|\[(?=[^\[\]]{0,500}+\]\()"
)
# Markdown's readers take these for the start of a tag, an entity or an attribute list.
_HTML = re.compile(r"<(?=[A-Za-z/!])|&(?=#?\w{1,32};)|\{(?=[#.:])")
_SPACES = re.compile(r" {2,}")


class Run(NamedTuple):
    text: str
    look: Look


def write_runs(runs: Sequence[Run], without: str = "") -> str:
    """`without` names a look that the place gives anyway, as a heading gives bold."""
    return _SPACES.sub(" ", _nest(runs, [name for name in _NESTING if name != without])).strip()


def words_of(runs: Sequence[Run]) -> str:
    return " ".join("".join(run.text for run in runs if not run.look.verbatim).split())


def without_opening(runs: Sequence[Run], label: str) -> list[Run]:
    """The runs after a first word, which may be spread over several."""
    left = len(label)
    for index, run in enumerate(runs):
        if run.look.verbatim:
            continue
        text = run.text.lstrip()
        if len(text) >= left:
            pictures = [before for before in runs[:index] if before.look.verbatim]
            return [*pictures, Run(text[left:], run.look), *runs[index + 1 :]]
        left -= len(text)
    return []


def _nest(runs: Sequence[Run], looks: Sequence[str]) -> str:
    if not looks:
        groups = groupby(runs, lambda run: run.look.verbatim)
        texts = ((verbatim, "".join(map(_text, group))) for verbatim, group in groups)
        return "".join(text if verbatim else _escape(text) for verbatim, text in texts)
    name, pieces = looks[0], []
    for value, group in groupby(runs, lambda run: getattr(run.look, name)):
        text = _nest(list(group), looks[1:])
        if value and name == "link":
            text = wrap(text, "[", f"]({link_target(value)})")
        elif value and any(map(str.isalnum, text)):
            text = wrap(text, _MARKS[name], _MARKS[name])
        elif value and name == "struck":
            text = wrap(text, "~~", "~~")
        pieces.append(text)
    return "".join(pieces)


def _text(run: Run) -> str:
    # Otherwise 10² would read as 102.
    return run.text.translate(SUPERSCRIPT) if run.look.raised and run.text.isdecimal() else run.text


def _escape(text: str) -> str:
    return _HTML.sub(_entity, _MARKUP.sub(r"\\\g<0>", text))


def _entity(match: re.Match[str]) -> str:
    return {"<": "&lt;", "&": "&amp;", "{": "&#123;"}[match[0]]
