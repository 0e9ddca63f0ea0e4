import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.text.search.documents import Document, Level
from rules.text.search.query import parse_query
from rules.text.search.snippets import make_snippet
from rules.text.search.tokens import tokenise


def finds(typed, text, language="en"):
    document = Document("", text, language)
    words = parse_query(typed, (language,)).needed
    return all(any(document.level(probe) for probe in word.probes) for word in words)


def snippet(typed, text):
    query = parse_query(typed, ("en",))
    pieces = make_snippet(Document("", text, "en"), query, {w.text: 1 for w in query.needed})
    return "".join(f"[{piece}]" if is_match else piece for piece, is_match in pieces)


@pytest.mark.parametrize(
    ("typed", "text", "language"),
    [
        ("collisions", "A collision ends the move.", "en"),
        ("colli", "A collision ends the move.", "en"),
        ("runni", "Running is loud.", "en"),
        ("melee", "A MÊLÉE begins.", "en"),
        ("mêlée", "A me\u0302le\u0301e begins.", "en"),
        ("reroll", "You may re-roll it.", "en"),
        ("re-roll", "You may reroll it.", "en"),
        ("re roll", "Two re‑rolls.", "en"),
        ("boats", "The boat’s mast.", "en"),
        ("fire", "Open ﬁre.", "en"),
        ("broadside", "A broad\xadside.", "en"),
        ("1000", "Pay 1,000 coins.", "en"),
        ('3"', "Move 3” ahead.", "en"),
        ("3 inches", 'Move 3" ahead.', "en"),
        ('"move 3"', "Move 3 hexes.", "en"),
        ("D6+1", "Roll 2d6 + 1 dice.", "en"),
        ("d6", "Roll 1D6-1.", "en"),
        ("ｄ６", "Roll a D6.", "en"),
        ("4+", "It hits on 4+.", "en"),
        ("702.19b", "See 702.19b.", "en"),
        ("schiffen", "Das Schiff sinkt.", "de"),
        ("strasse", "Die Straße endet.", "de-AT"),
        ("attaque", "L’attaque échoue.", "fr"),
        ("кораблями", "Корабль тонет.", "ru"),
        ("боевая", "Боевой порядок.", "en"),
        ("еще", "Ещё один ход.", "ru"),
        ("衝突", "船が衝突したとき", "ja"),
        ("船", "二隻の帆船", "ja"),
        ("d6", "毎回D6を振る", "ja"),
        ("이동", "배가 이동한다", "ko"),
        ("जहाज़", "जहाज़ डूबता है", "hi"),
    ],
)
def test_a_word_is_found_however_it_is_written(typed, text, language):
    assert finds(typed, text, language)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ('3"', "Move 3 hexes."),
        ("D6+1", "Roll D6-1, then 1 more."),
        ("4.2", "Move 42 or 4 or 2."),
        ("4", "Move 40."),
        ("12", "Roll 1-2."),
        ("衝突", "突然の衝撃"),
        ("rocks", "![A boat](/pictures/rocks)"),
    ],
)
def test_a_near_miss_is_not_a_match(typed, text):
    assert not finds(typed, text)


def test_a_term_has_the_level_of_its_best_place():
    text = "**Keel.** A keel steadies a hull. Tar the hull, and paint the hull.\n\nMind the mast."
    levels, _ = Document("4.2 Boats", text, "en", (7,)).analyse()
    assert [levels[term] for term in ("4.2", "boat", "@7", "keel", "hull", "mast")] == [
        *[Level.TITLE] * 3,
        Level.LABEL,
        Level.OFTEN,
        Level.MENTION,
    ]


def test_a_snippet_shows_where_the_words_stand_together():
    text = f"An anchor is heavy. {'Waves roll by. ' * 30}Drop the **anchor** chain. {'Wait. ' * 40}"
    shown = snippet("anchor chain", text)
    assert "Drop the [anchor] [chain]." in shown
    assert shown.startswith("… Waves") and shown.endswith(" …") and len(shown) < 200


def test_a_snippet_marks_only_the_characters_asked_for():
    assert snippet("衝突判定", "船の衝突判定を行う") == "船の[衝突判定]を行う"


def test_a_huge_word_is_one_token():
    assert len(tokenise("a-" * 100_000 + "a")) == 1


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(), st.text(st.sampled_from('ab d6+-."\n*船衝é') | st.characters(), max_size=400))
def test_a_snippet_is_always_a_run_of_the_text(typed, text):
    document = Document("", text, "en")
    query = parse_query(typed + text[-5:], ("en",))
    pieces = make_snippet(document, query, {word.text: 1 for word in query.needed})
    shown = "".join(piece for piece, _ in pieces).removeprefix("… ").removesuffix(" …")
    assert shown in document.text.replace("\n", " ")
