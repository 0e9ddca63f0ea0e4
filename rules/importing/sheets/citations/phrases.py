"""Noun phrases inside an instruction: "the word “port” in the last bullet of Tacking (p. 9)"."""

import re

from rules.importing.sheets.citations.addresses import named_step, read_ordinal, read_step
from rules.importing.sheets.citations.locators import BOOK_TITLE, PAGE, read_locator
from rules.importing.sheets.citations.names import ends_quoted_title, is_title_case
from rules.importing.sheets.citations.scanner import COLON, Scanner, phrase
from rules.importing.sheets.citations.targets import Target
from rules.importing.sheets.citations.vocabulary import ANY_VERB, LABELS
from rules.text.changes import Step, Unit

_ARTICLE = phrase(
    "the|this|that|its|their|existing|current|entire|following|whole(?= (?:para|sen|bul))"
)
_INSIDE = phrase(r"(?:found |listed )?(?:of|in|on|under|within|inside)|for(?= this\b)")
_JOINT = phrase(r",|['’]s?")
_EVERY = phrase(
    r"(?:every|each|all|both|any)"
    r"(?: (?:instance|occurrence|mention|use|reference)s? (?:of|to)| (?:place|case|instance)s?)?"
    r"|\((?:twice|both times|\w+ (?:times|places|instances)"
    r"|x[2-9]|[2-9]x|throughout)\)"
    r"|(?:throughout|everywhere)|(?:wherever|each time|every time) (?:it|they) (?:appear|occur)s?"
)
_OCCURRENCE = phrase("(?:instance|occurrence|mention|use) of(?: the (?:word|phrase))?")
_WORDS = phrase(r"(?:key)?words?|phrase|term|number|clause|(?:cross-)?references? to")
_PORTION = phrase(r"(?:start|beginning|end|(?:first|second|last|final) (?:part|half|clause)) of")
_LABEL = phrase(
    rf"(?P<name>{LABELS})(?: (?:section|step|line|entry|text)\b"
    r"|(?=:| (?:to|as|with|should)\b| of (?:the )?[“\"‘']))"
)
_KEYWORD, _REFERENCE_TO = phrase("(?-i:keywords?)"), phrase("references? to")
_REFERENCE = phrase(
    r"(?:(?:page|rule|cross)[-\s])?reference to (?P<words>(?:page |p\.\s?)?[0-9]+(?:\.[0-9]+)*)"
)
_RULE_NOUNS = (
    "rule|(?:sub-?)?section|case|heading|chapter|sidebar|box|scenario|mission|stratagem"
    "|(?:(?:action|strategy|event) )?card"
    "|(?:(?:class|ancestry|skill|general) )?(?:feat|feature)|(?:focus )?spell|cantrip|ritual|skill"
    "|talent|power|item|procedure|technology"
    "|activity|condition|archetype|background|heritage|stat block|datasheet|warscroll"
)
_WHOLE = phrase(
    r"(?:whole |full )?(?:rules? text|card text|rules(?= for this)"
    rf"|(?:{_RULE_NOUNS}|ability) (?:description|text)"
    r"|rule|section|card|text|wording|description|entry)"
    rf"|(?:(?<=this\s)|(?<=entire\s))(?:special )?(?:{_RULE_NOUNS}|ability|action|trait)"
    r"|entirely|altogether|completely|in (?-i:full|its entirety)"
    r"|(?:(?<=s\s)|(?<=the\s))(?P<part>ability|effect)(?= (?:should|now|to|with|text|on|of)\b)"
)
_UNCOUNTED = phrase("(?:example|sidebar|box|note)(?=,)")
# "The Skill" is the rule that was cited, whatever its capital suggests.
_ITS_KIND = phrase(
    rf"(?:special )?(?:{_RULE_NOUNS}|(?-i:Ability|Trait|Action))"
    r"(?=\s*(?:[:.,]|$|['’]s (?-i:[a-z])|(?:to|as|with|should|now)\b))"
)
# Each game has its own kinds of rule: "this battle trait", "this Relic".
_THIS_KIND = phrase(
    rf"(?<=this\s)(?:(?:[a-z]+ ){{0,2}}?(?:{_RULE_NOUNS}|ability|trait|action|objective|relic"
    r"|enhancement|upgrade|artefact|prayer|tactic|weapon|property)|(?<=of\sthis\s)[a-z]+"
    r"|(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}))"
    r"(?=\s*(?:[:.,]|$|['’]s (?-i:[a-z])|(?:to|as|with|should|now)\b))"
)
_KIND_AFTER_NAME = re.compile(rf" (?:special )?(?:{_RULE_NOUNS}|ability|trait)$", re.IGNORECASE)
_OWNER = phrase(r"(?<=this\s)(?-i:[a-z]+)(?=['’]s (?-i:[A-Z]))")
_ALL_OF = phrase("(?:all|the whole|(?:the )?relevant (?:part|section)) of")
_LIST = phrase("(?:bulleted |bullet |numbered )?list")
_RULE_NOUN = phrase(rf"(?:special )?(?:{_RULE_NOUNS})")
# Before its noun, a name may hold any small word: "the Call to Arms feat".
_CAPITAL = r"(?-i:[A-Z])[\w'’!-]*+"
_NAME_BEFORE_NOUN = phrase(
    rf"{_CAPITAL}(?: (?:(?:of|a|an|the|and|to|for|with|from|by) ){{0,2}}{_CAPITAL}){{0,6}}"
    rf"(?= (?-i:{_RULE_NOUNS})\b)"
)
_THE = re.compile(r"\bthe\s", re.IGNORECASE)
# Each game has its own nouns for parts, which show before new wording: "the Dash superpower to:".
_PART_NOUN = phrase(
    "attack|reaction|(?:bonus|legendary) action"
    rf"|(?!(?:{_RULE_NOUNS}|rules|text|wording|description|title|name|list|{LABELS})\b)"
    r"(?!paragraph|sentence|bullet|example|diagram|caption)"
    r"(?-i:[a-z]{4,})(?= (?:to|to read|should read):)"
)
_TITLED = phrase(
    rf"(?:{_RULE_NOUNS}) (?:on|for|(?:en)?titled|called|named|headed)"
    rf"|(?:{_RULE_NOUNS})(?= [“\"‘][^.“\"”’]{{1,50}}[”\"’])"
)
_SPELL = phrase(
    r"[^\W\d_][\w'’-]*(?: (?!the\b|this\b|an?\b)[\w'’-]+){1,2}?(?= (?:spell|cantrip|ritual)\b)"
)
_LOWER_NAME = phrase(
    rf"(?!(?:whole|entire|full|existing|current|following|same|special)\b)"
    rf"(?:[^\W\d_][\w-]*(?= (?:{_RULE_NOUNS})\b)|{_SPELL.pattern})"
)
# Some publishers set the names of spells and items in italics, with no capitals.
_ITALIC_NAME = re.compile(r"(?<![\w*])([*_])(?P<name>[a-z][a-z'’ -]{2,40})\1(?![\w*])")
_OPENING_NAME = re.compile(rf"(?!(?:The|In|An?|This) ){_CAPITAL}(?: {_CAPITAL}){{1,3}}(?= [a-z])")
_READING = phrase(
    r",?\s*(?:(?:which|that) (?:currently )?(?:reads|says)|reading"
    r"|(?:currently )?(?:reads|says)(?=:? [“\"‘])"
    r"|(?P<part>(?:(?:which|that) )?(?:begin|start)(?:s|n?ing)(?: with)?))(?:\s*[:,])?"
)
_OPEN, _CLOSE = phrase(r"\("), phrase(r"\)")
_QUOTABLE = (Step(Unit.SENTENCE), Step(Unit.PARAGRAPH), Step(Unit.BULLET))
_QUOTABLE_NOUNS = tuple(step.unit.value for step in _QUOTABLE)
_REST = phrase(r".+")
_NAME_WORD = re.compile(r"[^\W_](?>[\w/&+-]|['’](?!s\b)\w)*+(?: \([A-Z0-9]\))?")
_LINK = re.compile(r"(?:['’]s)? (?:(?:of|a|an|the|and|in|on|at|&) ){0,2}")
_NOT_A_NAME = phrase(
    "to|with|as|by|from|at|after|before|between|should|now|it|instead|for"
    r"|(?:an?|new|additional|extra)(?= (?-i:new|text|sentence|paragraph|bullet|line|wording))"
)


def read_target(scanner: Scanner) -> Target:
    """Take as much as points at something, and leave whatever follows."""
    target = Target()
    end = scanner.at
    inside = article = False
    while True:
        count = len(target.steps)
        if _read_part(scanner, target, inside, article):
            if inside and len(target.steps) > count:
                target.steps.insert(0, target.steps.pop())
            end, inside, article = scanner.at, False, False
        elif scanner.take(_INSIDE):
            inside = True
        elif scanner.take(_ARTICLE):
            article = True
        elif not scanner.take(_JOINT):
            scanner.at = end
            return target


def _read_part(scanner: Scanner, target: Target, inside: bool, article: bool) -> bool:
    if reference := scanner.take(_REFERENCE):
        target.words = reference["words"]
        return True
    if read_locator(scanner, target, bare_numbers=inside) or _read_old(scanner, target):
        return True
    if read_step(scanner, target) or _read_occurrence(scanner, target):
        return True
    if scanner.take(_ALL_OF):
        return True
    if article and scanner.take(_PORTION):
        target.tag = "portion"
        return True
    owned = scanner.text.endswith(("’s", "'s"), 0, scanner.at)
    if (article or owned) and (label := scanner.take(_LABEL)):
        target.steps.append(Step(Unit.SUBENTRY, name=label["name"].title()))
        return True
    if scanner.take(_EVERY):
        target.every = True
        return True
    if inside and article and scanner.take(_UNCOUNTED):
        target.doubt = "This is about text beside the rule. Check that it finds the right place."
        return True
    if article and scanner.take(_LIST):
        target.steps += [] if target.steps else [Step(Unit.BULLET)]
        return True
    if scanner.take(_TITLED):
        _read_name(scanner, target, titled=True)
        return True
    if article and any(map(scanner.take, (_THIS_KIND, _ITS_KIND, _OWNER))):
        target.whole = True
        return True
    if not (article or inside) and scanner.sees(ANY_VERB):
        return False
    if scanner.take(_REFERENCE_TO):
        return True
    if _read_name(scanner, target, titled=inside, article=article):
        return True
    if whole := scanner.take(_WHOLE):
        target.whole = True
        if whole[0].lower().startswith("whole"):
            target.tag = "whole"
        if whole["part"]:
            target.doubt = "This is read as the whole rule. Check that it isn't just one part."
        return True
    return bool(scanner.take(_WORDS))


def _read_occurrence(scanner: Scanner, target: Target) -> bool:
    start = scanner.at
    index = read_ordinal(scanner)
    scanner.take(_OCCURRENCE)
    if index and (words := scanner.quote()):
        target.words, target.occurrence = words, index
        return True
    scanner.at = start
    return False


def _read_old(scanner: Scanner, target: Target) -> bool:
    """The wording that an author quotes to show which unit they mean."""
    start = scanner.at
    if not target.steps:
        return False
    if scanner.take(_OPEN) and (old := scanner.quote()) and scanner.take(_CLOSE):
        target.old = old
        return True
    scanner.at = start
    reading = scanner.take(_READING)
    if not reading:
        # "The sentence “…”" is found by what it says.
        unplaced = target.steps[-1] in _QUOTABLE and scanner.text[:start].endswith(_QUOTABLE_NOUNS)
        old = scanner.quote() if unplaced else None
        target.old = old or target.old
        return bool(old)
    if old := scanner.quote():
        target.old = old.rstrip(".… ") if reading["part"] else old
    elif rest := scanner.take(_REST):
        target.old = rest[0]
    else:
        scanner.take(COLON)
        target.tag = "old follows"
    return True


def _read_name(scanner: Scanner, target: Target, *, titled: bool, article: bool = False) -> bool:
    quoted = scanner.quote()
    nouned = scanner.take(_NAME_BEFORE_NOUN) if article and not quoted else None
    name = quoted or (nouned[0] if nouned else _capitalised(scanner))
    if not name and (italic := _ITALIC_NAME.match(scanner.text, max(scanner.start - 1, 0))):
        scanner.move_to(italic.end())
        name = italic["name"]
    if not name and article and (lower := scanner.take(_LOWER_NAME)):
        name = lower[0]
    if not name:
        return False
    if target.words is None and scanner.take(_KEYWORD):
        target.words = name
    elif not scanner.sees(_RULE_NOUN) and (step := named_step(scanner, name)):
        target.steps.append(step)
    elif scanner.take(_PART_NOUN):
        target.steps.append(Step(Unit.SUBENTRY, name=name))
    elif scanner.take(_RULE_NOUN) or not quoted or (titled and not _is_bare(target)):
        add_name(target, name.rstrip(",") if quoted else name, inner_first=titled)
    elif target.located and not target.steps and ends_quoted_title(scanner, name):
        add_name(target, name.rstrip(",."))
    elif target.steps and name.endswith(",") and is_title_case(name):
        # In "Step 6, “Deploy,” should read", the step has a title as well as a number.
        return True
    elif target.words is None:
        target.words = name
    else:
        target.doubt = "This quotes several sets of words. Check which are to change."
    return True


def _is_bare(target: Target) -> bool:
    """Whether "of “…”" can only go on to quote words, as in "every instance of"."""
    return target.every and target.words is None and not target.steps


def add_name(target: Target, name: str, *, inner_first: bool = False) -> None:
    units = [step.unit for step in target.steps]
    if BOOK_TITLE.search(name) and not target.book:
        target.book = name
    elif units[-1:] == [Unit.TABLE] and target.steps[-1].name and not inner_first:
        target.steps.append(Step(Unit.ROW, name=name))
    else:
        target.names.insert(0 if inner_first else len(target.names), name)


def _capitalised(scanner: Scanner) -> str:
    """A run of capitalised words, with the small words that titles have between them."""
    start = end = at = scanner.start
    while (word := _NAME_WORD.match(scanner.text, at)) and _continues_name(word, at > start):
        end = word.end()
        link = _LINK.match(scanner.text, end)
        if not link or end - start > 80:
            break
        at = link.end()
    if end > start:
        scanner.move_to(end)
    return scanner.text[start:end]


def _continues_name(word: re.Match[str], later: bool) -> bool:
    text, at = word.string, word.start()
    if not word[0][0].isupper() or PAGE.match(text, at) or _NOT_A_NAME.match(text, at):
        return False
    if not later:
        return not (_ARTICLE.match(text, at) or _INSIDE.match(text, at))
    ahead = Scanner(text[at : at + 80])
    return not read_step(ahead, Target())


def without_kind(name: str) -> str:
    return _KIND_AFTER_NAME.sub("", name)


def rule_mentioned(prose: str) -> list[str]:
    """The name of the one rule that an author's reasons speak of, as "the Haggler feat"."""
    starts = [article.end() for article in _THE.finditer(prose)]
    found = (_NAME_BEFORE_NOUN.match(prose, at) or _SPELL.match(prose, at) for at in starts)
    names = {match[0] for match in found if match}
    names = names or {match["name"] for match in _ITALIC_NAME.finditer(prose)}
    if not names and (subject := _OPENING_NAME.match(prose)) and not ANY_VERB.match(prose):
        return [subject[0]]
    return list(names) if len(names) == 1 else []
