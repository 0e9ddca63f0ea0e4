"""An item and its wording, settled into changes. What can't be settled is kept as a note."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.importing.drafts import DraftChange
from rules.importing.sheets.citations.names import is_title_case
from rules.importing.sheets.citations.scanner import closing_quote, opens_quote, without_stop
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.importing.sheets.instructions.levels import with_levels_settled
from rules.importing.sheets.instructions.misgivings import misgiving, sounds_like_editing
from rules.importing.sheets.instructions.struck import struck_changes, without_struck
from rules.importing.sheets.splitting.parts import Item
from rules.text.changes import Action, Address, Instruction, Position, Step, Unit
from rules.text.structure.blocks import BlockKind, kind_of

_TEXT_NOUN = r"(?:sentence|paragraph|bullet|wording|word|heading|text|icon|diagram|column|step)s?\b"
_ABOUT_THE_BOOK = re.compile(
    r"^(?:perhaps|maybe|consider|mention|clarify|rename|reword|reorder|if you own)\b"
    r"|\b(?:add|chang|delet|remov|replac|mov|exchang|swap|cut|insert|strik)\w* [^.]{0,40}?\b"
    rf"{_TEXT_NOUN}"
    r"|\bshould\b|\b(?:typo|misprint|likewise|bold|italics?|is (?:wrong|missing|incorrect))\b"
    r"|^(?:replace|change|delete|rewrite|insert|swap|exchange|adjust|update|correct)\b|~~|\?$"
    r"|^add (?:the following|this|(?:to|at) the (?:end|start|beginning))\b|^incorrect:"
    r"|^(?:add|append|remove|cut|strike|amend|revise)\b[^.]{0,80}:|\bmissing (?:sentence|word)"
    r"|^(?:fixed|clarified|changed|added|removed|moved|corrected|updated|reworded)\b|->|→"
    r"|^(?:add|remove|cut|strike)\b[^.]{0,30}[“\"‘]|\b(?:has|have) been \w+ed\b"
    r"|\b(?:incorrectly|mistakenly|erroneously|omitted|misspel[lt]\w*|in error)\b",
    re.IGNORECASE,
)
_COMPONENT = re.compile(
    r"(?:(?:game|player|main|the) )?(?:map|board|mat|counter|token|tile|box|cover|aid)s?"
    r"(?: ?sheets?)?|(?:inside )?(?:front|back) cover|index",
    re.IGNORECASE,
)
_CORRECTS = re.compile(
    r"\b[Ss]hould (?:not |also |now )?(?:be|show|have|list|include|read|say)\b"
    r"|\b(?:art(?:work)?|illustration|errat(?:a|um)"
    r"|misprint\w*|typo|is (?:missing|wrong|incorrect)|incorrectly|ha(?:s|ve) been \w+ed)\b"
    r"|^(?:Change|Replace|Delete|Amend|Reword|Rewrite|Insert|Add the following)\b"
)
_OVERRIDES = re.compile(
    r"\b(?:as (?:usual|normal|printed|in the \w+),? except|now|no longer)\b", re.I
)
_ELLIPSIS = re.compile(r"\[(?:…|\. ?\. ?\.)\]|…|\. ?\. ?\.")
_OPEN_END = re.compile(rf"\A(?:{_ELLIPSIS.pattern}) ?| ?(?:{_ELLIPSIS.pattern})\Z")
# An ellipsis that ends a line leads in to a list.
_GAP = re.compile(r"(?<![\n-] )(?<!\n)…(?!\n)")
_BULLET = re.compile(r"\A[■▪●◦‣►] ?")
_SENTENCE = re.compile(r"[^a-z].*[.!?][)”\"’*]*", re.DOTALL)
_INSIDE = {
    Unit.PARAGRAPH: Unit.SENTENCE,
    Unit.BULLET: Unit.SENTENCE,
    Unit.SENTENCE: Unit.WORDS,
    Unit.TABLE: Unit.ROW,
    Unit.CELL: Unit.WORDS,
}

UNREADABLE = "This couldn't be read as an edit, so it is kept as a note. Reword it to apply it."
NO_WORDING = "Nothing follows this, so it changes nothing. Give its instruction and wording."
FRAGMENT = "The new wording has a gap in it, so it is kept as a note. Quote the words to change."
SEVERAL = "One wording is given for several places, so it is kept as a note. Give each its own."
CORRECTION = "This is read as a new rule, but it may correct a printed one. Check which it is."
RESTATED = "This has no verb, so it is read as the whole rule. Check that it isn't just a part."
NO_VERB = "This has no verb, so it is read as new wording. Check that it isn't a comment."
NO_RULE = "This doesn't say which rule it is about. Give the rule's name, page or number."


@dataclass(frozen=True, slots=True)
class Reading:
    changes: tuple[DraftChange, ...]
    doubt: str = ""


def settle(
    item: Item, text: str, source: Callable[[], str], *, marked: bool, clarifies: bool
) -> Reading:
    """`source` gives it as written. An item under a heading that `clarifies` edits nothing."""
    if item.exact:
        instruction = replace(item.exact.instruction, text=text)
        return Reading((replace(item.exact, instruction=instruction),))
    target, clause = with_levels_settled(item.target, marked=marked), item.clause
    if clause and clause.text is not None:
        text = clause.text
    elif not marked:
        text = _tidied(text, target)
    if clause is None:
        struck = [] if marked or not target.cites else struck_changes(text, target)
        return Reading(tuple(struck)) if struck else _restated(target, text, clarifies)
    if clause.text is None and not text and clause.action is not Action.NOTE:
        return _note(target, source(), NO_WORDING)
    if not marked and clause.action is Action.REPLACE and target.words is None:
        text = _ELLIPSIS.sub("…", without_struck(text))
        if _GAP.search(text.strip("… ")):
            return _note(target, source(), FRAGMENT)
        if item.wording and _is_listed_name(target, text):
            text = text.removesuffix(".")
    if target.tag == "portion" and target.words is None and "…" not in text:
        return _note(target, source(), UNREADABLE)
    if target.every and target.words is None and target.steps:
        return _note(target, source(), UNREADABLE)
    if target.others and clause.action is Action.REPLACE and target.words is None:
        return _note(target, source(), SEVERAL)
    also = [replace(target, steps=list(clause.also))] if clause.also else []
    changes = tuple(
        DraftChange(citation, _instruction(clause, unit, text), clause.place, clause.tentative)
        for citation in target.citations
        for unit in [*target.each_unit, *also]
    )
    named = target.cites or target.tag == "general"
    doubt = target.doubt if named else NO_RULE
    preface = " ".join(chunk.text for chunk in item.preface)
    return Reading(
        changes, doubt or ("" if marked else misgiving(changes[0].instruction, target, preface))
    )


def _is_listed_name(target: Target, text: str) -> bool:
    """Whether a labelled part is to hold only names, so that a quoted stop isn't wording."""
    return [step.unit for step in target.steps] == [Unit.SUBENTRY] and is_title_case(text)


def _tidied(text: str, target: Target) -> str:
    """Without a quotation mark that is never matched, or the rule's title repeated."""
    if opens_quote(text) and closing_quote(text, 0) is None:
        text = text[1:].rstrip("”\"’'")
    text = _BULLET.sub("- ", text)
    if not target.names or target.address:
        return text
    title = re.escape(target.names[-1])
    repeated = re.match(rf"(?:#+ )?[*_]*{title}[*_]*(?:[:.][*_]*\s+|\n\n| [-–—] )", text, re.I)
    return text[repeated.end() :] if repeated else text


def _each(target: Target, instruction: Instruction, doubt: str = "") -> Reading:
    return Reading(tuple(DraftChange(place, instruction) for place in target.citations), doubt)


def _note(target: Target, text: str, doubt: str = "") -> Reading:
    return _each(target, Instruction(Action.NOTE, text=text), doubt)


def _restated(target: Target, text: str, clarifies: bool) -> Reading:
    if not text:
        return _note(target, "", NO_WORDING)
    if clarifies or target.tag in ("clarification", "general"):
        return _note(target, text)
    if target.tag == "new rule" and target.cites:
        return _each(target, Instruction(Action.INSERT, text=text, adds=Unit.RULE))
    if target.tag in ("addition", "omission") and target.cites:
        addition = Clause(Action.INSERT, target)
        return _each(target, _insertion(addition, replace(target, tag="whole"), text))
    first_sentence = re.split(r"(?<=[.?!])\s", text[:400], maxsplit=1)[0]
    if target.names and not (target.located or target.steps or target.book or target.tag):
        of_book = re.search(rf"\b{_TEXT_NOUN}", first_sentence) or _COMPONENT.fullmatch(
            target.names[-1]
        )
        if of_book and _ABOUT_THE_BOOK.search(first_sentence):
            return _note(target, text, UNREADABLE)
        new = Instruction(Action.INSERT, text=text, adds=Unit.RULE)
        doubt = CORRECTION if _CORRECTS.search(first_sentence.partition("\n")[0]) else ""
        return Reading((DraftChange(target.citations[0], new, tentative=True),), doubt)
    if _ABOUT_THE_BOOK.search(first_sentence) or not (target.names or target.number):
        return _note(target, text, UNREADABLE)
    if _OVERRIDES.search(first_sentence) or _ELLIPSIS.search(text) or target.others:
        return _note(target, text, UNREADABLE)
    if sounds_like_editing(first_sentence):
        return _note(target, text, UNREADABLE)
    quoted = closing_quote(text, 0) == len(text) - 1
    text = text[1:-1] if quoted else text
    doubt = (target.doubt or ("" if quoted else NO_VERB)) if target.address else RESTATED
    return _each(target, Instruction(Action.REPLACE, target.address, text), doubt)


def _instruction(clause: Clause, target: Target, text: str) -> Instruction:
    if clause.action is Action.NOTE or clause.adds is Unit.RULE:
        return Instruction(clause.action, text=text, adds=clause.adds)
    if clause.action is Action.INSERT:
        if target.tag == "new rule" and not (target.address or clause.adds or clause.position):
            return Instruction(Action.INSERT, text=text, adds=Unit.RULE)
        return _insertion(clause, target, text)
    if clause.action is Action.DELETE and text:
        target, text = target.quoting(text), ""
    if target.words and (words := _without_open_ends(target.words)) not in ("", target.words):
        return Instruction(clause.action, target.address, _without_open_ends(text), words)
    return Instruction(clause.action, target.address, text, target.words or target.old)


def _without_open_ends(words: str) -> str:
    """An ellipsis at either end of quoted words only shows that their sentence goes on."""
    return _OPEN_END.sub("", words)


def _insertion(clause: Clause, target: Target, text: str) -> Instruction:
    address, position = target.address, clause.position
    adds = clause.adds or _unit_added(address, position, text, quoted=clause.text is not None)
    # Words that go inside a sentence bring no stop of their own.
    if clause.text and adds is Unit.WORDS and address and address[-1].unit is Unit.SENTENCE:
        text = without_stop(text)
    if clause.anchor:
        address = (*address[:-1], replace(address[-1], name=clause.anchor))
    if not address and adds is not Unit.WORDS and target.tag != "whole":
        address = (Step(adds),)
    if position is None:
        beside = address and address[-1].unit is adds and address[-1] != Step(adds)
        position = Position.AFTER if beside else Position.END
    return Instruction(Action.INSERT, address, text, target.words or target.old, position, adds)


def _unit_added(address: Address, position: Position | None, text: str, *, quoted: bool) -> Unit:
    """What is added, where the author doesn't say: it shows in the wording and in its place."""
    last = address[-1] if address else None
    shape = kind_of(text)
    if last and last.unit is Unit.WORDS:
        return Unit.WORDS
    if shape is BlockKind.TABLE:
        return Unit.ROW if last and last.unit in (Unit.TABLE, Unit.ROW) else Unit.TABLE
    if last and position in (Position.BEFORE, Position.AFTER):
        return Unit.PARAGRAPH if last.unit is Unit.TABLE else last.unit
    if last == Step(Unit.BULLET) or (shape is BlockKind.LIST and "\n\n" not in text):
        return Unit.BULLET
    if quoted and not _SENTENCE.fullmatch(text):
        return Unit.WORDS
    if last and "\n\n" not in text:
        return _INSIDE.get(last.unit, Unit.SENTENCE)
    return Unit.SENTENCE if quoted else Unit.PARAGRAPH
