import random

import pytest

from rules.text.comments.anchors import Anchor, anchors_in, locate

SEEDS = range(150)
VOCABULARY = [a + b + c for a in "bdfgklmprst" for b in "aeiou" for c in ("ld", "nt", "rk", "mp")]


def sentence(dice):
    return " ".join(dice.sample(VOCABULARY, dice.randint(7, 11))).capitalize() + "."


def paragraphs(dice):
    return [[sentence(dice) for _ in range(dice.randint(2, 4))] for _ in range(dice.randint(4, 7))]


def joined(text):
    return "\n\n".join(" ".join(paragraph) for paragraph in text if paragraph)


def at(text, p, s):
    """The anchor on the second to fourth words of a sentence, worked out by counting."""
    words = text[p][s].split()
    start = len(joined([*text[:p], [*text[p][:s], words[0]]])) + 1
    return Anchor(joined(text), start, start + len(" ".join(words[1:4])))


def reworded(words, place=5, word="otherwise"):
    parts = words.split()
    return " ".join([*parts[:place], word, *parts[place + 1 :]])


def start(seed):
    dice = random.Random(seed)
    text = paragraphs(dice)
    p = dice.randrange(len(text))
    return dice, text, p, dice.randrange(len(text[p]))


def with_twin(seed, twin):
    """A text in which another paragraph has `twin` of the chosen sentence, in its middle."""
    dice, text, p, s = start(seed)
    other = dice.choice([each for each in range(len(text)) if each != p])
    text[other].insert(1, twin(text[p][s]))
    return dice, text, p, s, other


def test_words_are_followed_through_any_edits_elsewhere():
    for seed in SEEDS:
        dice, text, p, s = start(seed)
        anchor, kept = at(text, p, s), text[p][s]
        for paragraph in text:
            edits = [dice.choice([each, reworded(each), sentence(dice), ""]) for each in paragraph]
            paragraph[:] = filter(None, edits + [kept] * (kept in paragraph and kept not in edits))
        text.insert(0, [sentence(dice)])
        assert locate(anchor, joined(text)) == at(text, p + 1, text[p + 1].index(kept)), seed


def test_words_are_followed_when_their_own_sentence_is_edited_and_moved_with_its_paragraph():
    for seed in SEEDS:
        dice, text, p, s = start(seed)
        anchor, own = at(text, p, s), text[p]
        own[s] = reworded(own[s])
        dice.shuffle(text)
        assert locate(anchor, joined(text)) == at(text, text.index(own), s), seed


@pytest.mark.parametrize("twin", [str, reworded], ids=["duplicate", "near-twin"])
def test_twins_keep_their_own_comments_when_paragraphs_move(twin):
    for seed in SEEDS:
        dice, text, p, s, other = with_twin(seed, twin)
        anchors = [(at(text, p, s), text[p], s), (at(text, other, 1), text[other], 1)]
        dice.shuffle(text)
        for anchor, paragraph, index in anchors:
            assert locate(anchor, joined(text)) == at(text, text.index(paragraph), index), seed


@pytest.mark.parametrize("twin", [str, reworded], ids=["duplicate", "near-twin"])
@pytest.mark.parametrize("fate", ["deleted", "reworded", "paragraph deleted"])
@pytest.mark.parametrize("twin_edited", [False, True])
def test_words_that_are_gone_never_jump_to_a_twin(twin, fate, twin_edited):
    for seed in SEEDS:
        dice, text, p, s, other = with_twin(seed, twin)
        anchor = at(text, p, s)
        if twin_edited:
            text[other][1] = reworded(text[other][1], 4, "besides")
        text[p][s : s + 1] = [reworded(text[p][s], 2)] if fate == "reworded" else []
        if fate == "paragraph deleted":
            del text[p]
        dice.shuffle(text)
        assert locate(anchor, joined(text)) is None, seed


def test_a_near_twin_that_takes_on_the_deleted_wording_does_not_take_its_comments():
    for seed in SEEDS:
        _, text, p, s, other = with_twin(seed, reworded)
        anchor = at(text, p, s)
        text[other][1] = text[p].pop(s)
        assert locate(anchor, joined(text)) is None, seed


def test_a_copy_made_later_does_not_draw_the_comment_away():
    for seed in SEEDS:
        dice, text, p, s = start(seed)
        anchor = at(text, p, s)
        text.insert(0, [sentence(dice), text[p][s], sentence(dice)])
        assert locate(anchor, joined(text)) == at(text, p + 1, s), seed


def whole(text, p):
    [anchor] = anchors_in(joined(text), paragraph=p)
    return anchor


@pytest.mark.parametrize("has_twin", [False, True])
def test_a_whole_paragraph_is_followed_through_a_small_edit(has_twin):
    for seed in SEEDS:
        dice, text, p, s = start(seed)
        if has_twin:
            text.append([reworded(each, 1, "twin") for each in text[p]])
        anchor = whole(text, p)
        text[p][s] = reworded(text[p][s])
        text.insert(0, [sentence(dice)])
        assert locate(anchor, joined(text)) == whole(text, p + 1), seed


@pytest.mark.parametrize("twin_edited", [False, True])
@pytest.mark.parametrize("is_rewritten", [False, True])
def test_a_paragraph_that_is_gone_never_jumps_to_a_similar_one(twin_edited, is_rewritten):
    for seed in SEEDS:
        dice, text, p, s = start(seed)
        own, twin = text[p], [reworded(each, 1, "twin") for each in text[p]]
        text.insert(dice.randint(0, len(text)), twin)
        anchor = whole(text, text.index(own))
        own[:] = [sentence(dice)] * is_rewritten
        if twin_edited:
            twin[s] = reworded(twin[s])
        assert locate(anchor, joined(text)) is None, seed


@pytest.mark.parametrize(
    ("old", "words", "new", "before"),
    [
        ("Draw two cards.", "two cards", "Draw three cards.\n\nDiscard two cards at dusk.", None),
        ("Move 2 squares.", "2", "Move 12 squares.", None),
        ("Run. Roll a die. Stop.", "Roll a die.", "Run.\n\nRoll a die. Stop.", ""),
        ("Run.\n\nRoll a die.", "a die", "Run. Then roll a die.", "Run. Then roll "),
        (
            "山札から二枚引く。手番を終える。",
            "手番",
            "山札から三枚引く。手番を終える。",
            "山札から三枚引く。",
        ),
    ],
)
def test_everyday_edits(old, words, new, before):
    [anchor] = anchors_in(old, words)
    found = locate(anchor, new)
    assert (found and found.around[0]) == before


def test_words_repeated_within_a_sentence_keep_their_place():
    [anchor] = anchors_in("Roll a die and add a die to it.", "a die", before="and add")
    assert locate(anchor, "Now roll a die and add a die to it.").around[1] == " to it."
    assert locate(anchor, "Roll a die and add one to it.") is None


def test_typed_words_match_whatever_their_case_spacing_icons_and_quotation_marks():
    text = "The kite’s tail costs {coin} two.\n\nA tailwind helps the tail."
    assert [each.quote for each in anchors_in(text, "KITE'S  tail costs two")] == [
        "kite’s tail costs {coin} two"
    ]
    assert [each.paragraph for each in anchors_in(text, "tail")] == [0, 1]
    assert [each.quote for each in anchors_in(text, "ailwi")] == ["tailwind"]
    assert [each.quote for each in anchors_in(text, paragraph=1)] == ["A tailwind helps the tail."]
    assert anchors_in(text, "costs", paragraph=1) == anchors_in(text, "{coin}") == []
