"""Titles and rule numbers, reduced to what two spellings of the same one share."""

import re
import unicodedata

ACCENTS = re.compile("[\u0300-\u036f'‘’ʼ]")
_WORD = re.compile(r"[^\W_]+")
_ARTICLES = frozenset({"the", "a", "an"})
_PLURAL = re.compile(r"(?:(?<=[sxz])es|(?<=[cs]h)es|(?<!s)s)$")
QUALIFIER = re.compile(r"[(\[]([^()\[\]]*+)[)\]][\s.:*_”\"]*+$")
_NUMBER_LABEL = re.compile(r"^(?:rule|section|case|regulation|§+)\s*")


def fold_words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return _WORD.findall(bare.replace("&", " and "))


def exact_key(title: str) -> str:
    return " ".join(fold_words(title)) or title.strip()


def title_key(title: str) -> str:
    """Also drops a leading article, plurals, spaces and a trailing "(X)"."""
    words = fold_words(split_qualifier(title)[0])
    if len(words) > 1 and words[0] in _ARTICLES:
        del words[0]
    stems = (f"{word}." if word.isdigit() else _singular(word) for word in words)
    return "".join(stems) or title.strip()


def split_qualifier(title: str) -> tuple[str, str]:
    """Part "Ram (X)" into "Ram " and "X"."""
    match = QUALIFIER.search(title)
    return (title[: match.start()], match[1]) if match and match.start() else (title, "")


def number_key(number: str) -> str:
    return _NUMBER_LABEL.sub("", unicodedata.normalize("NFKC", number).casefold()).strip(" .:()[]")


def _singular(word: str) -> str:
    """Not always a word: "abilities" and "ability" both give "abiliti", and "axes" gives "ax"."""
    if len(word) < 3:
        return word
    stem = _PLURAL.sub("", word) if word.endswith("s") and len(word) > 3 else word
    if stem.endswith(("ie", "se", "xe", "ze", "che", "she")):
        stem = stem[:-1]
    return stem[:-1] + "i" if stem.endswith("y") else stem.rstrip("s") or stem
