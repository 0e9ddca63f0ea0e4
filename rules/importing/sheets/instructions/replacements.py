"""Instructions that replace: whole units, quoted words and the values of a profile."""

import re
from dataclasses import replace

from rules.importing.sheets.citations import vocabulary as verbs
from rules.importing.sheets.citations.names import is_title_case
from rules.importing.sheets.citations.phrases import read_target, without_kind
from rules.importing.sheets.citations.scanner import COLON, COMMA, END, STOP, Scanner, phrase
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.instructions.clause import Clause
from rules.text.changes import Action, Step, Unit

_LINK = phrase(
    r",?\s*(?:(?P<reads>to (?:now )?(?:read|say|state)|so (?:that )?it (?:now )?(?:reads|says))"
    r"|(?:(?<=written\s)|(?<=worded\s))as(?! follows)|as(?=:)|to be|with|into|to|by|for|->|→)"
)
_ANNOUNCED = phrase(
    r"(?:as follows|as (?:shown )?below|(?:the )?following(?: [a-z-]+){0,3}(?=\s*(?:[:.(]|$))"
    r"|(?:as|thus|(?:a single|one) (?:sentence|paragraph|bullet))(?=:)"
    r"|(?:this|these)(?: [a-z]+)?(?=\s*(?::|$))|the (?:[a-z]+ )?below)(?: instead)?"
    r"(?:\.(?=$|\s+[“\"‘]))?"
)
_FROM, _TO = phrase(r",?\s*from:?"), phrase(r",?\s*to:?")
_FOR = phrase("for")
_INSTEAD = phrase("(?:below )?instead|below")
_LEADS_ON = phrase(r":|[;–—-](?=\s*$|\s+[“\"‘])")
_ASIDE = phrase(r"\((?P<aside>[^()]{1,80})\)(?=\s*(?::|(?:to|with|as)\b))")
_TYPOGRAPHY = re.compile(r"\b(?:bold|italic|underlin|highlight|red\b|magenta|blue\b)")
_NOT = phrase(r"[,(]?\s*(?:(?:and )?not|rather than|instead of|in place of|for)")
_NEW_WORDS = phrase(r"(?:the )?(?:(?:key)?words?|phrase|term|text)|to(?= (?:p[.a]|[0-9]))")
_IT = phrase("it(?= to (?:read|say))")
_CLOSE = phrase(r"\)")
_THE_FOLLOWING = phrase("(?:the|this) (?:following|new)")
_PLAIN_WORD = r"[\w+”″\"'’/%-]+(?:(?<=[0-9]),[0-9]{3})*(?:\.[0-9]+)?"
_PLAIN_OLD = phrase(
    rf"(?!(?:by|with|to|the|an?|your|its|this|that|any|all|each|one|it|them)\b){_PLAIN_WORD}"
    rf"(?: {_PLAIN_WORD}){{0,3}}?(?= (?:with|to|for)\b)"
)
_PLAIN_NEW = phrase(
    rf"{_PLAIN_WORD}(?: {_PLAIN_WORD}){{0,5}}?"
    r"(?=\s*(?:[.;]|$|,? (?:not|rather than|instead of|throughout|in the)\b))"
)
_OWNED_COLUMN = phrase(r"['’]s? (?P<name>\w+(?: \w+)??)(?= (?:to|from)\b)")
_VALUE = phrase(
    r"[-+−]?(?:[0-9]*D)?[0-9][\w+”″\"/%-]*(?>,[0-9]{3})*+(?>\.[0-9]+)?+"
    r"(?: (?!and\b)[^\W\d_]+| \([0-9][^()]{0,20}\))?(?=\s*(?:[.,;(]|$|and\b))"
)
_LONGEST_VALUE = 4
_PROFILE = phrase(
    r"(?:(?:the|its) |(?=(?-i:[A-Z]\w* (?:[a-z]+ to|of))\b))"
    r"(?:(?P<owner>[\w-]+(?: [\w-]+){0,2}?)['’]s? )?"
    r"(?P<name>[^\W\d]+(?: [^\W\d]+){0,2}?)(?: characteristic)?"
    r"(?: (?:of|for) (?:this \w+"
    r"|(?!this\b)(?:an? |the |its )?(?P<row>[\w’'-]+(?: [\w’'-]+){0,3}?)))?"
    r"(?= (?:to(?: read)?|from) (?:[“\"‘'](?:\w+ )?)?[-+−]?D?[0-9])"
)
ITSELF = ("model", "unit", "weapon", "card", "spell", "creature", "item")
_OF_TEXT = re.compile(r"\b(?:sentence|paragraph|bullet|line|word|number|reference|page)", re.I)


def read_replacement(
    scanner: Scanner, subject: Target, cited: bool, *, editorial: bool = True
) -> Clause | None:
    """After "replace", "change" and their like."""
    start = scanner.at
    named = _with_column(scanner, subject, read_target(scanner))
    if cited and named == Target():
        scanner.take(_IT)
    in_table = any(step.unit is Unit.TABLE for step in subject.steps)
    is_named = cited and (subject.names or subject.above or in_table)
    # In "the Modifier for Smoke to +2", "for" brings in a row and no new words.
    linked = (scanner.sees(_LINK) and not scanner.sees(_FOR)) or scanner.sees(_FROM)
    if (is_named or (cited and not subject.steps)) and not linked:
        named = _profile_value(scanner, subject, start) or named
    _pass_aside(scanner, named)
    if cited and not (named.is_text or named.names) and (old := scanner.take(_PLAIN_OLD)):
        named.words = old[0]
    if scanner.take(_FROM):
        return _from_to(scanner, labelled(subject, named) or subject.narrowed(named), cited)
    link = scanner.take(_LINK)
    plainly = editorial or named.is_text or (cited and not named.names)
    if not (link or scanner.sees(_ANNOUNCED) or (plainly and scanner.sees(COLON))):
        return None
    return read_new_wording(scanner, subject, named, cited, sure=bool(link and link["reads"]))


def _profile_value(scanner: Scanner, subject: Target, start: int) -> Target | None:
    """Before a number, words in any case are a label and its row: "the Range of the harpoon"."""
    end, scanner.at = scanner.at, start
    label = scanner.take(_PROFILE)
    # With an old value and no row, a swap of words is surer than a loose label.
    if not label or _OF_TEXT.search(label[0]) or (scanner.sees(_FROM) and not label["row"]):
        scanner.at = end
        return None
    cited = [name.casefold() for name in (*subject.names, *subject.above)]
    row = label["row"] or label["owner"]
    if not (cited or subject.steps):
        # With only a page cited, what has the value is the rule.
        if not row or row.casefold() in ITSELF:
            scanner.at = end
            return None
        return Target(names=[without_kind(row)], steps=[Step(Unit.CELL, name=label["name"])])
    rows = [Step(Unit.ROW, name=row)] if row and row.casefold() not in (*cited, *ITSELF) else []
    return Target(steps=[*rows, Step(Unit.CELL, name=label["name"])])


def _pass_aside(scanner: Scanner, target: Target) -> None:
    aside = scanner.take(_ASIDE)
    if aside and not _TYPOGRAPHY.search(aside["aside"]):
        target.doubt = f"“{aside['aside']}” wasn't understood. Check the change."


def _with_column(scanner: Scanner, subject: Target, named: Target) -> Target:
    """In a table, "the Sloop's cost" is a row and a column. A sub-entry has values too."""
    if [step.unit for step in named.steps] == [Unit.SUBENTRY] and not named.whole:
        label = scanner.take(_OWNED_COLUMN)
        return (
            named.narrowed(Target(steps=[Step(Unit.CELL, name=label["name"])])) if label else named
        )
    in_table = [step.unit for step in subject.steps] == [Unit.TABLE]
    if not in_table or len(named.names) != 1 or named.is_text:
        return named
    if not (column := scanner.take(_OWNED_COLUMN)):
        return named
    return Target(steps=[Step(Unit.ROW, name=named.names[0]), Step(Unit.CELL, name=column["name"])])


def labelled(subject: Target, named: Target) -> Target | None:
    """Once the rule is named, another name in a change of value is the label of that value."""
    cited = subject.names or subject.above
    if not cited or len(named.names) != 1 or named.is_text:
        return None
    if named.names[0].casefold() in map(str.casefold, cited):
        return None
    return subject.narrowed(Target(steps=[Step(Unit.CELL, name=named.names[0])]))


def _from_to(scanner: Scanner, target: Target, cited: bool) -> Clause | None:
    if target.steps and scanner.sees(END):
        # The old wording is below, and then a "to" with the new.
        return Clause(Action.REPLACE, target) if scanner.text.rstrip("*_").endswith(":") else None
    quoted = scanner.quote()
    old = quoted or _plain(scanner.take(_PLAIN_OLD))
    if not old or not scanner.take(_TO) or not (quoted or cited or target.names or target.is_text):
        return None
    return _swap(scanner, replace(target, words=old))


def read_new_wording(
    scanner: Scanner, subject: Target, named: Target, cited: bool, *, sure: bool
) -> Clause | None:
    """What follows the verb or its "with". `sure` says that the verb is only ever used of text."""
    target = subject.narrowed(named)
    announced = scanner.take(_ANNOUNCED)
    _pass_aside(scanner, target)
    colon = scanner.take(_LEADS_ON)
    scanner.take(COMMA)
    start = scanner.at
    if announced and named.words and is_title_case(named.words) and not scanner.sees_quote():
        part = Target(steps=[Step(Unit.SUBENTRY, name=named.words)])
        return Clause(Action.REPLACE, subject.narrowed(replace(named, words=None)).narrowed(part))
    if target.words is not None:
        if (announced or colon) and not scanner.sees_quote():
            return Clause(Action.REPLACE, target)
        return _swap(scanner, target)
    # After a colon, "This may not be rerolled" is wording, and no swap of words.
    is_prose = colon and not (scanner.sees_quote() or scanner.sees(_VALUE))
    if not is_prose and (clause := _new_words_first(scanner, subject, named, cited)):
        return clause
    scanner.at = start
    for read in (_value, _quoted_value):
        if clause := read(scanner, subject, named, cited):
            return clause
        scanner.at = start
    counted = any(step.index for step in target.steps)
    quoted = scanner.sees_quote() and (cited or target.is_text or target.names)
    if sure or announced or colon or quoted or (counted and scanner.sees(END)):
        return Clause(Action.REPLACE, target)
    if cited and named.names and not named.is_text:
        # With no quotation marks, the name may be a label whose value is meant.
        swap = _swap(scanner, replace(subject, words=named.names[-1]))
        return replace(swap, tentative=True) if swap else None
    return None


def _swap(scanner: Scanner, target: Target) -> Clause | None:
    scanner.take(_NEW_WORDS)
    new = scanner.quote() or _plain(scanner.take(_PLAIN_NEW))
    return word_swap(scanner, target, new) if new else None


def word_swap(scanner: Scanner, target: Target, new: str) -> Clause | None:
    """Finish a swap whose two sets of words are known, with whatever narrows it."""
    old = target.words or ""
    # A stop just inside the last quotation mark closes the instruction, and isn't wording.
    closed = scanner.text[: scanner.at].rstrip("*_")[-2:-1] in (".", ",") and not (
        scanner.sees(STOP) and not scanner.sees(END)
    )
    if not closed or new.endswith(","):
        end, within = scanner.at, read_target(scanner)
        if within.words is None:
            target = target.narrowed(within)
        else:
            scanner.at = end
    if closed and old[-1:] != new[-1:]:
        old, new = _unstopped(old), _unstopped(new)
    scanner.take(_CLOSE)
    return Clause(Action.REPLACE, replace(target, words=old), new) if old and new else None


def _unstopped(words: str) -> str:
    return words[:-1] if words.endswith((".", ",")) and not words.endswith("..") else words


def _new_words_first(
    scanner: Scanner, subject: Target, named: Target, cited: bool
) -> Clause | None:
    quoted = scanner.quote()
    new = quoted or _plain(scanner.take(_PLAIN_NEW) if cited else None)
    if not new or not scanner.take(_NOT):
        return None
    old = scanner.quote() or (None if quoted else _plain(scanner.take(_PLAIN_NEW)))
    if not old:
        return None
    scope = subject.narrowed(named if named.is_text or not cited else Target())
    return word_swap(scanner, replace(scope, words=old), new.rstrip(","))


def _value(scanner: Scanner, subject: Target, named: Target, cited: bool) -> Clause | None:
    """A profile is a table, so "Change Speed to 4" under the name Sloop sets one cell."""
    target = subject.narrowed(named)
    has_cell = any(step.unit is Unit.CELL for step in target.steps)
    value = _plain(scanner.take(_VALUE) or (scanner.take(_PLAIN_NEW) if has_cell else None))
    if not value:
        return None
    if not has_cell:
        if not named.names or named.address or named.located or not (cited or subject.located):
            return None
        *owners, label = named.names
        label = label.removesuffix(" Characteristic")
        if " of the " in label and not (owners or subject.names or subject.above):
            label, *owners = label.split(" of the ", 1)
        target = subject.narrowed(Target(names=owners, steps=[Step(Unit.CELL, name=label)]))
    return Clause(Action.REPLACE, target, value)


def _quoted_value(scanner: Scanner, subject: Target, named: Target, cited: bool) -> Clause | None:
    target, value = labelled(subject, named), scanner.quote()
    if not target or not value or len(value.split()) > _LONGEST_VALUE:
        return None
    if value[0].isupper() and value.endswith(".") and " " in value:
        return None
    return Clause(Action.REPLACE, target, _unstopped(value))


def read_use(scanner: Scanner, subject: Target, cited: bool) -> Clause | None:
    """After "use" or "read": new words for old, or a table given below."""
    start = scanner.at
    if subject.words is not None:
        return _swap(scanner, subject)
    if clause := _new_words_first(scanner, subject, Target(), cited=False):
        return clause
    scanner.at = start
    scanner.take(_THE_FOLLOWING)
    named = read_target(scanner)
    if not named.steps or not scanner.take(_INSTEAD):
        return None
    ended = scanner.take(COLON) or scanner.take(STOP)
    return Clause(Action.REPLACE, subject.narrowed(named)) if ended else None


def read_statement(scanner: Scanner, scope: Target, named: Target, cited: bool) -> Clause | None:
    """A subject and then "should read", "is now" or "has been changed to"."""
    start = scanner.at
    if scanner.take(verbs.READS):
        return read_new_wording(scanner, scope, named, cited, sure=True)
    if scanner.take(verbs.REPLACED):
        return read_replacement(scanner, scope.narrowed(named), cited)
    scanner.at = start
    if scanner.take(verbs.BECOMES):
        # "Tacking is now Optional" is news about the rule, and no swap of its name.
        clause = read_new_wording(scanner, scope, named, cited, sure=False)
        swaps_name = clause and clause.target.words in named.names
        return None if swaps_name else clause
    return None


def _plain(match: re.Match[str] | None) -> str:
    return match[0] if match else ""
