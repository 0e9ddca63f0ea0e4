import pytest
from pytest_django.asserts import assertContains, assertNotContains

from rules.tests.builders import add_sheet
from rules.tests.importing.test_margins import LAYOUTS, THREE
from rules.tests.kites import publish
from rules.tests.views.assembling.conftest import start

BANDS = [{"from": 0, "win": 4, "loss": 3}, {"from": 10, "win": 5.5, "loss": 1.5}]
POST = """
Our league

Tournament Scoring

A bye is a win by 12. Work out your points like this:

Loser\tWinner\tDifference
3\t4\t0 - 9
1.5\t5.5\t10 or more
"""


def rows(*bands, **more):
    columns = ("from", "to", "win", "loss")
    return {"method": "bands", **more} | {
        f"{column}_{number}": text
        for number, band in enumerate(bands, 1)
        for column, text in zip(columns, band.split("|"), strict=True)
    }


def shown(reply):
    """What the page's form would send."""
    return {field.name: field.value() or "" for field in reply.context["form"]}


@pytest.fixture
def url(home):
    return f"{home}scoring/"


def test_each_method_is_saved_whatever_the_others_fields_hold(editor, url, plan):
    editor.post(url, rows("0||4|3", "|||", "10||5½|1,5", win="x", bye_margin="12"))
    assert plan()["scoring"] == {"bands": BANDS, "bye_margin": 12}

    editor.post(url, shown(editor.get(url)))
    assert plan()["scoring"] == {"bands": BANDS, "bye_margin": 12, "tie": "draw"}

    editor.post(url, rows("x|||", method="plain", win=".5", loss="-1", tie="second"))
    assert plan()["scoring"] == {"win": 0.5, "loss": -1, "tie": "second"}

    editor.post(url, {"method": "none", "margin_cap": "x"})
    assert plan()["scoring"] is None


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        (rows("1||4|3"), "from_1", "No band covers a margin of 0."),
        (rows("0|9|4|3", "|||", "12||5|2"), "from_3", "No band covers a margin of 10."),
        (rows("0|9|4|3"), "to_1", "No band covers a margin of 10."),
        (rows("0|10|4|3", "10||5|2"), "from_2", "already reaches 10"),
        (rows("0||4|3", "20||6|1", "10||5|2"), "from_3", "already reaches 20"),
        (rows("0||4|3", "9|5|5|2"), "to_2", "starts at 9"),
        (rows("0||3|4"), "loss_1", "more than the winner"),
        (rows("0||4|3", "50||5|2", margin_cap="40"), "from_2", "the largest margin is 40"),
        (rows("0||4|"), "loss_1", "Fill this in"),
        (rows("0||four|3"), "win_1", "as a number"),
        (rows("0||4|3", bye_margin="-2"), "bye_margin", "whole number"),
        (rows(), "from_1", "at least one band"),
        ({"method": "plain", "win": "3", "loss": "0"}, "draw", "even if 0"),
    ],
)
def test_a_fault_is_named_at_its_box_and_nothing_typed_is_lost(
    editor, url, plan, typed, field, message
):
    reply = editor.post(url, typed)

    assert list(reply.context["form"].errors) == [field]
    assertContains(reply, message)
    assert typed.items() <= shown(reply).items()
    assert "scoring" not in plan()


def test_more_rows_and_a_paste_keep_what_was_typed_and_save_nothing(editor, url, plan):
    longer = editor.post(url, rows("0||4|", concession_margin="7", more=""))
    unread = editor.post(url, shown(longer) | {"pasted": "<b>no table</b>"})
    read = editor.post(url, shown(unread) | {"pasted": POST})

    assert (shown(unread)["win_1"], shown(unread)["from_10"]) == ("4", "")
    assertContains(unread, "We found no margin table")
    assertContains(unread, "&lt;b&gt;no table&lt;/b&gt;</textarea>")
    assertContains(read, "“A bye is a win by 12.”")
    assert "scoring" not in plan()

    editor.post(url, shown(read))
    assert plan()["scoring"] == {
        "bands": [BANDS[0] | {"to": 9}, BANDS[1]],
        "bye_margin": 12,
        "concession_margin": 7,
    }


def test_a_sheets_table_is_offered_until_it_is_taken(editor, url, django_assert_max_num_queries):
    add_sheet(POST, slug="league", group="hill")
    league = f"/packets/{start(editor, 'game=demo&sheets=league', title='League').code}/scoring/"

    with django_assert_max_num_queries(16):
        [proposal] = editor.get(league).context["proposals"]
    assert proposal.rows == [("0–9", "4", "3"), ("10+", "5.5", "1.5")]
    assert editor.post(league, proposal.suggested_values).status_code == 302

    assertNotContains(editor.get(league), "Use this as the scoring")
    assertNotContains(editor.get(url), "Use this as the scoring")


def test_a_table_is_still_found_once_its_post_has_been_imported(editor):
    def offered(number, table):
        post = f"Our league\n\nTournament Scoring\n\nPlay 3 rounds.\n\n{table}\n\nBring 2 dice."
        add_sheet(post, slug=f"league-{number}", group="hill")
        draft = start(editor, f"game=demo&sheets=league-{number}")
        proposals = editor.get(f"/packets/{draft.code}/scoring/").context["proposals"]
        return [(row.start, row.win, row.loss) for p in proposals for row in p.offer.table.rows]

    assert [each for at, each in enumerate(LAYOUTS) if offered(at, each) != THREE] == []


def test_a_save_over_a_colleagues_is_stopped_once(editor, colleague, url, plan):
    opened = shown(editor.get(url))
    colleague.post(url, rows("0||9|1"))

    stopped = editor.post(url, opened | rows("0||4|3"))
    assertContains(stopped, "Saved meanwhile")
    assert plan()["scoring"]["bands"][0]["win"] == 9

    editor.post(url, shown(stopped))
    assert plan()["scoring"]["bands"] == BANDS[:1]


def test_the_preview_follows_the_form(editor, home):
    assertContains(editor.post(f"{home}preview/", rows("0||4|3", "77||5|2")), "77+")


def test_the_server_answers_the_calculator(client, kites, django_assert_max_num_queries):
    root = publish(scoring={"bands": BANDS, "margin_cap": 20}).get_absolute_url()

    with django_assert_max_num_queries(4):
        reply = client.get(f"{root}score/?a=3&b=40&wiped_out=&bye=")

    assertContains(reply, "<strong data-points>5.5</strong>")
    assert reply.context["calculator"].answer["working"] == [
        "The second player wins, with the higher score.",
        "40 against 3 is a margin of 37.",
        "No margin counts for more than 20.",
        "20 is in the band from 10 up.",
        "The winner gets 5.5 and the loser 1.5.",
    ]
    assertContains(client.get(f"{root}score/?a=3"), "scores.</p>")
    assertContains(client.get(f"{root}score/?a=3&b=1.5"), "such as 95.</p>")
    assert client.get(f"{publish().get_absolute_url()}score/").status_code == 404
