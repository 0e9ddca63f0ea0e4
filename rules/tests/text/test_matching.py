from rules.text.finder import Candidate
from rules.text.matching import match_editions


def edition(first_key, *rules):
    """Each rule is its title, its number and the position of its parent."""
    return [
        Candidate(key, title, number, (), None if parent is None else first_key + parent, "")
        for key, (title, number, parent) in enumerate(rules, first_key)
    ]


def test_repeated_titles_follow_their_parents():
    old = edition(
        0, ("Heron", "", None), ("Actions", "", 0), ("Gull", "", None), ("Actions", "", 2)
    )
    new = edition(
        10, ("GULL", "", None), ("Actions", "", 0), ("Heron", "", None), ("Actions", "", 2)
    )
    assert match_editions(old, new) == {10: 2, 11: 3, 12: 0, 13: 1}


def test_a_renumbered_rule_keeps_its_identity_and_a_reused_number_gets_none():
    new = edition(10, ("Rain", "1", None), ("Fog", "2", None))
    assert match_editions(edition(0, ("Fog", "1", None)), new) == {11: 0}


def test_untitled_rules_follow_their_numbers_under_a_renamed_heading():
    old = edition(0, ("Air", "", None), ("", "1.1", 0), ("", "1.2", 0))
    new = edition(10, ("Sky", "", None), ("", "1.2", 0), ("", "1.3", 0))
    assert match_editions(old, new) == {11: 2}


def test_a_moved_rule_is_matched_only_if_its_title_is_unique():
    old = edition(0, ("Air", "", None), ("Fog", "", 0), ("Notes", "", 0), ("Notes", "", 1))
    new = edition(10, ("Sky", "", None), ("Fog", "", 0), ("Notes", "", 0))
    assert match_editions(old, new) == {11: 1}


def test_repeated_paths_are_paired_in_order():
    example = ("Example", "", None)
    new = edition(10, example, example, example)
    assert match_editions(edition(0, example, example), new) == {10: 0, 11: 1}
