import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from rules.access import Viewer
from rules.actions.moderation.people import block
from rules.actions.moderation.reports import decide_report, send_report
from rules.actions.people.accounts import delete_account
from rules.models import Edition, ErrataEntry, PlaytestReport, Report, Sheet, Suggestion
from rules.models.moderation import Ground, Outcome
from rules.queries.queue import waiting_counts
from rules.tests.kites import publish
from rules.tests.moderation.things import CLAIM, add_comment, client_of, url_of

SPAM = {"ground": "spam", "details": "An advert for <i>string</i>"}


def test_a_report_reaches_the_group_without_its_senders_name(hill):
    before = waiting_counts(Viewer.of(hill.editor), [hill.group.pk])
    for _ in range(2):
        reply = client_of(hill.reader).post(url_of(hill.comment), SPAM, follow=True)
    assertContains(reply, "has been sent")
    url, editor = Report.objects.get().get_absolute_url(), client_of(hill.editor)

    assertContains(editor.get("/groups/hill/"), "/groups/hill/moderation/")
    assertContains(editor.get("/groups/hill/moderation/"), url)
    inbox = editor.get(reverse("inbox"))
    assertContains(inbox, "A report is waiting: Spam")
    assertNotContains(inbox, "bystander")
    assert waiting_counts(Viewer.of(hill.editor), [hill.group.pk]) > before
    page = editor.get(url)
    for words in ("&lt;i&gt;string", "&lt;b&gt;cheap", "Hide it", "Block heckler"):
        assertContains(page, words)
    assertNotContains(page, "bystander")
    assertContains(client_of(hill.administrator).get(url), "from bystander")


def test_an_administrator_who_is_reported_is_not_told_by_whom(hill):
    theirs = add_comment(hill.sheet, hill.administrator, "Hush.")
    report = send_report(Viewer.of(hill.reader), theirs, Ground.ABUSE, "")
    assertNotContains(client_of(hill.administrator).get(report.get_absolute_url()), "bystander")


def test_every_page_links_to_a_report_that_can_be_sent(hill):
    entry, client = hill.sheet.entries.first(), client_of(hill.reader)
    rule = Edition.objects.get().printed_rules.first().rule
    pages = [hill.sheet, entry, hill.group, publish().packet]
    urls = [each.get_absolute_url() for each in pages]
    for url in [*urls, f"/games/demo/rules/{rule.slug}/", "/games/demo/books/"]:
        link = re.findall(r'href="(/report/[^"]+)"', client.get(url, follow=True).text)[-1]
        assert client.post(link, SPAM).status_code == 302
    playtest = PlaytestReport.objects.create(
        revision=entry.live_revision, author=hill.heckler, games=1, verdict="unclear"
    )
    for thing in (playtest, hill.heckler):
        client.post(url_of(thing), SPAM)
    suggestion = Suggestion.objects.create(
        sheet=hill.sheet, author=hill.heckler, title="Buy string", wording={}, aims=[]
    )
    client_of(hill.editor).post(url_of(suggestion), SPAM)

    assert dict(Report.objects.values_list("kind", "group__slug")) == {
        **dict.fromkeys(["sheet", "entry", "packet", "playtest", "suggestion"], "hill"),
        **dict.fromkeys(["group", "rule", "book", "person"]),
    }
    for report in Report.objects.all():
        assertContains(client_of(hill.administrator).get(report.get_absolute_url()), "Spam")


def test_a_group_does_not_judge_itself_or_hear_from_those_it_blocked(hill):
    client = client_of(hill.reader)
    client.post(url_of(add_comment(hill.sheet, hill.editor, "Go away.")), SPAM)
    client.post(url_of(hill.sheet), SPAM | {"past_the_group": "on"})
    block(Viewer.of(hill.editor), hill.group, hill.heckler, "Adverts.")
    client_of(hill.heckler).post(url_of(hill.sheet), SPAM)
    assert list(Report.objects.values_list("group", flat=True)) == [None] * 3


def test_a_copyright_claim_needs_no_account_and_only_administrators_read_it(hill, client):
    url = url_of(hill.sheet) + "copyright/"
    assertContains(client.get(url_of(hill.sheet)), url)
    refused = client.post(url, CLAIM | {"accurate": ""})
    assertContains(refused, "A claim needs this statement")
    assertContains(refused, CLAIM["work"])

    assertContains(client.post(url, CLAIM, follow=True), "Your claim has been sent")
    page = Report.objects.get().get_absolute_url()
    assertContains(client_of(hill.administrator).get(page), CLAIM["email"])
    assert client_of(hill.editor).get(page).status_code == 404


def test_reporting_a_hidden_thing_is_like_reporting_an_unknown_one(hill, client):
    Sheet.objects.filter(pk=hill.sheet.pk).update(is_private=True)
    hidden = [
        hill.sheet,
        hill.comment,
        hill.heckler,
        ErrataEntry.objects.filter(sheet=hill.sheet)[0],
    ]
    unknown = ["sheet/999999", "sheet/" + "9" * 30, "sheet/x", "comment/1", "kite/1", "packet/X"]
    urls = [*map(url_of, hidden), *(f"/report/{each}/" for each in unknown)]
    reader = client_of(hill.reader)
    assert {reader.post(url, SPAM).status_code for url in urls} == {404}
    assert {client.post(url + "copyright/", CLAIM).status_code for url in urls} == {404}
    assert not Report.objects.exists()


def test_a_report_is_decided_once_with_a_reason_and_can_be_reopened(hill):
    report = send_report(Viewer.of(hill.reader), hill.comment, Ground.SPAM, "")
    client, url = client_of(hill.editor), report.get_absolute_url()
    assertContains(client.post(url, {"outcome": "resolved", "reason": " "}), "Give a reason")
    client.post(url, {"outcome": "dismissed", "reason": "It is a joke."})
    late = client.post(url, {"outcome": "resolved", "reason": "Mine came second."})
    for words in ("has just decided", "It is a joke.", "Mine came second."):
        assertContains(late, words)
    assertNotContains(client.get("/groups/hill/moderation/"), url)
    client.post(url, {"outcome": "open", "reason": "On reflection."})
    assertContains(client.get("/groups/hill/moderation/"), url)


def test_reports_and_the_log_outlive_accounts_and_cost_the_same_at_any_length(hill):
    reader, editor = Viewer.of(hill.reader), Viewer.of(hill.editor)
    client = client_of(hill.administrator)

    def queries_after(count):
        for _ in range(count):
            comment = add_comment(hill.sheet, hill.heckler, "Again.")
            send_report(reader, comment, Ground.SPAM, "")
            decided = send_report(reader, comment, Ground.ABUSE, "")
            decide_report(editor, decided, Outcome.RESOLVED, "Seen to.")
        with CaptureQueriesContext(connection) as queries:
            client.get("/site/moderation/"), client.get("/site/moderation/log/")
        return len(queries)

    assert queries_after(1) == queries_after(8) <= 20
    assert len(client_of(hill.reader).get("/you/data/").json()["reports"]) == 18
    delete_account(reader), delete_account(editor)
    assertContains(client.get("/site/moderation/log/"), "Seen to.", count=9)
