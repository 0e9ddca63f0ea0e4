import re

import pytest

from rules.text.citing.references import Reference, dangling_references
from rules.text.markup import render

KNOWN = {
    "title": {"cover", "hiding", "line of sight", "hit and run", "hit", "ram (x)", "creatures"},
    "number": {"4.2", "4.3", "702.19b", "6.3.2", "2a1", "2d6", "3"},
    "page": {"20", "21"},
    "slug": {"cover", "défense"},
}


def link(reference):
    value = reference.value.lower()
    return f"/{value}" if value in KNOWN[reference.kind] else None


def linked(markdown):
    return re.findall(r'<a href="/[^"]*">(.*?)</a>', render(markdown, link))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Duck; see Cover for more.", ["Cover"]),
        ("Duck (see “Cover”).", ["Cover"]),
        ('See "Cover," "Hiding," and "Hit."', ["Cover", "Hiding", "Hit"]),
        ("See also Line of sight.", ["Line of sight"]),
        ("For this, see the cover rules.", ["cover"]),
        ("See the Hiding table.", ["Hiding"]),
        ("See Cover and Hiding.", ["Cover", "Hiding"]),
        ("See Hit and Run, Moats, or Cover.", ["Hit and Run", "Cover"]),
        ("See Ram (X).", ["Ram (X)"]),
        ("See **Cover** on p. 20.", ["Cover", "p. 20"]),
        ("Use rule 4.2, §4.3 or Section 6.3.2.", ["rule 4.2", "§4.3", "Section 6.3.2"]),
        ("Use rules 702.19b and 4.2.", ["rules 702.19b", "4.2"]),
        ("As in 2a1 (6.3.2), or (4.2).", ["2a1", "6.3.2", "4.2"]),
        ('Read "rule 4.2" again.', ["rule 4.2"]),
        ("On page 20, pp. 20–21.", ["page 20", "pp. 20", "21"]),
        ("[Duck](../cover/), [parry](../d%C3%A9fense/), [run](../gone/)", ["Duck", "parry"]),
        ("Move 4.2 inches and roll 2d6 with 3 dice.", []),
        ("Cut a section 3 inches long.", []),
        ("You can see Creatures. Guards see creatures.", []),
        ("`see Cover` and [see Cover, rule 4.2](https://x.example)", []),
    ],
)
def test_known_references_become_links(text, words):
    assert linked(text) == words


def test_a_link_sits_inside_the_formatting_around_it():
    html = render("*Duck; see Cover now.*", link)
    assert html == '<p><em>Duck; see <a href="/cover">Cover</a> now.</em></p>'


def test_one_readers_links_never_reach_another():
    assert 'href="/a?x=1&amp;y=&quot;"' in render("See Cover.", lambda _: '/a?x=1&y="')
    assert render("See Cover.", lambda _: None) == render("See Cover.") == "<p>See Cover.</p>"


def test_sure_references_that_lead_nowhere_are_reported_once():
    text = "[Run](../gone/), see Siege Towers for more.\n\n"
    text += "- See Cover and *Moats*.\n- Rule 9.9, rule 9.9"
    assert dangling_references(text, link) == [
        Reference("slug", "gone"),
        Reference("title", "Siege Towers"),
        Reference("title", "Moats"),
        Reference("number", "9.9"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "See below, or see Below.",
        "See Page 99 and p. 98.",
        "See Table 3, or see the Weather table.",
        "Ships that can see Forts may fire 2.5 inches (1.2.3).",
        "See Hit and Run.",
        "See Rule 4.2.",
        "`rule 9.9` [see Moats](https://x.example)",
        "```\nsee Moats\n```",
    ],
)
def test_doubtful_or_known_references_are_not_reported(text):
    assert dangling_references(text, link) == []
