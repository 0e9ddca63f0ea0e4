"""Words without their endings, by the book's language."""

import re
from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]
from snowballstemmer.ukrainian_stemmer import UkrainianStemmer  # type: ignore[import-untyped]

DEFAULT_LANGUAGE = "en"

_ALGORITHMS = {
    "ar": "arabic",
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "et": "estonian",
    "eu": "basque",
    "fi": "finnish",
    "fr": "french",
    "ga": "irish",
    "hi": "hindi",
    "hu": "hungarian",
    "id": "indonesian",
    "it": "italian",
    "lt": "lithuanian",
    "nb": "norwegian",
    "nl": "dutch",
    "nn": "norwegian",
    "no": "norwegian",
    "pl": "polish",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sr": "serbian",
    "sv": "swedish",
    "tr": "turkish",
    "uk": "ukrainian",
}
_WRITTEN_IN_CYRILLIC = ("russian", "serbian", "ukrainian")
_CYRILLIC = re.compile("[\u0400-\u04ff]")


@lru_cache(maxsize=2048)
def stem(word: str, language: str) -> str:
    """The stem of a folded word. `language` is a tag such as "de" or "pt-BR"."""
    algorithm = algorithm_for(word, language)
    if algorithm is None or len(word) < 3 or (not word.isalpha() and any(map(str.isdigit, word))):
        return word
    return stem_all([word], algorithm)[0] or word


def stem_all(words: list[str], algorithm: str) -> list[str]:
    # A stemmer keeps its place in the word, so threads can't share one.
    # PyStemmer is Snowball compiled, and many times quicker, but it has no Ukrainian.
    stemmer = UkrainianStemmer() if algorithm == "ukrainian" else Stemmer.Stemmer(algorithm, 0)
    return list(stemmer.stemWords(words))


@lru_cache(maxsize=64)
def primary_language(tag: str) -> str:
    return re.split("[-_]", tag.lower())[0]


def algorithm_for(word: str, language: str) -> str | None:
    """The alphabet outranks the label: a sheet needn't be in its book's language."""
    algorithm = _ALGORITHMS.get(primary_language(language))
    if _CYRILLIC.match(word):
        return algorithm if algorithm in _WRITTEN_IN_CYRILLIC else "russian"
    return "english" if algorithm in ("russian", "ukrainian") else algorithm
