from hypothesis import given, settings
from pydantic import TypeAdapter

from rules.tests.text.markup_samples import edited_texts
from rules.text.diff import BlockDiff, align, diff_texts, split_words
from rules.text.structure.blocks import join_blocks


@settings(derandomize=True, deadline=None)
@given(edited_texts())
def test_the_two_sides_rebuild_both_texts(texts):
    diff = diff_texts(*texts)
    old, new = [block.old for block in diff], [block.new for block in diff]
    assert (join_blocks(*old), join_blocks(*new)) == texts


def test_an_edited_block_pairs_with_its_old_self_not_with_an_inserted_one():
    old = "Deal five cards.\n\nThe youngest player takes the first turn."
    new = "Deal five cards.\n\nShuffle well.\n\nThe oldest player takes the first turn."
    diff = diff_texts(old, new)
    assert diff[1] == BlockDiff("", "Shuffle well.")
    assert [block.changed for block in diff] == [False, True, True]
    assert diff[2].old.startswith("The youngest")


def test_a_rewritten_block_stands_beside_the_one_it_replaces():
    assert diff_texts("Roll twice.", "Draw a card.") == (BlockDiff("Roll twice.", "Draw a card."),)


def test_a_diff_survives_being_stored_as_json():
    diff, adapter = diff_texts("One.\n\nTwo.", "Two."), TypeAdapter(tuple[BlockDiff, ...])
    assert adapter.validate_json(adapter.dump_json(diff)) == diff


def test_numbers_and_contractions_are_one_word_and_cjk_is_split_by_character():
    words = split_words("can't take -1.5 or 1/2, 手札D6")
    assert [w for w in words if w != " "] == [
        "can't",
        "take",
        "-1.5",
        "or",
        "1/2",
        ",",
        *"手札",
        "D6",
    ]


def test_texts_too_long_to_compare_closely_still_pair_in_order():
    old = ["start", *(f"a{n}" for n in range(11_000)), "end"]
    new = ["start", *(f"b{n}" for n in range(11_000)), "end"]
    assert align(old, new) == [(n, n) for n in range(len(old))]
