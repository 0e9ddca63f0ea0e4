from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings

from rules.tests.text.markup_samples import PICTURE, link_all, texts, visible
from rules.text.cache import BoundedCache
from rules.text.markup import render
from rules.text.markup.writing import Template
from rules.text.structure.blocks import normalise

OUTSIDE = 'rel="nofollow ugc noopener"'


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("", ""),
        ("**Hold** *fast*, `now`", "<p><strong>Hold</strong> <em>fast</em>, <code>now</code></p>"),
        ("One<br>\ntwo", "<p>One<br>two</p>"),
        ("# Top", "<h4>Top</h4>"),
        ("##### Low", "<h5>Low</h5>"),
        ("3. c\n4. d\n7. g", '<ol start="3"><li>c</li><li>d</li><li value="7">g</li></ol>'),
        ("- a\n    1. b\n- c", "<ul><li>a<ol><li>b</li></ol></li><li>c</li></ul>"),
        ("> Say:\n>\n> - go", "<blockquote><p>Say:</p><ul><li>go</li></ul></blockquote>"),
        ("```\n<b> *x*\n```", "<pre><code>&lt;b&gt; *x*</code></pre>"),
        (
            f"![A & B]({PICTURE})",
            f'<figure><img src="{PICTURE}" alt="A &amp; B" loading="lazy"></figure>',
        ),
        (
            "[a](https://x.example/?a&b)",
            f'<p><a href="https://x.example/?a&amp;b" {OUTSIDE}>a</a></p>',
        ),
        (
            "At http://x.example.",
            f'<p>At <a href="http://x.example" {OUTSIDE}>http://x.example</a>.</p>',
        ),
    ],
)
def test_markdown_becomes_html(markdown, html):
    assert render(markdown) == html


def test_a_table_scrolls_and_its_header_cells_have_scope():
    assert render("| Roll |\n| --- |\n| a \\| b |") == (
        '<div class="table-scroll" tabindex="0" role="group" aria-label="Table"><table>'
        '<thead><tr><th scope="col">Roll</th></tr></thead>'
        "<tbody><tr><td>a | b</td></tr></tbody></table></div>"
    )


def test_an_empty_header_is_left_out():
    assert "<th" not in render("|  |  |\n| --- | --- |\n| 1 | 2 |")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)"> <!-- note -->',
        "&copy; &amp; &#60; R&D",
        "3*2 plus 4*5, or STR*DEX less A*B",
        "Swords* and axes* cost more",
        "snake_case_name and ____ blanks",
        "[note]: not a definition",
        "\ufffc \ue000 klzzwxh:0000 wzxhzdk:0",
    ],
)
@pytest.mark.parametrize("prefix", ["", "**Note** "])
def test_text_stays_text(prefix, text):
    html = render(prefix + text, link_all)
    assert visible(html) == prefix.replace("*", "") + text
    assert "<em>" not in html


def test_entities_stay_as_typed_in_code():
    assert visible(render("`&lt; & <`")) == "&lt; & <"


def test_the_librarys_placeholders_cant_be_forged():
    assert visible(render("*a* \x02klzzwxh:0000\x03")) == "a klzzwxh:0000"


@pytest.mark.parametrize(
    "target",
    ["javascript:alert(1)", "data:text/html,x", "//x.example", "/admin/", "../../a/", "#top"],
)
def test_other_links_and_pictures_show_only_their_words(target):
    assert render(f"[go]({target}) ![map]({target})", link_all) == "<p>go map</p>"


@pytest.mark.parametrize(
    "unit", ["[", "](", "[a](", "![", "`a", "*a ", "_a ", "\\", ">", "| a ", "see A ", "1.", "[a]("]
)
def test_huge_tangles_still_show(unit):
    assert visible(render(unit * 5_000 + " end", link_all)).endswith("end")


def test_a_huge_paragraph_keeps_its_words_and_formatting():
    sentence = "The **flagship** moves first and every other ship follows it in order."
    html = render(" ".join([sentence] * 500))
    assert html.count("<strong>") == 500
    assert visible(html) == " ".join([sentence.replace("*", "")] * 500)


def test_threads_dont_mix_their_texts():
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(render, (f"*thread* `{n}`" for n in range(300))))
    assert pages == [f"<p><em>thread</em> <code>{n}</code></p>" for n in range(300)]


def test_the_cache_drops_the_least_used_to_stay_within_its_bytes():
    cache, kept = BoundedCache(20_000, Template.size), Template(("kept",))
    for n in range(100):
        assert cache.get(("kept",), lambda n=n: Template(()) if n else kept) is kept
        cache.get((str(n),), lambda: Template(("x" * 1_000,)))
    assert 10_000 < cache.size <= 20_000
    assert cache.get(("0",), lambda: kept) is kept


@settings(derandomize=True, deadline=None, max_examples=200)
@given(texts)
def test_any_text_is_well_formed_and_links_change_no_words(text):
    assert visible(render(text, link_all)) == visible(render(text))


def test_real_books_render_well_formed(shared):
    paths = sorted((shared / "corpus").glob("*/**/*.md"))
    assert paths
    for path in paths:
        text = normalise(path.read_text(encoding="utf-8")[:30_000])
        assert visible(render(text, link_all)) == visible(render(text))
