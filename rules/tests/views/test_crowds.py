"""What a page costs doesn't depend on how much else the site holds."""

import pytest
from django.db import connection
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import Viewer
from rules.actions.discussion.comments import reply
from rules.actions.discussion.threads import start_thread
from rules.actions.playtests.votes import cast_vote
from rules.models import (
    Comment,
    EntryRevision,
    ErrataEntry,
    Game,
    Notice,
    Rule,
    Sheet,
    Thread,
    User,
)
from rules.queries.discussion.subjects import entry_subject
from rules.tests.kites import add_kites
from rules.tests.people import add_user

pytestmark = pytest.mark.django_db
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite counts steps.")

CROWD = 300
PAGES = [
    "rules/collisions/?sheets=club",
    "rules/collisions/discussion/?sheets=club",
    "search/?q=gust",
    "sheets/club/",
    "sheets/club/discussion/",
    "sheets/club/feed.atom",
    "entries/soft-collisions/",
    "entries/soft-collisions/timeline/",
    "entries/soft-collisions/history/",
    "entries/soft-collisions/review/",
    "entries/longer-run/",
    "discussion/",
    "feed.atom",
]


@pytest.fixture
def thread(client):
    """The signed-in editor has been told of it."""
    add_kites()
    client.force_login(add_user("ann", group="hill"))
    subject = entry_subject(ErrataEntry.objects.get(slug="soft-collisions"))
    return start_thread(Viewer.of(add_user("bob")), subject, "Why?", is_question=True)


def add_threads(game, count, **columns):
    threads = Thread.objects.bulk_create(
        Thread(game=game, title=f"Thread {n}", **columns) for n in range(count)
    )
    return Comment.objects.bulk_create(Comment(thread=each, text="Hello") for each in threads)


def add_another_game():
    game = Game.objects.create(slug="other", title="Other")
    sheet = Sheet.objects.create(game=game, slug="other", title="Other")
    entries = ErrataEntry.objects.bulk_create(
        ErrataEntry(sheet=sheet, slug=f"e{n}", position=n) for n in range(CROWD)
    )
    for revision in EntryRevision.objects.bulk_create(
        EntryRevision(entry=entry, number=1, title="Other", kind="balance") for entry in entries
    ):
        revision.entry.live_revision = revision
    ErrataEntry.objects.bulk_update(entries, ["live_revision"])
    add_threads(game, CROWD, entry=entries[0])
    add_threads(game, CROWD, rule=Rule.objects.create(game=game, slug="other"))


def tell_of(comments):
    ann, now = User.objects.get(username="ann"), timezone.now()
    Notice.objects.bulk_create(
        Notice(recipient=ann, kind="reply", subject_type="comment", subject_id=c.pk, created_at=now)
        for c in comments
    )


def steps_for(client, path):
    """SQLite's own count, for a second visit. It keeps no statistics, so plans never vary."""
    assert client.get(path).status_code == 200, path
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        client.get(path)
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


@on_sqlite
@pytest.mark.both_databases
def test_no_page_reads_another_games_entries_or_threads(client, thread):
    paths = [f"/games/demo/{page}" for page in PAGES]
    paths += [thread.get_absolute_url(), "/inbox/", "/groups/hill/", "/groups/hill/queue/"]
    before = {path: steps_for(client, path) for path in paths}
    add_another_game()
    assert [path for path in paths if steps_for(client, path) >= before[path] + CROWD] == []


@on_sqlite
@pytest.mark.both_databases
def test_a_forums_first_page_reads_no_further_as_it_grows(client, thread):
    add_threads(thread.game, 70)
    before = steps_for(client, "/games/demo/discussion/")
    add_threads(thread.game, CROWD)
    assert steps_for(client, "/games/demo/discussion/") < before + CROWD


def test_a_long_forum_can_be_read_to_its_end_without_being_counted(client, thread):
    add_threads(thread.game, 70)
    first = client.get("/games/demo/discussion/")
    assertContains(first, ">Page 1<")
    assertContains(first, 'href="?page=2"')
    assertNotContains(first, ">Last<")
    for asked in ("4", "999"):
        last = client.get("/games/demo/discussion/", {"page": asked})
        assertContains(last, "Page 4 of 4")
        assert len(last.context["page"]) == 11
    for asked in ("0", "-1", "x", "²", "9" * 30):
        assert client.get("/games/demo/discussion/", {"page": asked}).context["page"].number == 1


def test_the_unread_are_counted_only_so_far(client, thread):
    tell_of(add_threads(thread.game, 1010))
    assertContains(client.get("/"), '<span class="count">1000+</span>')


def test_talk_and_votes_leave_a_games_caches_alone(thread):
    entry = thread.entry
    entry.sheet.takes_votes, entry.status = True, "proposed"
    counter = Game.objects.get().content_counter
    reply(carol := Viewer.of(add_user("carol")), thread, "It is gentler.")
    start_thread(carol, entry_subject(entry), "And another thing.")
    cast_vote(carol, entry, is_for=True)
    assert Game.objects.get().content_counter == counter
