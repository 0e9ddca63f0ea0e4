"""The one tokeniser, for rules and queries alike.

A token is what a reader takes for one word: "re-roll", "4.2", "2D6+1". Its terms are all the
spellings that find it. In scripts without spaces, every character starts a token of two.
"""

import re
import unicodedata
from functools import lru_cache

from rules.text.search.stems import stem
from rules.text.search.tuning import LONGEST_WORD

# No word has this sign, so a term that starts with it is a page that a rule is on.
PAGE = "@"

_UNSPACED = "\u0e00-\u0eff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff"
_UNSPACED += "\uff66-\uff9f\U00020000-\U0003134f"
# Python's \w leaves out accents, vowel signs and the soft hyphen, which all stand inside words.
_MARKS = "\xad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d"
_RUN = rf"[^\W_{_UNSPACED}]++(?>[{_MARKS}]++[^\W_{_UNSPACED}]*+)*+"
_HYPHENS = "-\u2010\u2011"

# The first choice is only a short cut, which most words take.
TOKEN = re.compile(
    rf"""
      (   [A-Za-z]++(?=[ ,.])
        | \d{{0,4}}[dD]\d{{1,4}}[ ]?[-+−–][ ]?\d{{1,4}}(?!\w)
        | (?:(?<![\w+])\+(?=\d))?
          {_RUN} (?> (?:[{_HYPHENS}'’] | (?<=\d)(?:\.(?=\d)|,(?=\d{{3}}(?!\d)))) {_RUN} )*+
          (?:(?<=\d)(?:["”″]|''|\+(?!\w)|[ ]inch(?:es)?\b))?
      )
    | (?=([{_UNSPACED}]{{1,2}})).
    """,
    re.VERBOSE,
)
IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
ACCENTS = re.compile("(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u0591-\u05bd\u064b-\u065f]")
LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "ʼ": "'"}
    | {"−": "-", "–": "-", "\u2010": "-", "\u2044": "."}
    | dict.fromkeys("\xad\u200c\u200d, ", "")
)
INCHES = re.compile(r"(?<=\d)(?:”|′′|''|-?inch(?:es)?)$")
ELIDED = re.compile(r"^(?:[cdjlmnst]|qu|un|(?:a|da|de|ne|su)ll)'(?=[aeiouh])")
DICE = re.compile(r"(\d*)(d\d+)([-+]\d+)?")
NOT_IN_A_TERM = re.compile(r"""[\x00-!#-*,/:-@\[-`{-\x7f]""")
DIGITS_DASHED = re.compile(r"(?<=\d)-(?=\d)")


def tokenise(text: str) -> list[str]:
    return [spaced or unspaced for spaced, unspaced in TOKEN.findall(text)]


def is_unspaced(token: str) -> bool:
    return bool(IS_UNSPACED.match(token))


def fold(token: str) -> str:
    """Without case, accents or apostrophes, and with one spelling of each sign."""
    if token.isascii() and token.isalpha():
        return token.lower()
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", token).casefold())
    bare = INCHES.sub('"', unicodedata.normalize("NFC", bare).translate(LETTERS))
    return NOT_IN_A_TERM.sub("", ELIDED.sub("", bare))


@lru_cache(maxsize=4096)
def words_of(token: str) -> tuple[str, ...]:
    """The folded words of a token: two for "re-roll", and one for "D6-1"."""
    folded = fold(token)
    words = [folded] if DICE.fullmatch(folded) else folded.split("-")
    return tuple(word[:LONGEST_WORD] for word in words if word)


@lru_cache(maxsize=4096)
def terms_of(token: str, language: str) -> tuple[str, ...]:
    if token.isascii() and token.isalpha():
        word = token[:LONGEST_WORD].lower()
        return tuple(dict.fromkeys([word, stem(word, language)]))
    words = words_of(token)
    if is_unspaced(token):
        return tuple(dict.fromkeys([*words, *(word[0] for word in words)]))
    spellings = [*words, joined(words), *(plain for word in words for plain in plainer(word))]
    return tuple(
        dict.fromkeys(t for word in spellings if word for t in (word, stem(word, language)))
    )


def joined(words: tuple[str, ...]) -> str:
    """As one word. Numbers stay apart, since "1-2" isn't twelve."""
    if len(words) == 1:
        return words[0]
    return DIGITS_DASHED.sub(".", "-".join(words)).replace("-", "")[:LONGEST_WORD]


def spelling(text: str) -> str:
    """Equal for two texts that differ only in case, accents, spaces and punctuation."""
    tokens = (token[0] if is_unspaced(token) else token for token in tokenise(text))
    return joined(tuple(word for token in tokens for word in words_of(token)))


def plainer(word: str) -> list[str]:
    """What a measure or a roll is also found by: `3"` by "3", and "2d6+1" by "2d6" and "d6"."""
    if dice := DICE.fullmatch(word):
        count, die, bonus = dice.groups("")
        forms = [count + die, die + bonus, die, bonus if "+" in bonus else ""]
    else:
        forms = [word.strip('+"')]
    return [form for form in dict.fromkeys(forms) if form and form != word]
