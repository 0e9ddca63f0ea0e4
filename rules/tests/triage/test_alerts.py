from django.core.management import call_command
from pytest_django.asserts import assertContains

from rules.access import OPERATOR, Viewer
from rules.actions.matching.releasing import publish_edition, undo_edition
from rules.queries.following.inbox import in_words, visible_notices
from rules.tests.builders import add_sheet
from rules.tests.people import add_user
from rules.tests.triage.regatta import REPORT, SECOND, add_errata, second_edition

SLOWER = "### Entry: Slower\n\nFlying (p.2RB): Change “three” to “two”.\n\n"
LAWNS = "### Entry: Lawns\n\nLanding (p.3RB): Change “any field” to “any lawn”.\n\n"
MEDALS = "### Entry: Medals\n\nScoring (p.6RB): Change “ribbon” to “medal”.\n\n"


def told(user):
    viewer = Viewer.of(user)
    return [each.sentence for each in in_words(viewer, visible_notices(viewer))]


def test_an_edition_from_the_command_is_one_notice_for_each_editor(author, client, tmp_path):
    member = add_user("mo", group="hill", role="member")
    (book := tmp_path / "book.md").write_text(SECOND)

    call_command("import_book", book, "--game=demo", "--code=RB", "--edition=2")

    assert told(author) == ["See what a new edition means for “Hill rules”"]
    assert told(member) == []
    notice = in_words(Viewer.of(author), author.notices.all())[0]
    assert notice.card.url.startswith(REPORT)
    assertContains(client.get(notice.card.url), "Free climbing")


def test_an_undone_edition_is_no_news_and_is_not_told_twice(author):
    edition = second_edition()

    undo_edition(OPERATOR, edition)
    assert told(author) == []

    publish_edition(OPERATOR, edition)
    assert len(told(author)) == 1


def test_another_groups_private_edition_is_told_to_that_group_alone(author):
    add_sheet(SLOWER, slug="vale", group="vale")
    theirs = add_user("bo", group="vale")

    second_edition(group="vale", private=True)

    assert len(told(theirs)) == 1
    assert not author.notices.exists()


def test_errata_are_one_notice_and_only_where_they_touch_an_entry(author):
    add_errata(MEDALS)
    assert told(author) == []

    add_errata(MEDALS + SLOWER + LAWNS)
    add_errata(MEDALS.replace("medal”", "cup”") + SLOWER + LAWNS)

    assert told(author) == ["Official errata touch entries of “Hill rules”"]


def test_a_draft_erratum_is_told_to_nobody(author):
    add_errata(SLOWER.replace("\n\n", "\n\nStatus: draft\n\n", 1))

    assert not author.notices.exists()
