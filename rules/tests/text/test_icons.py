import pytest

from rules.text.diff import diff_texts
from rules.text.icons import IconInfo, IconLinker, with_icons
from rules.text.markup import render, render_diff, render_spans
from rules.text.resolution import Span

GUST = IconInfo("gust", "a gust", "/gust", 8, 8)
LULL = IconInfo("lull", "a lull", "/lull", 8, 8)
LINK = IconLinker({"gust": GUST, "lull": LULL, "突風": GUST}.get, lambda _reference: "/rule")


@pytest.mark.parametrize(
    "text",
    [
        "Roll {gust}.",
        "Roll {Gust}.",
        "2{突風}",
        "**{gust}**",
        "- {gust}",
        "> {gust}",
        "## {gust}",
        "| a |\n| --- |\n| {gust} |",
        "[{gust}](https://example.org)",
        "On {gust}, see Cover.",
        "See Cover {gust} and rule 4.2.",
    ],
)
def test_an_icon_shows_wherever_text_can_be(text):
    assert render(text, LINK).count(GUST.html) == 1


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{Storm}", "{Storm}"),
        ("`{gust}`", "<code>{gust}</code>"),
        ("```\n{gust}\n```", "<code>{gust}</code>"),
        (r"\{gust}", "{gust}"),
        ("{ gust }", "{ gust }"),
        ("\x02gust\x03", "<p>gust</p>"),
        (f"![a {{gust}}](/pictures/{'a' * 64})", 'alt="a {gust}"'),
    ],
)
def test_other_braces_stay_as_typed(text, shown):
    html = render(text, LINK)

    assert shown in html
    assert 'class="icon"' not in html


def test_games_share_cached_html_but_not_icons():
    assert GUST.html in render("Roll {gust}.", LINK)
    assert render("Roll {gust}.") == "<p>Roll {gust}.</p>"
    assert LULL.html in render("Roll {gust}.", IconLinker({"gust": LULL}.get))


def test_a_diff_swaps_whole_icons():
    (html,) = render_diff(diff_texts("Climb on {gust} only.", "Climb on {lull} only."), LINK)

    assert html == f"<p>Climb on <del>{GUST.html}</del><ins>{LULL.html}</ins> only.</p>"


def test_an_icon_whose_name_alone_was_changed_is_marked():
    (block,) = render_spans([Span("Climb on {"), Span("lull", 1), Span("} only.")], LINK)

    assert block.html == f'<p>Climb on <mark class="changed">{LULL.html}</mark> only.</p>'


def test_a_label_and_the_words_round_an_icon_stay_text():
    link = IconLinker({"x": IconInfo("x", '"><b>', "/x", 8, 8)}.get)

    assert "<b>" not in render("{x}", link) + with_icons("<b>{x}", link)
