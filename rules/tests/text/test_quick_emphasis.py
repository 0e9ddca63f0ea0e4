from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.text.markup.inline import _converted, _simply_emphasised

PIECES = [
    "Hold",
    "fast",
    "2",
    " ",
    " ",
    ".",
    ":",
    "(",
    ")",
    "&",
    "&amp;",
    ">",
    "[",
    "]",
    "é",
    "\xa0",
]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
marks = st.sampled_from(["", "", "*", "**", "_", "**_", "***", "__"])
phrases = st.builds(lambda mark, text: f"{mark}{text}{mark[::-1]}", marks, words)


@given(st.lists(phrases, min_size=1, max_size=4).map(" ".join).map(str.strip))
@example("**_Bite._** _Melee:_ +4 (*reach* 5), **2d6**")
@settings(max_examples=300, deadline=None)
def test_the_quick_reading_of_emphasis_is_the_librarys(text):
    quick = _simply_emphasised(text) if "*" in text or "_" in text else None
    assert quick is None or quick == _converted(text)
