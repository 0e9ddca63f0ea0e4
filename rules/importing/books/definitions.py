"""Reference links and footnotes, whose definitions may be far from the rule that uses them."""

import re

from rules.errors import InputError
from rules.importing.code import ProsePattern
from rules.importing.decoding import MAX_TEXT_BYTES
from rules.importing.inline import LINK_TEXT, SUPERSCRIPT

_LINK_DEFINITION = ProsePattern(
    r"^ {0,3}\[(?P<label>[^\^\[\]\n][^\[\]\n]*+)\]:[ \t]*+(?P<target><[^<>\n]*+>|\S++)"
    r"""(?:[ \t]++["'(].*["')])?[ \t]*+$""",
    re.MULTILINE,
)
_ADDRESS = re.compile(r"[/#]|\w[.:]\w")
_REFERENCE = ProsePattern(rf"(?<!\\)\[(?P<text>{LINK_TEXT})\](?:\[(?P<label>[^\[\]\n]*+)\]|(?!\())")
_FOOTNOTE_DEFINITION = ProsePattern(
    r"^ {0,3}\[\^(?P<label>[^\[\]\s]++)\]:(?P<text>.*+(?>\n++(?: {2}|\t).*+|\n[^\W\d].*+)*+)",
    re.MULTILINE,
)
_FOOTNOTE = ProsePattern(r"\[\^(?P<label>[^\[\]\s]++)\]")
_FOOTNOTE_USE = re.compile(r"(?<=.)\[\^([^\[\]\s]++)\]")


def inline_references(markdown: str, name: str) -> str:
    """Rewrite `[text][label]` as `[text](target)`, for links and pictures alike."""
    if "]:" not in markdown:
        return markdown
    targets: dict[str, str] = {}
    room = MAX_TEXT_BYTES

    def define(match: re.Match[str]) -> str:
        if not _ADDRESS.search(match["target"]):
            return match[0]
        targets.setdefault(_label(match["label"]), match["target"].strip("<>").replace(" ", "%20"))
        return ""

    def expand(match: re.Match[str]) -> str:
        nonlocal room
        target = targets.get(_label(match["label"] or match["text"]))
        if target is None:
            return match[0]
        room -= len(target)
        if room < 0:
            raise InputError(
                f"“{name}” repeats very long link addresses too often. "
                "Save embedded pictures as files beside it."
            )
        return f"[{match['text']}]({target})"

    markdown = _LINK_DEFINITION.sub(define, markdown)
    return _REFERENCE.sub(expand, markdown) if targets else markdown


def _label(text: str) -> str:
    return " ".join(text.casefold().split())


def take_footnotes(markdown: str) -> tuple[str, dict[str, str]]:
    """Lift out the footnotes that are used. One that nothing refers to stays where it is."""
    notes: dict[str, str] = {}
    used = set(_FOOTNOTE_USE.findall(markdown))

    def take(match: re.Match[str]) -> str:
        if match["label"] not in used or match["label"] in notes:
            return f"\n{match['label']}: {match['text'].strip()}"
        notes[match["label"]] = "\n".join(map(str.strip, match["text"].split("\n")))
        return ""

    return (_FOOTNOTE_DEFINITION.sub(take, markdown) if "[^" in markdown else markdown), notes


class Footnotes:
    """Sets each of a file's footnotes in a box, under the first rule that refers to it."""

    def __init__(self, notes: dict[str, str]) -> None:
        self._notes = notes
        self._numbers: dict[str, str] = {}

    def attach(self, markdown: str) -> str:
        due: list[str] = []
        texts = [self._number(markdown, due) if self._notes else markdown]
        for label in due:  # A note that refers to another adds to the list.
            note = self._number(self._notes[label], due).replace("\n", "\n> ")
            texts.append(f"> {self._numbers[label]} {note}")
        return "\n\n".join(texts)

    def _number(self, markdown: str, due: list[str]) -> str:
        def replace(match: re.Match[str]) -> str:
            label = match["label"]
            if label in self._notes and label not in self._numbers:
                self._numbers[label] = str(len(self._numbers) + 1).translate(SUPERSCRIPT)
                due.append(label)
            return self._numbers.get(label, match[0])

        return _FOOTNOTE.sub(replace, markdown)
