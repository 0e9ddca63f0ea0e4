import json
import random
from dataclasses import asdict
from itertools import product

from playwright.sync_api import expect

from rules.forms.packets.calculator import CalculatorForm
from rules.models import Packet
from rules.publishing.plans import read_plan
from rules.publishing.scoring import LARGEST, Ending, Scoring, work_out
from rules.publishing.scoring.wording import figure, sentences, working
from rules.tests.builders import add_sheet
from rules.tests.kites import add_kites, publish
from rules.tests.people import add_user

SPECIAL = list(product([None, "a", "b", "both"], [None, "a", "b"]))
LEAGUE = """
### Entry: Points

Points: New rule:

A bye is a win by 12. The margin is capped at 50.

| Margin | 0-9 | 10+ |
| --- | --- | --- |
| Points | 4/3 | 6/1 |
"""
# As text, since Playwright is slow to pass thousands of objects.
IN_THE_BROWSER = """(cases) => JSON.stringify(JSON.parse(cases).flatMap(([scoring, endings]) =>
    endings.map((ending) => ErrataScore.workOut(scoring, ending)).map(({ a, b, working }) =>
        [...[a, b].map((award) => award && [award.points, award.margin]), working])))"""


def random_scoring(chance):
    def points():
        return chance.choice([0, 1, 3, 10, 0.5, 2.0, -1, 0.1, 1e-7, LARGEST])

    starts = [0, *sorted(chance.sample(range(1, 100), chance.randrange(5)))]
    pairs = [sorted([points(), points()]) for _ in starts]
    bands = [
        {"from": n, "win": win, "loss": loss} for n, (loss, win) in zip(starts, pairs, strict=True)
    ]
    optional = {
        "margin_cap": starts[-1] + chance.choice([0, 20]),
        "wipeout_value": chance.choice([0, 90]),
        "bye_margin": chance.randrange(130),
        "concession_margin": chance.randrange(130),
        "conceder_points": points(),
        "draw": points(),
        "tie": chance.choice(["first", "second"]),
    }
    plain = {"win": points(), "draw": points(), "loss": points()}
    chosen = {name: value for name, value in optional.items() if chance.random() < 0.6}
    return Scoring.model_validate(chance.choice([plain, *[{"bands": bands}] * 3]) | chosen)


def endings(scoring, chance):
    edges = [band.start for band in scoring.bands] + [scoring.margin_cap, scoring.concession_margin]
    leads = sorted({(edge or 0) + near for edge in edges for near in (-1, 0, 1)})
    yield from (Ending(bye="a"), Ending(bye="b"), Ending(LARGEST, -LARGEST, LARGEST))
    for wiped_out, conceded in SPECIAL:
        for lead in leads:
            yield Ending(lead, 0, wiped_out=wiped_out, conceded=conceded)
            yield Ending(0, lead, wiped_out=wiped_out, conceded=conceded)
        yield Ending(*(chance.randrange(-20, 150) for _ in range(4)), wiped_out, conceded)


def test_the_browser_and_the_server_agree_on_points_and_working(phone, settings):
    chance = random.Random(5)
    demos = sorted(settings.FIXTURES_DIR.glob("*/*.json"))
    scorings = [read_plan(path.read_text(encoding="utf-8")).scoring for path in demos]
    scorings += [random_scoring(chance) for _ in range(20)]
    cases = [(scoring, list(endings(scoring, chance))) for scoring in scorings]
    results = [work_out(scoring, ending) for scoring, games in cases for ending in games]
    add_kites(with_book=False)
    phone.goto(f"{publish(scoring=scorings[0]).get_absolute_url()}score/")

    sent = [
        (json.loads(CalculatorForm(scoring).for_script), list(map(asdict, games)))
        for scoring, games in cases
    ]
    answers = json.loads(phone.evaluate(IN_THE_BROWSER, json.dumps(sent)))

    assert {name for _, steps in results for name, _ in steps} == set(sentences())
    for answer, (awards, steps) in zip(answers, results, strict=True):
        both = [each and [figure(each.points), each.margin] for each in (awards.a, awards.b)]
        assert answer == [*both, working(steps)]


def test_the_calculator_reads_the_same_with_no_network_as_with_no_script(phone, new_page):
    add_kites(with_book=False)
    scoring = {"bands": [{"from": 0, "win": 4, "loss": 3}], "concession_margin": 30}
    url = publish(scoring=scoring).get_absolute_url()
    plain = new_page(java_script_enabled=False)
    for page in (plain, phone):
        page.goto(url)
    phone.context.set_offline(True)

    def said(page):
        page.get_by_role("button", name="Work out the points").click()
        page.wait_for_load_state()
        return page.locator(".calculator [role=status]").inner_text().split()

    def play(page):
        page.get_by_label("First player's score").fill("12")
        yield said(page)
        page.get_by_label("Second player's score").fill("20")
        yield said(page)
        page.get_by_text("Wipe-out, concession or bye").click()
        page.get_by_label("Conceded").select_option("b")
        yield said(page)
        page.get_by_label("Had a bye").select_option("a")
        yield said(page)

    answers = list(play(phone))
    assert answers == list(play(plain))
    assert "A concession raises the margin to 30." in " ".join(answers[2])
    assert "?" not in phone.url


def test_an_organiser_with_no_script_takes_a_sheets_table_and_amends_it(new_page, sign_in):
    add_sheet(LEAGUE, group="hill")
    packet = publish().packet
    page = sign_in(new_page(java_script_enabled=False), add_user("editor", group="hill"))
    page.goto(f"/packets/{packet.code}/scoring/")
    expect(page.get_by_label("Band 1, from")).to_be_hidden()

    page.get_by_label("No margin counts for more than 50").uncheck()
    page.get_by_role("button", name="Use this as the scoring").click()
    page.get_by_role("link", name="Edit scoring").click()
    page.get_by_label("Band 2, winner's points").fill("7")
    page.keyboard.press("Enter")

    expect(page.get_by_text("By margin, in 2 bands.")).to_be_visible()
    assert Packet.objects.get().plan["scoring"] == {
        "bands": [{"from": 0, "to": 9, "win": 4, "loss": 3}, {"from": 10, "win": 7, "loss": 1}],
        "bye_margin": 12,
        "tie": "draw",
    }
