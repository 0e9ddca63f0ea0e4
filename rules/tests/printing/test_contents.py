"""What a PDF says, read back from the file."""

import datetime
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from rules.models import PacketVersion
from rules.publishing import frozen
from rules.publishing.frozen import FrozenReading
from rules.publishing.printing import unprintable
from rules.queries.values import Ruling
from rules.tests.builders import add_book, add_demo, add_sheet
from rules.tests.kites import add_kites, publish
from rules.tests.printing.pdfs import squeezed
from rules.tests.routes.world import picture

TYPST = '#panic("x") $a^2$ @ref <label> = // /* ]) "q" -- ~ #read("/etc/hostname")'
SCORING = {
    "bands": [{"from": 0, "win": 4, "loss": 3}, {"from": 10, "win": 5.5, "loss": 2}],
    "margin_cap": 80,
    "bye_margin": 30,
}


def said_by(client, url, selector):
    """The page's smallest pieces of text. Old wording and controls open only on a screen."""
    page = BeautifulSoup(client.get(url).content, "html.parser").select_one(selector)
    for unprinted in page.select(".old-wording, button, form, #print, #offline"):
        unprinted.decompose()
    wanted = ".text :is(p, li, td, th), summary.mark-name, .problem > p, h3 > a, .open-book"
    texts = (each.get_text() for each in page.select(wanted) if not each.select("p, li"))
    return [text for text in texts if text.strip()]


def test_the_demo_says_on_paper_what_it_says_on_its_pages(client, pdf):
    add_demo()
    version = PacketVersion.objects.filter(packet__game__slug="demo-salvage").earliest("pk")
    root = version.get_absolute_url()
    packet, rules = pdf(f"{root}packet.pdf"), pdf(f"{root}rules.pdf")

    changes = said_by(client, f"{root}changes/", "main")
    assert len(changes) > 50 and [text for text in changes if text not in packet] == []
    outline = FrozenReading(version).snapshot.outline
    said = [t for node in outline for t in said_by(client, f"{root}rules/{node.slug}/", "article")]
    assert len(said) > 300 and [text for text in said if text not in rules] == []

    marked = [title for level, title in rules.bookmarks if level]
    assert marked == [node.label for node in outline if node.title]
    assert rules.pictures >= 4 and rules.overhang <= 0

    ruleset = "?sheets=unofficial-errata-restated"
    cited = pdf(f"/games/demo-kow-armada/changes.pdf{ruleset}")
    changes = said_by(client, f"/games/demo-kow-armada/changes/{ruleset}", "main")
    assert len(changes) > 20 and [text for text in changes if text not in cited] == []
    assert "Rulebook p. 20 · Replace the second paragraph with:" in cited


def test_a_packet_has_its_event_its_code_and_its_version_on_every_page(client, pdf):
    add_kites()
    version = publish(
        date="2027-03-06",
        venue="Long Hill",
        contact="The tea tent",
        schedule=[{"time": "09:30", "what": "Doors open"}],
        sections=[{"title": "Conduct", "text": "Be **kind**."}],
        bring=["Spare line"],
        pairings="https://pairings.example.org/fly",
        credit="After the Autumn Fly",
        scoring=SCORING,
        sheets=["club", "rivals"],
        confirm_clashes=True,
        on=["night-flying"],
        labels={"night-flying": "Round 2 only"},
    )
    code = version.packet.code
    packet = pdf(f"/p/{code}/v1/packet.pdf")

    assert packet.size == (595, 842)
    assert packet.shows_qr_code_of(f"https://rules.example.org/p/{code}/")
    assert not packet.shows_qr_code_of(f"https://rules.example.org/p/{code}/v1/")
    stamp = squeezed(f"Version 1 · published {version.published_at.day}")
    assert all(stamp in page and code in page for page in packet.pages)
    for words in (
        *("Saturday 6 March 2027", "Long Hill", "The tea tent", "09:30 Doors open", "Be kind."),
        *("Spare line", "https://pairings.example.org/fly", "After the Autumn Fly", "10+ 5.5 2"),
        *("Mod · Night flying Round 2 only", "This applies too Darkness (page"),
        *("Not in force Clash: overridden.", "Only the lower kite plummets.", "Hill rules:"),
    ):
        assert words in packet
    front = said_by(client, f"/p/{code}/", "main")
    assert (
        "A bye is a win by 30." in packet and [text for text in front if text not in packet] == []
    )
    places = [packet.body.rindex(name) for name in ("Lightalantern", "four", "bounceapart")]
    assert places == sorted(places)


def test_a_ruling_is_listed_and_stands_beside_its_rule(pdf, monkeypatch):
    add_kites()
    version, load = publish(), frozen.load_snapshot

    def with_ruling(*stored):
        snapshot = load(*stored)
        gusts = next(node for node in snapshot.outline if node.title == "Gusts")
        made = datetime.datetime(
            2027, 3, 6, 11, 5, tzinfo=datetime.timezone(-datetime.timedelta(hours=5))
        )
        return replace(snapshot, rulings=(Ruling(1, made, "Sneezes are *not* gusts.", gusts.key),))

    monkeypatch.setattr(frozen, "load_snapshot", with_ruling)
    monkeypatch.setattr(frozen._VERSIONS, "get", lambda _key, make: make())
    packet = pdf(f"{version.get_absolute_url()}packet.pdf")
    assert "Ruling 1 · 6 Mar 2027, 11:05 · Gusts" in packet
    assert packet.body.count("Sneezesarenotgusts.") == 2


@pytest.mark.parametrize("cut", ["packet", "rules", "sign"])
def test_typst_syntax_prints_as_typed_wherever_it_is_written(pdf, cut):
    def typed(field):
        return f"{field} {TYPST}"

    add_book(f"# {typed('Rule')}\n\n{typed('Printed')}\n\n| A |\n| --- |\n| {typed('Cell')} |")
    sheet = f"""### Entry: {typed("Entry")}

Gusts: New rule:

{typed("Wording")}

Why: {typed("Reason")}

Q: {typed("Question")}
A: {typed("Answer")}

Example: {typed("Worked")}
"""
    add_sheet(sheet, group="hill")
    fields = {name: typed(name) for name in ("title", "venue", "contact", "description", "credit")}
    version = publish(
        **fields,
        schedule=[{"time": typed("time"), "what": typed("what")}],
        sections=[{"title": typed("section"), "text": typed("text")}],
        bring=[typed("bring")],
    )
    printed = pdf(f"{version.get_absolute_url()}{cut}.pdf")

    expected = ["title", "venue", "Entry", "Wording"]
    if cut != "sign":
        expected += ["Reason", "Question", "Answer", "Worked", "credit"]
    if cut == "packet":
        expected += ["contact", "description", "time", "what", "section", "text", "bring"]
    if cut == "rules":
        expected += ["Printed", "Cell"]
        # The book importer takes asterisks out of a heading.
        assert typed("Rule").replace("*", "") in printed
    assert [field for field in expected if typed(field) not in printed] == []


def test_long_wide_and_deep_text_stays_whole_and_on_the_page(pdf):
    def table(head, rows):
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])

    columns = [f"Statistic{n}" for n in range(24)]
    cells = [f"value{n}x" for n in range(24)]
    nested = "\n".join(f"{'    ' * depth}- level{depth}" for depth in range(12))
    parts = [
        table(["Roll", "Outcome"], [[str(n), f"Event {n}."] for n in range(120)]),
        table(["Ship", *columns], [["Skiff", *cells]]),
        table(["Saga"], [["On and on it goes. " * 450 + "Fin."]]),
        "w" * 300,
        nested,
        "> " * 9 + "Boxed in.",
        f"```\n{'code ' * 60}\n    indented\n```",
        f"[far](https://example.org/{'x' * 9000}) {picture('red')} {{unknown}}",
    ]
    add_book("# Charts\n\n" + "\n\n".join(parts))
    rules = pdf("/games/demo/rules.pdf?paper=letter")

    assert rules.size == (612, 792) and rules.overhang <= 0 and rules.pictures == 1
    with_rows = [page for page in rules.pages if "Event" in page]
    assert len(with_rows) >= 3 and all("RollOutcome" in page for page in with_rows)
    assert rules.body.count("Skiff") > 1
    for words in (*columns, *cells, "Event 119.", "Fin.", "w" * 300, "level11", "Boxed in."):
        assert words in rules
    assert "indented" in rules and "{unknown}" in rules


def test_the_sign_is_one_page_however_much_there_is_to_say(pdf):
    entries = (
        f"### Entry: Change {n}\n\nRule {n} (p.{n}RB): Replace with:\n\n{'Many words. ' * 20 * n}"
        for n in range(1, 41)
    )
    add_sheet("\n\n".join(entries), group="hill")
    version = publish(title="Grand " * 30, venue="W" * 190, date="2027-03-06")
    sign = pdf(f"{version.get_absolute_url()}sign.pdf?paper=letter")

    assert len(sign.pages) == 1
    assert sign.shows_qr_code_of(f"https://rules.example.org/p/{version.packet.code}/")
    shown = sign.pages[0].count("House")
    assert shown >= 10 and f"and {40 - shown} more changed rules" in sign


def test_a_ruleset_with_nothing_in_it_says_so(pdf):
    add_sheet("### Entry: One\n\nGusts (p.4RB): Delete.", group="hill")
    assert "Nothing here changes the printed rules." in pdf("/games/demo/changes.pdf")
    assert "There are no rules on file." in pdf("/games/demo/rules.pdf")


def test_characters_that_no_font_has_are_reported():
    unassigned_icon = "\U000ffff0"
    texts = ["Plain, “quoted” and Ελληνικά\n", f"Roll {unassigned_icon} or {unassigned_icon}\u200d"]
    assert unprintable(texts) == [unassigned_icon]
    assert unprintable([]) == []
