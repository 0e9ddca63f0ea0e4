"""One instruction: a subject or a verb, and what that verb takes.

Game rules use these verbs too, so a clause counts only if its object is a piece of text, or if it
comes straight after a citation (`cited`) and is worded as only an instruction would be.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.importing.drafts import Place
from rules.importing.sheets.citations import vocabulary as verbs
from rules.importing.sheets.citations.locators import read_brackets, read_locator
from rules.importing.sheets.citations.names import CATEGORY, read_name
from rules.importing.sheets.citations.phrases import read_target, rule_mentioned
from rules.importing.sheets.citations.scanner import (
    COLON,
    COMMA,
    END,
    STOP,
    Scanner,
    phrase,
    without_stop,
)
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.importing.sheets.instructions.described_values import read_described_value
from rules.importing.sheets.instructions.insertions import (
    read_insertion,
    read_passive_insertion,
    read_placed_insertion,
    read_words_added,
)
from rules.importing.sheets.instructions.leftovers import own_words, unreflected
from rules.importing.sheets.instructions.levels import with_owner_parted
from rules.importing.sheets.instructions.loose_names import name_doubt
from rules.importing.sheets.instructions.replacements import (
    labelled,
    read_replacement,
    read_statement,
    read_use,
)
from rules.importing.sheets.instructions.second_names import with_names_settled
from rules.importing.sheets.instructions.stats import with_stat_named
from rules.text.changes import Action, Position, Step, Unit

_LEAD_IN = phrase(r"(?:and |then )?(?:also|then|and|please|finally|additionally|in addition),?")
_PURPOSE = phrase(r"(?:to|in order to|for|because|since) [^,:“\"‘]{3,160},")
_OLD_WORDS_FIRST = phrase(
    r"instead of|in place of|for|(?:(?:where )?(?:it|the (?:text|rules?|\w*book|card)) )?"
    r"(?:(?:currently|incorrectly|mistakenly) )?(?:says|reads|states):?(?= [“\"‘])"
)
_IS_WRONG = phrase(
    "(?:is|are) (?:wrong|incorrect|redundant|an? (?:error|mistake|misprint))(?:,? and|[.;])"
)
_BUT = phrase(
    r"(?:is (?:wrong|incorrect|misspel\w+|a typo|a misprint))?"
    r"[.,;]?(?:\s*(?:but|and|when)\b)?"
)
_PRONOUN = phrase("it|this|that")
_PAUSE = phrase("[,:]|[-–—](?=\\s)")
_IN = phrase("in")
_FROM = phrase(r",?\s*from|(?<=appears\s)in|(?<=appear\s)in")
_FOLLOWING_FROM = phrase("the following(?: text| words?| phrase)? from")
_WHOLLY = phrase("entirely|altogether|completely|in (?:full|its entirety)")
_CLAUSE_END = phrase(r",?\s*(?=(?:and|then|as|because|since|so)\b|\()")
_AND_REPLACE = phrase(
    r",?\s*and (?:replaced?|substituted?)(?: (?:it|them))?|\. replace(?: (?:it|them))?(?= with)"
)
_FOLLOWING_REPLACES = phrase(
    r"(?:the following|this)(?: [a-z]+)? replaces|(?:use|substitute|insert) the following"
    r"(?: [a-z]+)? (?:in place of|instead of)|substitute the following(?: [a-z]+)? for"
)
_ADDITIONAL = phrase(
    "(?:an? )?(?:additional|extra|new) (?:last |final )?(?:paragraph|sentence|bullet|row|text)s?"
)
_NEW_RULE = phrase(
    r"(?:add (?:an?|this|the following) )?new rule|add (?:an?|this|the following) rule"
)
_PLACE = phrase("(?P<before>before)|(?P<after>after)|at the (?:(?P<start>start)|(?P<end>end)) of")
_OR_NOTE = phrase(", or a note if it exists")
_PATH = phrase("[-–—>]")
_NOTE = phrase(r"(?:note|clarification|where they differ, this wins)[*_]*:")
_OF_TEXT = re.compile(r"\b(?:delet\w+|rule|section|entry|text|been)\b", re.IGNORECASE)
_AND = phrase(r"(?:,\s*)?and")
_NO_CHANGE = phrase(r"no change\.?$")

_Reader = Callable[[Scanner, Target, bool], Clause | None]


def read_clause(scanner: Scanner, scope: Target, *, cited: bool) -> Clause | None:
    """`scope` is what the citation said. The scanner is left at any wording that follows."""
    start = scanner.at
    scanner.take(_LEAD_IN)
    readers: tuple[_Reader, ...] = (
        _marker,
        _command,
        _statement,
        _two_deleted,
        read_passive_insertion,
        read_placed_insertion,
        _after_purpose,
        read_described_value,
    )
    clause = _first(readers, scanner, scope, cited)
    if clause is None:
        scanner.at = start
        return None
    written = scanner.text[start : scanner.at]
    target = with_names_settled(with_owner_parted(clause.target, written), scope, written)
    rule = [*scope.names, *scope.above]
    if clause.action is Action.REPLACE:
        target = with_stat_named(target, rule, written)
    named = target.names or scope.above or any(step.name for step in target.steps)
    if (cited or target.pages) and not named:
        target = replace(target, names=rule_mentioned(own_words(written, target)))
    doubt = target.doubt or unreflected(clause, scope, written)
    if not (doubt or clause.action is Action.NOTE or clause.adds is Unit.RULE):
        doubt = name_doubt(target, rule, written.replace(clause.text or "§", "§"))
    return replace(clause, target=replace(target, doubt=doubt))


def _first(
    readers: Iterable[_Reader], scanner: Scanner, scope: Target, cited: bool
) -> Clause | None:
    start = scanner.at
    for read in readers:
        scanner.at = start
        if clause := read(scanner, scope, cited):
            return clause
    return None


def _marker(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    if cited and scanner.take(_NOTE):
        return Clause(Action.NOTE, scope)
    if cited and scanner.take(_NO_CHANGE):
        return Clause(Action.NOTE, scope, "")
    if scanner.take(_FOLLOWING_REPLACES):
        named = read_target(scanner)
        ends = named.is_text and (scanner.take(COLON) or scanner.take(STOP))
        return Clause(Action.REPLACE, scope.narrowed(named)) if ends else None
    if scanner.take(_NEW_RULE):
        return _new_rule(scanner, scope)
    return read_insertion(scanner, scope, None, cited) if scanner.sees(_ADDITIONAL) else None


def _new_rule(scanner: Scanner, scope: Target) -> Clause | None:
    place = None
    if where := scanner.take(_PLACE):
        rule = Target()
        while read_locator(scanner, rule) or read_name(scanner, rule):
            scanner.take(_PATH)
        place = Place(Position(where.lastgroup or ""), rule.citations[0])
    tentative = bool(scanner.take(_OR_NOTE))
    if not scanner.take(COLON):
        return None
    return Clause(Action.INSERT, scope, adds=Unit.RULE, place=place, tentative=tentative)


def _command(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    editorial = bool(scanner.sees(verbs.EDITORIAL))
    if scanner.take(verbs.REPLACE):
        return read_replacement(scanner, scope, cited, editorial=editorial)
    if verb := scanner.take(verbs.DELETE):
        if scanner.take(_FOLLOWING_FROM):
            source = read_target(scanner)
            announced = source.is_text and scanner.take(COLON)
            source.tag = "words follow"
            return Clause(Action.DELETE, scope.narrowed(source)) if announced else None
        named = read_target(scanner)
        removes = verb[0].lower() == "remove" and not scanner.sees(COLON)
        of_text = editorial or removes or named.address or named.whole
        return _deletion(scanner, scope, named, cited) if of_text else None
    if verb := scanner.take(verbs.INSERT):
        return read_insertion(scanner, scope, verb, cited)
    return read_use(scanner, scope, cited) if scanner.take(verbs.USE) else None


def _statement(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    scanner.take(_OLD_WORDS_FIRST)
    sets_scene = scanner.sees(_IN)
    named = read_target(scanner)
    if named == Target():
        scanner.take(_PRONOUN)
    if named.words or named.old:
        scanner.take(_BUT)
    elif named.steps:
        scanner.take(_IS_WRONG)
    pauses = scanner.take(_PAUSE)
    subject = scope.narrowed(named)
    if scanner.take(_PRONOUN) and pauses and not (named.is_text or scope.names):
        # In "Ice: It should be…", the name is the rule's and not a value's.
        scope = subject
    start = scanner.at
    if scanner.take(verbs.DELETED) and (clause := _deletion(scanner, scope, named, cited)):
        return clause
    scanner.at = start
    if named.steps and (clause := read_words_added(scanner, scope, named)):
        return clause
    scanner.at = start
    if scanner.take(verbs.LACKS) and (lacked := read_target(scanner)).address:
        return _deletion(scanner, subject, lacked, cited)
    scanner.at = start
    if verb := scanner.take(verbs.GAINS):
        return read_insertion(scanner, subject, verb, cited=False)
    if clause := read_statement(scanner, scope, named, cited):
        return replace(clause, within=tuple(named.steps)) if sets_scene else clause
    scanner.at = start
    if named == Target():
        return None
    readers: list[_Reader] = [_command, read_placed_insertion]
    if pauses:
        readers += [read_passive_insertion, read_described_value]
    elif clause := read_described_value(scanner, labelled(scope, named) or subject, cited):
        return clause
    scanner.at = start
    clause = _first(readers, scanner, subject, cited or named.is_text)
    return replace(clause, within=tuple(named.steps)) if clause else None


def _two_deleted(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    """At "The first bullet and the last paragraph have been cut"."""
    first = read_target(scanner)
    second = read_target(scanner) if first.steps and scanner.take(_AND) else Target()
    if not (second.steps and scanner.take(verbs.DELETED) and scanner.take(STOP)):
        return None
    if any(each.cites or each.words or each.others for each in (first, second)):
        return None
    return Clause(Action.DELETE, scope.narrowed(first), "", also=tuple(second.steps))


def _after_purpose(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    purpose = scanner.take(_PURPOSE)
    if not purpose:
        return None
    clause = _command(scanner, scope, cited=False)
    return replace(clause, rationale=purpose[0].rstrip(",") + ".") if clause else None


def _deletion(scanner: Scanner, scope: Target, named: Target, cited: bool) -> Clause | None:
    if scanner.take(_FROM):
        source = read_target(scanner)
        if (
            source.names
            and len(named.names) == 1
            and not named.is_text
            and (cited or source.located)
        ):
            named = Target(steps=[Step(Unit.SUBENTRY, name=named.names[0])])
        if not named.address or not (source.is_text or source.names):
            return None
        named = source.narrowed(named)
    scanner.take(_WHOLLY)
    read_brackets(scanner, named)
    if _is_part_of(scope, named) and scanner.sees(STOP):
        named = Target(steps=[Step(Unit.SUBENTRY, name=named.names[0])])
    target = scope.narrowed(named)
    if scanner.take(_AND_REPLACE):
        return read_replacement(scanner, target, cited)
    if scanner.take(COLON) or named.tag == "old follows":
        return Clause(Action.DELETE, target)
    if not _ends_deletion(scanner, scope, named, cited):
        return None
    if target.words and scanner.text[: scanner.at].endswith(tuple("”\"’'")):
        target = replace(target, words=without_stop(target.words))
    return Clause(Action.DELETE, target, "")


def _is_part_of(scope: Target, named: Target) -> bool:
    """Under a unit, "the Nimble rule" is that unit's. Under "Special Rules", it is a rule."""
    cited = "".join([*scope.above, *scope.names][-1:])
    if not cited or CATEGORY.search(cited) or len(named.names) != 1 or named.is_text:
        return False
    name = named.names[0].casefold()
    return name not in cited.casefold() and cited.casefold() not in name


def _ends_deletion(scanner: Scanner, scope: Target, named: Target, cited: bool) -> bool:
    if (named.words or named.old or "").endswith((".", "!", "?")):
        scanner.take(STOP)
        return True
    # Players are told to "remove the card" too.
    if named.whole and not (
        named.address or named.cites or cited or _OF_TEXT.search(scanner.text, 0, scanner.at)
    ):
        return False
    if named.address or named.whole:
        return bool(scanner.take(STOP) or scanner.take(_CLAUSE_END) or scanner.take(COMMA))
    # Without its full stop, "Remove Curse" is more likely the name of a rule.
    stop = scanner.take(STOP)
    if not named.names:
        return bool(stop and cited)
    same = {name.casefold() for name in scope.names} >= {name.casefold() for name in named.names}
    placed = named.located or (cited and (same or not scope.names))
    return bool(stop and stop[0] and placed and scanner.sees(END))
