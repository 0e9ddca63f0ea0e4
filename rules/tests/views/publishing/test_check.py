from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection

from rules.models import Packet, PacketVersion
from rules.publishing.plans import plan_of
from rules.tests.builders import add_sheet
from rules.tests.kites import CLUB, RIVALS, add_kites, publish
from rules.tests.views.publishing.conftest import CHECK, CODE, Organiser, newest, words

DOUBTFUL = """
### Entry: Lost words

Gusts (p.5RB): Change “nine leagues” to “one league”.

### Entry: Tails

Status: playtesting

Tails: New rule: Tails are \U000f1234 long. See Ribbons.

### Entry: No contact

Collisions: Delete the rule.
"""


def test_a_clean_packet_is_published_once_however_often_it_is_sent(
    organiser, django_assert_max_num_queries
):
    add_kites()
    organiser.plans(sheets=["club"])
    assert organiser.client.get(f"/p/{CODE.lower()}/").url == f"/packets/{CODE}/"
    with django_assert_max_num_queries(32):
        assert "Nothing to settle" in words(organiser.client.get(CHECK))
    seal = organiser.value("seal")
    assert "Version 1 is published." in words(organiser.sends(seal=seal))
    assert "nothing has changed since" in words(organiser.sends(seal=seal))
    assert "nothing to publish" in words(organiser.client.get(CHECK))
    organiser.sends(visibility="public")
    organiser.publishes()
    assert (PacketVersion.objects.count(), Packet.objects.get().visibility) == (1, "public")


def test_the_page_and_the_command_tell_of_the_same_doubts(organiser, tmp_path):
    add_kites()
    add_sheet(DOUBTFUL, slug="trial", group="hill")
    organiser.plans(sheets=["trial", "club"], on=["tails", "fireworks"], off=["soft-collisions"])
    organiser.plans(description="See Missions. See Moonlight.", sections=[{"title": "Missions"}])
    page = words(organiser.client.get(CHECK))
    for told in ("Lost words Unmatched", "Sparks Blocked", "Tails Playtesting", "(U+F1234)Tails"):
        assert told in page
    path, errors = tmp_path / "packet.json", StringIO()
    path.write_text(plan_of(Packet.objects.get()).model_dump_json())
    call_command("publish_packet", str(path), stdout=StringIO(), stderr=errors)
    for told in ("“Lost words”", "“Sparks”", "still in playtest", "U+F1234"):
        assert told in errors.getvalue()
    for text in (page, errors.getvalue()):
        assert all(
            f"“{name}”, which isn't" in text for name in ("Ribbons", "Collisions", "Moonlight")
        )
        assert "“Missions”" not in text


def test_with_no_book_only_a_rule_that_is_switched_off_is_known_to_be_missing(organiser):
    add_kites(with_book=False)
    organiser.plans(sheets=["club"], description="See Darkness. See Moonlight.")
    page = words(organiser.client.get(CHECK))
    assert "“Darkness”, which isn't" in page and "Moonlight" not in page


@pytest.mark.parametrize("with_book", [True, False])
def test_a_clash_is_confirmed_only_until_a_wording_changes(organiser, with_book):
    add_kites(with_book=with_book)
    organiser.plans(sheets=["club", "rivals"])
    assert "Settle each clash first" in words(organiser.publishes())
    shown = organiser.value("confirm")
    assert "Both kept" in words(organiser.sends(confirm=shown))
    assert "Version 1 is published" in words(organiser.publishes())
    add_sheet(CLUB.replace("ended too soon", "were short"), group="hill")
    assert "Both kept" in words(organiser.client.get(CHECK))

    add_sheet(RIVALS.replace("bounce apart", "stick"), slug="rivals", group="beach")
    assert "You kept both before" in words(organiser.publishes())
    assert "That clash has changed" in words(organiser.sends(confirm=shown))
    assert "Nothing to settle" in words(organiser.sends(off="bouncing"))
    assert "Version 2 is published" in words(organiser.publishes())


@pytest.mark.parametrize(
    "leave", [{"confirm_clashes": True}, {"confirmed": [("soft-collisions", "bouncing")]}]
)
def test_a_files_leave_to_clash_does_not_cover_later_wordings(organiser, leave):
    add_kites()
    check = f"/packets/{publish(sheets=['club', 'rivals'], **leave).packet.code}/publish/"
    assert "Both kept" in words(organiser.client.get(check))
    add_sheet(RIVALS.replace("bounce apart", "stick"), slug="rivals", group="beach")
    assert "To settle" in words(organiser.client.get(check))


def test_what_is_published_is_what_was_checked(organiser):
    add_kites()
    organiser.plans(sheets=["club"])
    seal = organiser.value("seal")
    add_sheet(CLUB.replace("four spans", "six spans"), group="hill")
    assert "changed while you were checking" in words(organiser.sends(seal=seal))
    seal = organiser.value("seal")
    organiser.plans(visibility="public")
    assert "changed while you were checking" in words(organiser.sends(seal=seal))
    assert not PacketVersion.objects.exists()


def test_bad_answers_and_a_stale_plan_are_explained(organiser):
    add_kites()
    organiser.plans(sheets=["club"])
    for data in ({"off": "nothing"}, {"confirm": "a"}, {"visibility": "x"}, {"off": "a\0"}):
        assert "didn't go through" in words(organiser.sends(**data))
    organiser.plans(sheets=["gone"])
    assert "no sheet “gone”" in words(organiser.client.get(CHECK))
    assert "no sheet “gone”" in words(organiser.sends(seal="old"))


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_double_clicks_by_two_editors_at_once_make_one_version():
    add_kites()
    editors = [Organiser(name) for name in "abcd"]
    for number in (1, 2):
        editors[0].plans(sheets=["club"], venue=f"Field {number}")
        seal, start = editors[0].value("seal"), Barrier(len(editors))

        def click(editor, seal=seal, start=start):
            start.wait()
            try:
                return editor.client.post(CHECK, {"seal": seal}).status_code
            finally:
                connection.close()

        with ThreadPoolExecutor(len(editors)) as pool:
            assert set(pool.map(click, editors)) == {302}
        assert PacketVersion.objects.count() == newest().version.number == number
