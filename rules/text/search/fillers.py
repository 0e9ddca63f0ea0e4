"""The small words of a query, which a rule needn't have to be found. They are spelled folded."""

from functools import lru_cache

from rules.text.search.stems import primary_language

_ASKING = {
    "de": "darf kann muss wann warum was welche welcher wer wie wieviel wo ich",
    "en": "am are can could did do does how is should what whats where which who why may-i must-i "
    "if-i if-my when-can when-do when-does when-i when-is when-my",
    "es": "como cual cuando cuanto cuantos donde puede puedo que quien",
    "fr": "combien comment est peut peux pourquoi puis quand que quel quelle qui je",
    "ru": "где как какой когда кто ли могу может можно почему сколько что я",
}
_LINKING = {
    "de": "am an auf das dem den der des die durch ein eine einem einen einer fur im in ist man "
    "mit oder und von wenn zu",
    "en": "a an and as at be by for from get happen happens if in i into it its many may me much "
    "must my of on or that the their there this through to was we when while with work you your",
    "es": "a al con de del el en es la las los o para por se si un una y",
    "fr": "a au aux avec ce dans de des du en et la le les on ou par pour si sur un une",
    "ru": "в для если и из или к на о по с через",
}


@lru_cache(maxsize=64)
def asking_words(*languages: str) -> frozenset[str]:
    """The words that open a question, and the pairs that do, with a hyphen between."""
    return _words(_ASKING, languages)


@lru_cache(maxsize=64)
def filler_words(*languages: str) -> frozenset[str]:
    return asking_words(*languages) | _words(_LINKING, languages)


def _words(table: dict[str, str], languages: tuple[str, ...]) -> frozenset[str]:
    # A Russian word is no other language's, so it is safe where a book's language is unknown.
    codes = {*map(primary_language, languages), "ru"}
    return frozenset(word for code in codes for word in table.get(code, "").split())
