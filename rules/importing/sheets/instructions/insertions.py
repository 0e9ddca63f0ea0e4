"""Instructions that add. Each says two things: what is added, and where it goes."""

import re
from dataclasses import dataclass, replace

from rules.importing.sheets.citations.addresses import read_ordinal, read_step, read_unit
from rules.importing.sheets.citations.phrases import read_target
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
from rules.importing.sheets.citations.vocabulary import INSERT, INSERTED
from rules.importing.sheets.instructions.clause import Clause
from rules.importing.sheets.instructions.leftovers import BESIDE
from rules.text.changes import Action, Position, Step, Unit

_DETERMINER = phrase(
    r"(?P<below>(?:the )?following|this|these)|an?|the|new|additional|extra|another|two|three"
)
_WORDS = phrase("words?|phrase|clause")
_TEXT = phrase("text|wording")
_KEYWORD = phrase(
    r"[“\"‘']?(?P<word>(?-i:[A-Z][\w-]*(?: [A-Z][\w-]*){0,2}))[”\"’']? keyword|keywords?(?=:)"
)
_LISTED_RULE = phrase(r"special rules?: (?P<name>(?-i:[A-Z][\w-]*(?:,? [A-Z][\w-]*){0,3}))(?=\.?$)")
_OPTION = phrase("options?(?=:)")
_OTHER_NOUN = phrase(r"[\w'’-]+(?: [\w'’-]+){0,2}?(?=\s*(?::|$|(?:to|at|after|before)\b))")
_EDGE = phrase(
    r"(?:at|to|onto|on) (?:the )?(?:very )?(?:(?P<start>start|beginning|top)|end|bottom)"
)
_BESIDE = phrase(
    r"(?:(?:immediately|directly|just|right) )?(?:(?P<before>before|above)|after|below|following)"
)
_BETWEEN, _AND = phrase("between"), phrase("and(?: the)?")
_THE = phrase("the")
_AS = phrase("as(?: (?:the|its|an?))?(?: new)?")
_INTO = phrase("to|into|in|under|on|from")
_LOOSE_PLACE = phrase(r"(?:(?:to|of) (?:the|this)|of|['’]s)(?: (?-i:[a-z’']+)){1,4}(?=:)")
_BEFORE_WORDING = re.compile(r",\s+[“\"‘]")
_BELOW = phrase("as follows|below|(?:(?:that|which) reads|reading)")

LISTED = "This adds a name to the list of special rules. Check that a comma parts it from the last."


@dataclass
class _Insertion:
    target: Target
    position: Position | None = None
    adds: Unit | None = None
    text: str | None = None
    anchor: str | None = None
    announced: bool = False


def read_insertion(
    scanner: Scanner, subject: Target, verb: re.Match[str] | None, cited: bool
) -> Clause | None:
    """After "add", "gains" and their like, or at "Additional paragraph"."""
    found = _Insertion(subject, position=_edge_of(verb))
    _read_added(scanner, found, cited)
    return _finish(scanner, found, cited)


def read_passive_insertion(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    """At "The following sentence has been added"."""
    found = _Insertion(scope)
    _read_added(scanner, found, cited=False)
    verb = scanner.take(INSERTED)
    if not verb:
        return None
    found.position = _edge_of(verb) or found.position
    return _finish(scanner, found, cited)


def read_words_added(scanner: Scanner, scope: Target, named: Target) -> Clause | None:
    """At "has been added", where the subject ended in the quoted words to add."""
    if named.words is None or not (verb := scanner.take(INSERTED)):
        return None
    place = scope.narrowed(replace(named, words=None))
    return _finish(scanner, _Insertion(place, _edge_of(verb), text=named.words), cited=False)


def read_placed_insertion(scanner: Scanner, scope: Target, cited: bool) -> Clause | None:
    """At "After the first sentence, add"."""
    found = _Insertion(scope)
    if not _read_placement(scanner, found) or not (cited or found.target.is_text):
        return None
    scanner.take(COMMA)
    commanded = scanner.take(INSERT)
    _read_added(scanner, found, cited)
    if not (commanded or scanner.take(INSERTED)):
        return None
    return _finish(scanner, found, cited)


def _edge_of(verb: re.Match[str] | None) -> Position | None:
    groups = verb.groupdict() if verb else {}
    return next((edge for edge in (Position.START, Position.END) if groups.get(edge)), None)


def _finish(scanner: Scanner, found: _Insertion, cited: bool) -> Clause | None:
    while _read_placement(scanner, found):
        pass
    if cited and found.announced and found.text is None and (place := scanner.take(_LOOSE_PLACE)):
        found.target = replace(found.target, doubt=BESIDE % place[0])
    if found.text is None:
        _read_added(scanner, found, cited=False)
    if found.text is None and found.target.old and not found.announced and scanner.sees(STOP):
        # In "add a sentence to the paragraph that reads “…”", nothing else can be the wording.
        found.text, found.target = found.target.old, replace(found.target, old=None)
    found.announced |= bool(scanner.take(_BELOW))
    known = cited or found.target.is_text or found.adds or found.position
    if found.text is not None:
        if not (known or found.target.names):
            return None
    elif not _wording_follows(scanner, found):
        return None
    return Clause(Action.INSERT, found.target, found.text, found.position, found.adds, found.anchor)


def _wording_follows(scanner: Scanner, found: _Insertion) -> bool:
    if scanner.take(COLON):
        return True
    start = scanner.at
    scanner.take(COMMA)
    quoted = scanner.quote()
    scanner.at = start
    if quoted:
        scanner.take(COMMA)
        return True
    if found.announced:
        return bool(scanner.take(STOP))
    return bool(found.adds and scanner.sees(END))


def _read_added(scanner: Scanner, found: _Insertion, cited: bool) -> None:
    start = scanner.at
    below = False
    while determiner := scanner.take(_DETERMINER):
        below |= bool(determiner["below"])
    found.announced |= below
    if _read_keyword(scanner, found) or (below and _read_listed_rule(scanner, found)):
        return
    if below and not found.target.steps and scanner.take(_OPTION):
        found.target = found.target.narrowed(Target(steps=[Step(Unit.SUBENTRY, name="Options")]))
        return
    counted = Target()
    after_determiners = scanner.at
    if read_step(scanner, counted) and counted.steps[0].index and not counted.doubt:
        _place_as(found, counted.steps[0])
    else:
        scanner.at = after_determiners
        unit = Unit.WORDS if scanner.take(_WORDS) else read_unit(scanner)
        found.adds = unit or found.adds
        if not unit and not scanner.take(_TEXT) and below and cited and not _sees_place(scanner):
            scanner.take(_OTHER_NOUN)
    found.text = scanner.quote()
    if scanner.at == after_determiners and not below:
        scanner.at = start


def _read_keyword(scanner: Scanner, found: _Insertion) -> bool:
    keyword = scanner.take(_KEYWORD)
    if keyword:
        found.adds, found.text = Unit.WORDS, keyword["word"]
        found.target = found.target.narrowed(Target(steps=[Step(Unit.SUBENTRY, name="Keywords")]))
    return bool(keyword)


def _read_listed_rule(scanner: Scanner, found: _Insertion) -> bool:
    """A special rule given by its name alone joins the unit's list of them."""
    listed = scanner.take(_LISTED_RULE)
    if listed:
        found.adds, found.text = Unit.WORDS, listed["name"]
        part = Step(Unit.SUBENTRY, name="Special Rules")
        found.target = found.target.narrowed(Target(steps=[part], doubt=LISTED))
    return bool(listed)


def _sees_place(scanner: Scanner) -> bool:
    return any(scanner.sees(word) for word in (_EDGE, _BESIDE, _BETWEEN, _AS, _INTO))


def _read_placement(scanner: Scanner, found: _Insertion) -> bool:
    start = scanner.at
    scanner.take(COMMA)
    for read in (_at_edge, _beside, _between, _as_nth, _into):
        before = scanner.at
        if read(scanner, found):
            return True
        scanner.at = before
    scanner.at = start
    return False


def _at_edge(scanner: Scanner, found: _Insertion) -> bool:
    edge = scanner.take(_EDGE)
    if edge:
        found.position = Position.START if edge["start"] else Position.END
        found.target = found.target.narrowed(_read_place(scanner, found))
    return bool(edge)


def _read_place(scanner: Scanner, found: _Insertion) -> Target:
    """In "to the end of the paragraph, “…”", what is quoted is the wording to add."""
    start = scanner.at
    place = read_target(scanner)
    if found.text is not None or not place.words or not place.steps:
        return place
    comma = _BEFORE_WORDING.search(scanner.text, start, scanner.at)
    if not comma:
        return place
    scanner.at = comma.start()
    return replace(place, words=None)


def _beside(scanner: Scanner, found: _Insertion) -> bool:
    side = scanner.take(_BESIDE)
    if not side:
        return False
    neighbour = read_target(scanner)
    if neighbour.names and not neighbour.steps and neighbour.words is None:
        neighbour.steps.append(Step(Unit.SUBENTRY, name=neighbour.names.pop()))
    if not neighbour.address and found.adds and (index := _bare_ordinal(scanner)):
        neighbour.steps.append(Step(found.adds, index))
    if not neighbour.address:
        return False
    if neighbour.words:
        neighbour.words = without_stop(neighbour.words)
    # "At the end of the rule, after the bullets" says one place twice.
    ends_rule = found.position is Position.END and not found.target.steps
    if ends_rule and not side["before"] and neighbour.steps == [Step(Unit.BULLET, 1, -1)]:
        return True
    found.position = Position.BEFORE if side["before"] else Position.AFTER
    found.target = found.target.narrowed(neighbour)
    return True


def _bare_ordinal(scanner: Scanner) -> int | None:
    """A sentence that goes "after the first" goes after the first sentence."""
    scanner.take(_THE)
    index = read_ordinal(scanner)
    return index if scanner.sees(COLON) else None


def _between(scanner: Scanner, found: _Insertion) -> bool:
    if not scanner.take(_BETWEEN):
        return False
    first = read_target(scanner)
    second = read_target(scanner) if scanner.take(_AND) else Target()
    if first.words and second.words:
        found.anchor = first.words
        first = replace(second, words=f"{first.words} {second.words.rstrip('.')}")
    elif first.steps and first.steps[-1].index:
        first.steps[-1] = replace(first.steps[-1], last=None)
        first = second.narrowed(first)
    else:
        return False
    found.position = Position.AFTER
    found.target = found.target.narrowed(first)
    return True


def _as_nth(scanner: Scanner, found: _Insertion) -> bool:
    counted = Target()
    if not (scanner.take(_AS) and read_step(scanner, counted)):
        return False
    _place_as(found, counted.steps[0])
    found.target = found.target.narrowed(read_target(scanner))
    return True


def _place_as(found: _Insertion, step: Step) -> None:
    """Put the new unit where it will have this ordinal, beside one that is there already."""
    found.adds = step.unit
    if step.index is None:
        return
    if step.index in (1, -1):
        index, after = step.index, step.index < 0
    else:
        index, after = step.index + (1 if step.index < 0 else -1), step.index > 0
    found.position = Position.AFTER if after else Position.BEFORE
    found.target = found.target.narrowed(Target(steps=[Step(step.unit, index)]))


def _into(scanner: Scanner, found: _Insertion) -> bool:
    if not scanner.take(_INTO):
        return False
    container = read_target(scanner)
    if container.words is not None:
        container = replace(container, names=[*container.names, container.words], words=None)
    found.target = found.target.narrowed(container)
    return container.is_text or bool(container.names)
