"""Generated texts, and a strict reading of HTML, for the tests of diffs and rendering."""

from html.parser import HTMLParser

from hypothesis import strategies as st

from rules.text.structure.blocks import normalise

PICTURE = "/pictures/" + "a" * 64
OTHER_PICTURE = "/pictures/" + "b" * 64

_TEXT = {"strong", "em", "code", "a", "ins", "del", "mark", "br", "img"}
_BLOCKS = {"p", "ul", "ol", "div", "blockquote", "figure", "pre", "h4", "h5", "h6"}
_CHILDREN = {
    None: _BLOCKS,
    "blockquote": _BLOCKS,
    "ul": {"li"},
    "ol": {"li"},
    "li": _TEXT | {"ul", "ol"},
    "div": {"table"},
    "table": {"thead", "tbody"},
    "thead": {"tr"},
    "tbody": {"tr"},
    "tr": {"th", "td"},
    **{mark: {"br", "img"} for mark in ("ins", "del", "mark")},
}
_ATTRIBUTES = {"href", "rel", "src", "alt", "loading", "class", "scope", "start", "value"}


class _Reader(HTMLParser):
    def __init__(self, without):
        super().__init__()
        self.without, self.open, self.text = without, [], []

    def handle_starttag(self, tag, attrs):
        assert tag in _CHILDREN.get(self.open[-1] if self.open else None, _TEXT), (self.open, tag)
        assert tag != "a" or "a" not in self.open
        assert tag == "div" or set(dict(attrs)) <= _ATTRIBUTES
        if tag == "img":
            self.handle_data(dict(attrs)["src"])
        elif tag == "br":
            self.handle_data(" ")
        else:
            self.open.append(tag)
            self.text.append("" if tag in _TEXT else " ")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag
        self.text.append("" if tag in _TEXT else " ")

    def handle_data(self, data):
        if self.without not in self.open:
            self.text.append(data)


def visible(html, without=None):
    """The words shown, leaving out one element's. Fails on HTML that isn't well formed."""
    reader = _Reader(without)
    reader.feed(html)
    reader.close()
    assert not reader.open
    return " ".join("".join(reader.text).split())


_PIECES = st.sampled_from(
    [
        *["ship ", "moves ", "the ", "two ", "dice. ", "a", "s ", "3", " ", "手", "札"] * 2,
        *["**", "*", "_", "`", "\\", "[", "]", "(", "|", "&amp;", "<b>", "<br>", "\ufffc"],
        *["**bold words** ", "*leaning* ", "[far cover](../cover/) ", "[out](https://x.example) "],
        *["see Cover ", "rule 4.2 ", f"![map]({PICTURE})", f"![map]({OTHER_PICTURE})"],
        *["\n\n", "\n\n", "\n- ", "\n- ", "\n    - ", "\n1. ", "\n> ", "\n> - ", "\n#### "],
        *["\n| a | b |\n| --- | --- |\n| ", "\n| ", " | ", " | ", "\n```\n"],
    ]
)
texts = st.lists(_PIECES, max_size=40).map("".join).map(normalise)


@st.composite
def edited_texts(draw):
    """A text, and the same after a few edits."""
    old = draw(st.lists(_PIECES, min_size=8, max_size=50))
    new = list(old)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(new)))
        new[start : start + draw(st.integers(0, 4))] = draw(st.lists(_PIECES, max_size=4))
    return normalise("".join(old)), normalise("".join(new))


def link_all(reference):
    return f"/{reference.kind}/{reference.value}"
