import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import OPERATOR, PUBLIC
from rules.actions.packets.rulings import Decision, add_ruling
from rules.models import Notice, Packet, PlaytestReport, User, Vote
from rules.queries.playtests.reports import findings_on
from rules.tests.kites import publish
from rules.tests.playtests.conftest import ENTRY, queries_for
from rules.tests.revising import reword
from rules.views.playtests.reports import REPORTS

LIST = f"{ENTRY}playtests/"


def report(client, url=f"{LIST}new/", **fields):
    return client.post(url, {"verdict": "too-strong", "games": 2} | fields, follow=True)


def chart(entry):
    entry.refresh_from_db()
    rows = findings_on(PUBLIC, entry)
    return [(row.number, row.games, [bar.count for bar in row.bars]) for row in rows]


def test_a_report_is_tied_to_the_wording_that_was_played(client, entry, player, editor):
    first = publish(visibility="public")
    reword(entry, text="three spans")
    second = publish(first.packet.code, visibility="public")
    assertContains(player.get(f"{LIST}new/"), "Spring Fly · version 1")
    report(player, packet=first.pk, revision=2)
    report(player, code=f"https://example.org{first.get_absolute_url()}", verdict="too-weak")
    report(player, revision=1, verdict="unclear")
    report(player, code=second.packet.code.lower(), games=5)
    report(player, verdict="about-right", notes="<b>Fun</b>")
    assert chart(entry) == [(2, 7, [0, 1, 1, 0]), (1, 6, [1, 0, 1, 1])]
    assertContains(client.get(ENTRY), "Read all 5 reports")
    assertContains(client.get(LIST), "&lt;b&gt;Fun")
    assert Notice.objects.filter(kind="playtest", recipient__username="editor").count() == 5


def test_its_author_edits_and_deletes_it(entry, player):
    report(player)
    url = PlaytestReport.objects.get().get_absolute_url()
    reword(entry, text="three spans")
    assertNotContains(report(player, f"{url}edit/", revision=1), "edited")
    assertContains(report(player, f"{url}edit/", revision=1, games=3), "edited")
    assert chart(entry) == [(1, 3, [0, 0, 1, 0])]
    report(player, f"{url}edit/", revision=2)
    assert chart(entry) == [(2, 2, [0, 0, 1, 0])]
    player.post(f"{url}delete/")
    assert chart(entry) == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"games": "0"}, "greater than or equal to 1"),
        ({"verdict": ""}, "Choose one of the four"),
        ({"revision": "9"}, "wording is no longer there"),
        ({"packet": "9" * 30}, "packet is no longer there"),
        ({"code": "nonsense"}, "No packet with that code"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_notes(player, fields, fault):
    refused = report(player, notes="Too breezy.", **fields)
    assertContains(refused, fault)
    assertContains(refused, "Too breezy.")
    assertContains(refused, f'name="{next(iter(fields))}"')
    assertNotContains(refused, f'type="hidden" name="{next(iter(fields))}"')
    assert not PlaytestReport.objects.exists()


def test_guessing_codes_runs_out_and_loses_no_notes(player):
    notes = "It blew everything off the table."
    replies = [report(player, notes=notes, code="X") for _ in range(REPORTS.times + 1)]
    assertContains(replies[-1], notes, status_code=429)


def test_only_public_packets_are_named_to_outsiders(client, entry, player, editor):
    shown = publish(title="Open skies", visibility="public")
    unlisted = publish(title="Quiet meet", visibility="unlisted")
    members = publish(title="Inner circle", visibility="members")
    assertContains(report(player, code=members.packet.code), "No packet with that code")
    assertContains(report(player, code=unlisted.packet.code), "Quiet meet")
    assertContains(report(editor, packet=members.pk), "Inner circle")
    assertNotContains(player.get(LIST), "Inner circle")
    for url in (ENTRY, LIST, f"{ENTRY}packets/"):
        for secret in ("Quiet meet", "Inner circle", unlisted.packet.code, members.packet.code):
            assertNotContains(client.get(url), secret)
    assertNotContains(editor.get(ENTRY), "Quiet meet")
    add_ruling(OPERATOR, shown.packet, Decision("first", "Hats may be worn."))
    assertContains(client.get(ENTRY), "Open skies", count=1)
    publish(shown.packet.code, title="Open skies", visibility="public", off=[entry.slug])
    assertNotContains(client.get(ENTRY), "Open skies")


def test_editing_keeps_a_packet_that_has_since_closed_without_naming_it(player):
    version = publish(title="Quiet meet")
    report(player, code=version.packet.code)
    Packet.objects.update(visibility="members")
    edit = f"{PlaytestReport.objects.get().get_absolute_url()}edit/"
    assertNotContains(player.get(edit), "Quiet meet")
    assertNotContains(report(player, edit, packet=version.pk, games=4), "Quiet meet")
    assert PlaytestReport.objects.values_list("version", "games").get() == (version.pk, 4)


def test_a_report_on_a_pending_wording_stays_in_the_group(client, entry, player, editor):
    reword(entry, text="nine spans", pending=True)
    assertContains(report(editor, revision=2, notes="Nine is silly."), "Nine is silly.")
    assertContains(report(player, revision=2), "wording is no longer there")
    assertNotContains(client.get(LIST), "Nine is silly.")
    assert chart(entry) == []


def test_a_hidden_report_is_uncounted_and_seen_by_its_author_and_moderators(
    client, entry, player, editor
):
    report(player, notes="Buy kites here.")
    PlaytestReport.objects.update(hidden_at=timezone.now())
    report(player, f"{PlaytestReport.objects.get().get_absolute_url()}edit/", notes="Buy more.")
    assert chart(entry) == []
    assertNotContains(client.get(LIST), "Buy more.")
    for reader in (player, editor):
        assertContains(reader.get(LIST), "Buy more.")


def test_queries_do_not_grow_with_reports_votes_or_packets(entry, player):
    def measure(people, packets):
        versions = [publish(visibility="public") for _ in range(packets)]
        users = User.objects.bulk_create(User(username=f"{people}-{n}") for n in range(people))
        played = {"revision": entry.live_revision, "version": versions[0], "verdict": "unclear"}
        PlaytestReport.objects.bulk_create(
            PlaytestReport(author=user, games=1, **played) for user in users
        )
        Vote.objects.bulk_create(Vote(entry=entry, voter=user, is_for=True) for user in users)
        return [
            queries_for(player, url) for url in (ENTRY, LIST, f"{LIST}new/", f"{ENTRY}packets/")
        ]

    assert measure(10, 1) == measure(1000, 6)
    oldest = PlaytestReport.objects.earliest("pk")
    assertContains(player.get(oldest.get_absolute_url(), follow=True), f'"playtest-{oldest.pk}"')
