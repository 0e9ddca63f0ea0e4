import pytest

from rules.text.structure.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Pick a boat, e.g. Skiff, from p. 20.", "Row it."],
        ['Move 3.5" or 2".', "Roll 1D6+2.", "See 6.3.2.", "4 boats may race!"],
        ["Row 10 ft. each turn, or 5 ft.", "Then rest."],
        ["Shout “Oars!”", "*Then row.*", "(Gulls follow. They wait.)", "Rest"],
        ["Nimm z. B. Ruder von S. 4.", "Dann rudere."],
        ["Греби, т. е. Плыви, см. стр. 4.", "Отдыхай."],
        ["帆を張る。", "「進め！」と叫ぶ。", "待つ。"],
        ["An open ( bracket.", "Row."],
    ],
)
def test_only_real_stops_end_a_sentence(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences
