import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.test import Client
from pytest_django.asserts import assertContains

from rules.actions.allowances import spend
from rules.models import Group, Report, Tally, User
from rules.tests.kites import publish
from rules.tests.moderation.things import CLAIM, client_of, url_of
from rules.tests.site.processes import Site
from rules.views.limits import ACCOUNT_DETAILS, STARTING
from rules.views.moderation.reporting import REPORTS

HALL = 40


def use_up(allowance, user):
    spend(allowance, f"user {user.pk}")
    Tally.objects.update(count=allowance.times)


def test_a_refused_report_keeps_its_words_and_others_can_still_report(hill):
    use_up(REPORTS, hill.reader)
    report = {"ground": "spam", "details": "It only sells string"}
    refused = client_of(hill.reader).post(url_of(hill.comment), report)
    assertContains(refused, "Wait 60 minutes")
    assertContains(refused, report["details"])
    client_of(hill.editor).post(url_of(hill.comment), report)
    assert Report.objects.get().reporter == hill.editor


def test_a_refused_form_can_be_sent_again_but_never_holds_a_password(hill):
    client, name = client_of(hill.reader), 'The "<string>" club'
    client.post("/new/group/", {"name": "The first"})
    assert Tally.objects.update(count=STARTING.times) == 1
    refused = client.post("/new/group/", {"name": name})
    assertContains(refused, "Wait 60 minutes", status_code=429)
    assert not Group.objects.filter(name=name).exists()

    Tally.objects.all().delete()
    kept = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', refused.text)
    client.post("/new/group/", {field: unescape(value) for field, value in kept})
    assert Group.objects.filter(name=name).exists()

    use_up(ACCOUNT_DETAILS, hill.reader)
    refused = client.post(
        "/accounts/email/", {"name": "Renamed", "password": "my four plain words"}
    )
    assertContains(refused, "Renamed", status_code=429)
    assert "plain words" not in refused.text


def test_a_hall_behind_one_address_signs_up_mistypes_signs_in_and_reads(hill):
    packet = publish().get_absolute_url()
    for number in range(HALL):
        name, password = f"player{number}", "four unrelated words"
        joined = Client().post("/accounts/signup/", {"username": name, "password1": password})
        phone = Client()
        slip = phone.post("/accounts/login/", {"login": name, "password": "four related words"})
        assertContains(slip, "don&#x27;t match an account")
        again = phone.post("/accounts/login/", {"login": name, "password": password})
        assert (joined.status_code, again.status_code) == (302, 302)
        assert Client().get(packet).status_code == 200
    assert User.objects.filter(username__startswith="player").count() == HALL
    assert not Tally.objects.exists(), "reading spends nothing"


def test_two_worker_processes_share_one_allowance(tmp_path, db):
    site, token = Site(tmp_path).migrated(), "t" * 32
    make_group = "from rules.models import Group; Group.objects.create(slug='hill', name='Hill')"

    def claim(server):
        headers = {
            "Cookie": f"csrftoken={token}",
            "X-CSRFToken": token,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            connection.request("POST", "/report/group/hill/copyright/", urlencode(CLAIM), headers)
            return connection.getresponse().status

    # A server each, on one database, so that both workers are sure to get half.
    options = ("--no-demo", "--workers", 1)
    with site.serving(*options) as one, site.serving(*options) as other:
        assert site.run("shell", "-c", make_group).returncode == 0
        with ThreadPoolExecutor(4) as pool:
            statuses = list(pool.map(claim, [one, other] * (REPORTS.times // 2 + 3)))
    assert sorted(statuses) == [200] * 6 + [302] * REPORTS.times, "a refusal is the form again"
