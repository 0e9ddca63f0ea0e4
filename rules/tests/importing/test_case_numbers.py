from rules.importing.books import read_book


def depths(tmp_path, numbers):
    path = tmp_path / "book.md"
    path.write_text("\n\n".join(f"[{number}] Barges move." for number in numbers))
    return [rule.depth for rule in read_book([path]).rules]


def test_wargame_cases_nest_under_their_section(tmp_path):
    numbers = ["6.0", "6.1", "6.11", "6.12", "6.2", "6.3", "6.31", "7.0"]
    assert depths(tmp_path, numbers) == [0, 1, 2, 2, 1, 1, 2, 0]


def test_an_eleventh_rule_is_no_case_of_the_first(tmp_path):
    assert set(depths(tmp_path, [f"6.{n}" for n in range(1, 13)])) == {0}
