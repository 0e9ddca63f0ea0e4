import pytest

from rules.errors import InputError
from rules.importing.decoding import MAX_TEXT_BYTES, decode_text, read_text
from rules.importing.front_matter import split_front_matter

TEXT = "Café “rules”\nZwölf Würfel\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode_text(TEXT.replace("\n", line_end).encode(encoding), "a.md") == TEXT


def test_accents_are_composed_and_invisible_characters_go():
    assert decode_text("Cafe\u0301 bal\xadlast\x02".encode(), "a.md") == "Café ballast"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \n", "is empty"),
        (b"ab\x00cd", "binary"),
        (b"%PDF-1.7 text", "binary"),
        (bytes(range(1, 128)), "binary"),
        (b"\xff\xfea", "cut short"),
        (TEXT.encode() + b"\xe9", "line 3"),
    ],
)
def test_a_file_that_is_not_text_is_refused_by_name(data, cause):
    with pytest.raises(InputError, match=f"“a.md”.*{cause}"):
        decode_text(data, "a.md")


def test_missing_files_folders_and_huge_files_are_refused(tmp_path):
    with (tmp_path / "huge.md").open("wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    for name, cause in [("gone.md", "doesn't exist"), (".", "folder"), ("huge.md", "20 MB")]:
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1.10", "1.10"),
        ("Kites: the game", "Kites: the game"),
        ('"A \\"big\\" sky"', 'A "big" sky'),
        ("'Pilot''s book'", "Pilot's book"),
        ('[RB, "Core, revised"]', ["RB", "Core, revised"]),
        ("\n  - RB\n  - Core", ["RB", "Core"]),
        (">\n  one\n  two", "one two"),
    ],
)
def test_front_matter_values_stay_as_written(written, value):
    assert split_front_matter(f"---\nKey: {written}\n---\nBody")[0] == {"key": value}


def test_the_body_keeps_its_line_numbers():
    assert split_front_matter("---\na: b\n---\nBody")[1] == "\n\n\nBody"


@pytest.mark.parametrize("text", ["---\nJust a sentence.\n---\nBody", "---\na: b\nBody", "a: b"])
def test_prose_between_rule_lines_is_not_front_matter(text):
    assert split_front_matter(text) == ({}, text)
