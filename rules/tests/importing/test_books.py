import html
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from rules.errors import InputError
from rules.importing.books import read_book
from rules.text.structure.blocks import normalise


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.fixture
def read(tmp_path):
    return lambda text: read_book([write(tmp_path, {"book.md": text}) / "book.md"])


def contents(book):
    return [
        "  " * rule.depth + "|".join(filter(None, (rule.number, rule.title))) for rule in book.rules
    ]


def texts(book):
    return [rule.text for rule in book.rules]


def doubts(book):
    return " ".join(doubt.message for doubt in book.doubts)


def test_headings_of_every_style_nest_without_gaps(read):
    book = read(
        "Flight\n======\n#### **Lift** ##\n{: .note }\nUp.\n\nDrag\n---\n## Fog {#fog .x}\n"
        "<h3>Mist</h3>\n\n# Combat\nA sentence.\n---\n```\n# code\n```\n> ## Boxed"
    )
    assert contents(book) == ["Flight", "  Lift", "  Drag", "  Fog", "    Mist", "Combat"]
    assert book.rules[1].text == "Up."
    assert book.rules[-1].text == "A sentence.\n\n```\n# code\n```\n\n> ## Boxed"


@pytest.mark.parametrize(
    ("heading", "read_as"),
    [
        ("4.2 Evading", "4.2|Evading"),
        ("100. General", "100|General"),
        ("**4.2** Evading", "4.2|Evading"),
        ("4.2 – Evading (p. 3)", "4.2|Evading"),
        ("4.2", "4.2"),
        ("100 Omens", "100 Omens"),
        ("2d6 Omens", "2d6 Omens"),
        ("1st Round", "1st Round"),
        ('3.5" Bases', '3.5" Bases'),
    ],
)
def test_a_number_that_opens_a_heading_is_its_rule_number(read, heading, read_as):
    assert contents(read(f"## {heading}\nText.")) == [read_as]


def test_bare_whole_numbers_count_only_in_a_sequence(read):
    assert contents(read("## 1 Setup\n## 2 Play")) == ["1|Setup", "2|Play"]
    assert contents(read("## 2 Players\n## 3 Players")) == ["2 Players", "3 Players"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("lines", "outline"),
    [
        (
            ["702.19. Gale", "702.19a Blow", "702.19b Blow more", "702.20. Calm"],
            ["702.19", "  702.19a", "  702.19b", "702.20"],
        ),
        (
            [
                "- 2d) Crew:",
                "    - 2d1) One",
                "    - 2d2) Two",
                "        - 2d2a) Three",
                "- 2e) Go",
            ],
            ["2d", "  2d1", "  2d2", "    2d2a", "2e"],
        ),
        (
            ["**6.0** Air", "**6.3** Wind", "**6.3.2** Kites fly", "**6.10** Rain"],
            ["6.0", "  6.3", "    6.3.2", "  6.10"],
        ),
        (
            ["100. General", "100.1. Play fair", "101. Dice", "101.1. Roll"],
            ["100", "  100.1", "101", "  101.1"],
        ),
        (["4d) Crew", "- 4d2) Two", "- 4d6) Six"], ["4d", "  4d2", "  4d6"]),
        (["1. Air", "1.1 Up", "2. Sea", "3. Land"], ["1", "  1.1", "2", "3"]),
        (["1.1 Up", "1.2 Points win", "1.5 Down", "1.6 Out"], ["1.1", "1.2", "1.5", "1.6"]),
        (["A1) Start", "A1a) Wait", "A1a+) Still wait"], ["A1", "  A1a", "    A1a+"]),
    ],
)
def test_numbered_paragraphs_nest_by_their_numbers(read, lines, outline, gap):
    assert contents(read(gap.join(lines))) == outline


def test_what_follows_a_numbered_paragraph_stays_with_it(read):
    book = read(
        "## Air\n6.1 Kites fly, as in\n7.4.2 below.\n\n"
        "Example: up.\n\n1. Run\n2. Let go\n\n6.2 Land."
    )
    assert contents(book) == ["Air", "  6.1", "  6.2"]
    assert (
        book.rules[1].text == "Kites fly, as in 7.4.2 below.\n\nExample: up.\n\n1. Run\n2. Let go"
    )


@pytest.mark.parametrize(
    "line",
    [
        "1. Roll.\n2. Move.",
        "1) Roll.",
        '3.5" of movement is lost.',
        "3.5 inches is the limit.",
        "1.5 times the cost is due.",
        "2.5 GP buys rope.",
        "1.000 Taler sind genug.",
        "2d6 Crew flee.",
        "2d6) Crew flee.",
        "**1d4:** Crew flee.",
        "- 3W6. Schaden",
        "1.5 Hours of rest heal.",
        "Range | Hit\n--- | ---\n1.5 | Yes",
        "12.03.2024 Revised.",
    ],
)
def test_lists_measurements_and_dice_are_not_rules(read, line):
    assert contents(read(f"## Air\n\n{line}")) == ["Air"]


def test_a_contents_list_does_not_repeat_the_rules(read):
    assert contents(read("## Contents\n- 1.1 Fog\n## 1.1 Fog\nThick.")) == ["Contents", "1.1|Fog"]


@pytest.mark.parametrize(
    ("line", "title", "text"),
    [
        ("6.1 **Fog.** Ships slow.", "Fog", "Ships slow."),
        ("6.1 **_Fog._** Ships slow.", "Fog", "Ships slow."),
        ("**6.1 Fog:** Ships slow.", "Fog", "Ships slow."),
        ("**6.1** _Fog_: ships slow.", "Fog", "ships slow."),
        ("**6.1 Fog**\nShips slow.", "Fog", "Ships slow."),
        ("6.1 **Heavy** ships slow.", "", "**Heavy** ships slow."),
        ("6.1\\. Ships slow.", "", "Ships slow."),
    ],
)
def test_a_numbered_paragraph_is_titled_by_its_opening_name(read, line, title, text):
    [rule] = read(line).rules
    assert (rule.number, rule.title, rule.text) == ("6.1", title, text)


def test_a_lone_top_heading_is_the_title_and_buries_nothing(read):
    book = read("Demo.\n# Kites\nA game.\n## Air\n### Fog\n## Sea")
    assert (book.title, contents(book)) == ("Kites", ["Kites", "Air", "  Fog", "Sea"])
    assert book.rules[0].text == "Demo.\n\nA game."
    assert contents(read("# Kites\n## Air\nUp.")) == ["Air"]


def test_a_lone_chapter_is_not_mistaken_for_the_title(read):
    book = read("---\ntitle: Kites\n---\n# Movement\n## Drift\nSlide.")
    assert (book.title, contents(book)) == ("Kites", ["Movement", "  Drift"])


def test_text_before_the_first_heading_is_a_rule(read):
    book = read("Welcome.\n# Air\n# Sea")
    assert (contents(book), book.rules[0].text) == (["Introduction", "Air", "Sea"], "Welcome.")


def test_front_matter_is_read_despite_a_bom_and_crlf(read):
    book = read(
        "\ufeff---\r\ntitle: Kites\r\nedition: 1.10\r\nlanguage: no\r\nlicense: CC0\r\n"
        "aliases: [Core, Basics]\r\n---\r\n## Air\r\nUp\r\nhigh."
    )
    assert (book.title, book.edition, book.language, book.licence) == ("Kites", "1.10", "no", "CC0")
    assert (book.aliases, texts(book)) == (("Core", "Basics"), ["Up high."])


def test_a_rule_is_on_the_pages_of_its_heading_and_own_text(read):
    book = read(
        "## Cover\n<!-- page 4 -->\n## Air\nUp\n<!-- page 5 -->\nhigh.\n\n<!-- page 6 -->\n\n"
        "### Fog\nThick <!-- page 7 --> soup.\n## Sea\n"
    )
    assert [rule.pages for rule in book.rules] == [(), (4, 5), (6, 7), (7,)]
    assert texts(book)[1:3] == ["Up high.", "Thick soup."]


def test_a_heading_may_state_its_pages(read):
    book = read("<!-- page 2 -->\n## Air (p. 20)\nUp.\n## Sea (pp. 20–21)\n## Ram (X)")
    assert [(rule.title, rule.pages) for rule in book.rules] == [
        ("Air", (20,)),
        ("Sea", (20, 21)),
        ("Ram (X)", (2,)),
    ]


def test_links_lead_to_rules_and_dead_ones_become_words(tmp_path):
    air = (
        "# Air\n[a](#notes) [b](#notes-1) [c](2.md#notes) [d](2.md) [e](#tide) [f][] [g](#gone) "
        "[h](https://example.com 'Site') [i](#here) [j](javascript:go())\n"
        "## Notes\n## Notes\n\n[f]: #air"
    )
    sea = '# Sea {#tide}\n<a id="here"></a>\n## Notes'
    book = read_book([write(tmp_path, {"1.md": air, "2.md": sea})])
    assert book.rules[0].text == (
        "[a](#rule-1) [b](#rule-2) [c](#rule-4) [d](#rule-3) [e](#rule-3) [f](#rule-0) g "
        "[h](https://example.com) [i](#rule-4) j"
    )
    assert "#gone" in doubts(book)


def test_a_footnote_moves_to_the_rule_that_uses_it(read):
    book = read("## Air\nUp.[^a]\n## Sea\nDown.\n\n[^a]: Not in\n  fog.\n[^b]: Unused.")
    assert texts(book) == ["Up.¹\n\n> ¹ Not in fog.", "Down.\n\nb: Unused."]


@pytest.mark.parametrize(
    "box",
    [
        "> **Tip**\n>\n> Climb.",
        "::: note Tip\nClimb.\n:::",
        "!!! tip\n    Climb.",
        "> [!TIP]\n>\n> Climb.",
    ],
)
def test_example_boxes_of_every_dialect(read, box):
    assert texts(read(f"## Air\n{box}\n\nAfter.")) == ["> **Tip**\n>\n> Climb.\n\nAfter."]


def test_braces_that_belong_to_the_game_are_kept(read):
    assert texts(read("## Air\nPay {2}{T} for card {#12}, or {.5}.")) == [
        "Pay {2}{T} for card {#12}, or {.5}."
    ]


def test_scripts_styles_and_comments_are_left_out_with_a_doubt(read):
    book = read("## Air\n<script>\n# go()\n</script><style>p {}</style><!-- draft -->Up.")
    assert texts(book) == ["Up."]
    assert "1 script, 1 style, 1 comment" in doubts(book)


def test_pictures_are_found_from_each_file(tmp_path):
    write(tmp_path, {"text/a.md": "## Air\n![Map][m]\n\n![Lost](gone.png)\n\n[m]: ../map.png"})
    Image.new("RGB", (4, 4)).save(tmp_path / "map.png")
    book = read_book([tmp_path])
    assert texts(book) == [f"![Map](/pictures/{book.pictures[0].digest})\n\nLost"]
    assert "gone.png" in doubts(book)


def test_a_folder_is_read_in_natural_order_without_its_notes(tmp_path):
    files = {"10-end.md": "# End", "2-air.md": "# Air", "3-sea-rules.md": "## Tide\n## Foam"}
    files |= {
        "README.md": "# No",
        "LICENSE.txt": "No",
        "old.pdf": "No",
        "4/source-magic.md": "# Magic",
    }
    steps = []
    book = read_book([write(tmp_path, files)], steps.append)
    assert contents(book) == ["Air", "Sea rules", "  Tide", "  Foam", "Magic", "End"]
    assert all(name in doubts(book) for name in ("README.md", "LICENSE.txt", "old.pdf"))
    assert steps[0] == "Reading 2-air.md (1 of 4)"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("book.pdf", "isn't a .pdf file inside"),
        ("gone.md", "doesn't exist"),
        ("empty.md", "is empty"),
        ("bare.md", "No rules"),
        ("notes", "no chapters"),
        ("n" * 300, "can't be read"),
    ],
)
def test_what_is_not_a_book_is_refused(tmp_path, name, cause):
    write(tmp_path, {"book.pdf": "x", "empty.md": "", "bare.md": "# Kites", "notes/README.md": "x"})
    with pytest.raises(InputError, match=cause):
        read_book([tmp_path / name])


PIECES = [
    *("\n", "\n\n", "# ", "### ", "---", "===", "- ", "    ", "> ", "```", " | ", "**", "_", ":::"),
    *("1. ", "2a1) ", "6.3 ", "word ", "[", "](", ")", "![", "[^a]", "[^a]: ", "[a]: #b", "{#a}"),
    *("<table>", "<td rowspan=2>", "<ul><li>", "</ul>", "<b>", "</b>", "<a id='a'>", "<pre>"),
    *("<!-- page 3 -->", "<!--", "-->", "&#2;"),
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_markdown_gives_a_sound_outline(tmp_path_factory, pieces):
    folder = write(tmp_path_factory.getbasetemp(), {"any.md": "Start.\n\n" + "".join(pieces)})
    depth = -1
    for rule in read_book([folder / "any.md"]).rules:
        assert 0 <= rule.depth <= depth + 1
        assert (rule.title or rule.number) and rule.title.isprintable()
        assert normalise(rule.text) == rule.text
        depth = rule.depth


def words(text):
    return Counter(re.findall(r"[^\W_]+", text))


@pytest.mark.parametrize(
    "name", ["srd-5.2.1/classes.md", "fate-condensed/fate-condensed.md", "black-hack/german-1.1.md"]
)
def test_no_word_of_a_real_book_is_lost(shared, name):
    path = shared / "corpus" / name
    seen = html.unescape(re.sub(r"</?[a-z][^<>]*>|\]\([^)]*\)", " ", path.read_text("utf-8")))
    book = read_book([path])
    kept = " ".join(f"{rule.number} {rule.title} {rule.text}" for rule in book.rules)
    assert not words(seen) - words(f"{book.title} {kept}")


def charms(interlude):
    first = "".join(f"#### {name}\n\nText.\n\n" for name in ("Ash", "Bud", "Cog", "Dew", "Elm"))
    rest = "".join(f"#### {name}\n\nText.\n\n" for name in ("Fog", "Gum", "Hex"))
    return f"## Charms\n\n{first}{interlude}\n\n{rest}## Gear\n\nText."


@pytest.mark.parametrize(("title", "part"), [("##", "####"), ("####", "###")])
def test_a_profile_inside_an_alphabetical_list_belongs_to_the_item_before(read, title, part):
    book = read(charms(f"{title} Bark Imp\n\nSmall.\n\n{part} Tricks\n\nBites."))
    assert contents(book)[5:9] == ["  Elm", "    Bark Imp", "      Tricks", "  Fog"]


def test_a_list_stays_together_after_many_chapters(read):
    chapters = "".join(f"## Part {letter}\n\nText.\n\n" for letter in "UVWXYZ")
    book = read(chapters + charms("## Imp\n\nSmall.\n\n#### Tricks\n\nBites."))
    assert contents(book)[12:15] == ["    Imp", "      Tricks", "  Fog"]


def test_a_heading_that_parts_an_alphabetical_list_keeps_its_items(read):
    book = read(charms("## Later charms\n\nThe rest."))
    assert contents(book)[5:8] == ["  Elm", "Later charms", "  Fog"]
