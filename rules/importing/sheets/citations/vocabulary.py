"""The verbs of errata. Tense and voice don't matter."""

from rules.importing.sheets.citations.scanner import phrase

_BE = (
    r"(?:(?:should|must|shall|will|can|is to|needs to) (?:now |also )?be"
    r"|ha(?:s|ve) (?:now |also )?been|(?:is|are|was|were)(?: also)?)"
)
_SHOULD = r"(?:should|must|shall|will|ought to)(?: now| instead| actually)?"
_CHANGED = (
    "changed|replaced|rewritten|reworded|edited|amended|revised|corrected|updated|swapped|altered"
    "|modified|adjusted|errata['’]?d"
)

REPLACE = phrase(
    r"(?:(?:completely|entirely|fully) )?(?:replac(?:es?|ing)|chang(?:e|ing)|rewrit(?:e|ing)"
    rf"|reword|amend|revise|edit|correct|update|alter|modify|adjust|swap|switch|set|{_CHANGED})"
)
REPLACED = phrase(rf"(?:{_BE} )?(?:now |hereby |completely |entirely )?(?:{_CHANGED})")
# Game play has these too, so they count only with a "from" and a "to", after a citation.
MOVES_VALUE = phrase(r"(?:increas|decreas|reduc|rais)ed?|lower(?:ed)?")
VALUE_MOVED = phrase(
    rf"(?:{_BE} )?(?:now )?(?:(?:increas|decreas|reduc|rais)e[ds]|lowered|changes|goes|drops)"
)
READS = phrase(
    rf"(?:{_SHOULD} (?:read|say|state)|now (?:reads?|says?|states?))(?: instead)?"
    r"|(?:the )?(?:correct(?:ed)?|new|revised|updated) (?:text|wording)(?: is| reads|(?=[*_]*:))"
)
BECOMES = phrase(
    rf"{_SHOULD} (?:be|become)|(?:is|are) now|(?:now )?becomes?|ha(?:s|ve) become"
    "|changes to|->|→|=>"
)
DELETE = phrase(
    r"delet(?:e|ed|ing)|remov(?:e|ed|ing)|(?:strike|cross|take|cut) out|strike|struck|cut|omit"
    r"|ignore|disregard|drop|erase"
)
DELETED = phrase(
    rf"(?:{_BE} )?(?:now |hereby )?(?:deleted|removed|cut|struck(?: out)?|stricken|omitted"
    r"|ignored|disregarded|dropped)|no longer (?:appl(?:y|ies)|appears?)"
)
INSERT = phrase(
    r"add(?:ed|ing)?|insert(?:ed|ing)?|(?P<end>append(?:ed)?)|(?P<start>prepend)|put"
    r"|include(?= the following (?:sentence|paragraph|bullet|text|at|after|before))"
)
INSERTED = phrase(
    r"(?:(?:was|were|is|are) (?:\w+ly )?(?:omitted|left out|missing),? and )?"
    rf"(?:{_BE} )?(?:now )?(?:added|inserted|(?P<end>appended))"
    r"|(?:is|are) missing|(?:was|were) (?:omitted|left out)"
    r"|(?:now |should )?appears?(?= (?:after|before|at the)\b)"
)
LACKS = phrase("(?:no longer|should not) (?:includes?|has|have|contains?)")
GAINS = phrase(
    rf"(?:now )?(?:gains?|has(?= (?:an? new|an additional)))|(?:{_SHOULD}|now) (?:also )?"
    rf"includes?|{_SHOULD} also (?:say|read|state)"
    rf"|{_SHOULD} (?:also )?have(?= the (?:following|text|sentence|words?|phrase)\b)"
    r"|(?:is|are) missing(?= the following)|there should be(?= an(?:other| additional| extra))"
    rf"|(?:(?:{_SHOULD}|now) )?(?:(?P<end>ends?)|(?P<start>begins?|starts?)) with"
)
# The rest are also found in names: "Set Sail", "Drop Anchor", "Update:".
EDITORIAL = phrase(r"(?:\w+ly )?(?:replac|rewrit|reword|amend|delet)\w*|remove[d]?(?=[:.])")
USE = phrase("use|read|substitute")

# The parts that many games give each of their rules.
LABELS = (
    "effects?|when|target|restrictions?|declare|timing|(?:faction )?keywords|benefits?|special"
    "|requirements?|prerequisites?|trigger"
)
# After a rule's name these are parts too, though "the description" alone is the whole rule.
PARTS = (
    f"{LABELS}|description|special rules|abilities|equipment|wargear|profile"
    "|(?:(?:wargear|weapon|equipment|upgrade|unit) )?options|(?:unit )?composition"
    "|duration|frequency|at higher levels"
)

# How an author turns from stating a change to explaining it.
EXPLAINS = phrase(
    r"(?-i:Th(?:is|ese))(?: (?:point|change)s?)? (?:should )?(?:allow|bring|reflect|make|fix|stop"
    r"|prevent|keep|clarif|represent|match|close|correct|speed|help|give|was|avoid|ensure)\w*"
)

ANY_VERB = phrase(
    "|".join(
        verb.pattern.replace("?P<end>", "?:").replace("?P<start>", "?:")
        for verb in (REPLACE, REPLACED, READS, BECOMES, DELETE, DELETED, INSERT, GAINS, USE)
    )
)
