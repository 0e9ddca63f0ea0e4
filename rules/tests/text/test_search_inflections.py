import pytest

from rules.text.search.inflections import stem_tables


@pytest.mark.parametrize(
    ("language", "word", "ending"),
    [
        ("en", "jump", "ing"),
        ("de", "schiff", "en"),
        ("es", "barco", "s"),
        ("fi", "laiva", "ssa"),
        ("fr", "bateau", "x"),
        ("pl", "statk", "ami"),
        ("pt-BR", "navio", "s"),
        ("ru", "буксир", "ами"),
        ("sv", "skepp", "en"),
        ("uk", "буксир", "ами"),
    ],
)
def test_a_word_takes_endings_that_its_book_never_shows(language, word, ending):
    [paradigms] = stem_tables({word}, language)["paradigms"]
    at = paradigms["endings"].index(ending)
    takers = [(joint, roots) for joint, taken, roots in paradigms["groups"] if taken[at] == "1"]
    assert any(joint == "whole" and word in roots.split() for joint, roots in takers)


def test_a_language_with_no_stemmer_has_no_tables():
    assert stem_tables({"衝突", "ships"}, "ja") == {"forms": "", "paradigms": []}
