"""Two real servers with no shared folder and no secret given, behind nginx, on one PostgreSQL.

The tests follow one another, as the servers' day would.
"""

import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from rules.tests.following.test_mail import Mailroom
from rules.tests.postgres import new_database
from rules.tests.resilience import club
from rules.tests.resilience.browsing import Browser
from rules.tests.resilience.nginx import nginx
from rules.tests.resilience.sites import FURNISH, wait_until
from rules.tests.resilience.stores import Postgresql
from rules.tests.site.processes import MANAGE, Site, free_port


class Server:
    def __init__(self, folder, variables):
        self.port, self.log = free_port(), folder / "log"
        options = ["--port", str(self.port), "--workers", "1", "--no-demo"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "serve", *options],
                env=os.environ | variables | {"ERRATA_DATA": str(folder / "data")},
                stdout=log,
                stderr=log,
                process_group=0,
            )

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return "open this link once" in self.log.read_text()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Both start at the same moment, on a database with no tables."""
    folder, port, mailroom = tmp_path_factory.mktemp, free_port(), Mailroom()
    with ExitStack() as stack:
        url = stack.enter_context(new_database())
        smtp = Controller(mailroom, "127.0.0.1", free_port(), server_hostname="localhost")
        smtp.start()
        stack.callback(smtp.stop)
        variables = {
            "DATABASE_URL": url,
            "ERRATA_SECRET_KEY": "",
            "ERRATA_URL": f"https://127.0.0.1:{port}",
            "ERRATA_SMTP_URL": f"smtp+plain://127.0.0.1:{smtp.port}",
            "ERRATA_EMAIL_FROM": "rules@example.org",
        }
        servers = [Server(folder("server"), variables) for _ in range(2)]
        for server in servers:
            stack.callback(server.kill)
        ports = [server.port for server in servers]
        visitor = stack.enter_context(nginx(folder("nginx"), port, ports))
        wait_until(lambda: all(server.is_up() for server in servers))
        furnishing = Site(folder("third")).run(*FURNISH, program=MANAGE, DATABASE_URL=url)
        assert furnishing.returncode == 0, furnishing.stderr
        store = Postgresql(url)
        yield SimpleNamespace(
            servers=servers,
            visitor=visitor,
            store=store,
            letters=mailroom.letters,
            code=club.packet_code(store),
        )


@pytest.fixture(scope="module")
def on_first(cluster):
    return club.sign_in(Browser(cluster.servers[0].port))


@pytest.fixture(scope="module")
def on_second(cluster, on_first):
    return on_first.but(port=cluster.servers[1].port)


@pytest.fixture
def reader(cluster):
    """A visitor on the second server, which has only one worker's caches to warm."""
    return Browser(cluster.servers[1].port)


def warmed(reader, *paths):
    replies = [reader.get(path) for path in paths for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200] * len(replies)
    return replies[1::2]


def test_they_set_up_one_site_between_them(cluster):
    links = {re.search(r"/setup/\S+", each.log.read_text())[0] for each in cluster.servers}
    assert len(links) == 1


def test_each_has_the_files_that_the_others_pages_name(cluster, reader):
    first = Browser(cluster.servers[0].port)
    page = f"/p/{cluster.code}/"
    [ours], [theirs] = warmed(first, page), warmed(reader, page)
    assert (ours.text, ours.headers["ETag"]) == (theirs.text, theirs.headers["ETag"])
    files = re.findall(r'"(/static/[^" ]+\.\w{12}\.\w+)"', ours.text)
    assert len(files) > 3
    assert warmed(reader, *files)[0].content == first.get(files[0]).content


def test_a_sign_in_on_one_holds_on_the_other_until_it_ends(cluster, on_first, on_second):
    assert on_second.get("/you/").status_code == 200
    proxied = cluster.visitor.but(cookies={}, post_headers={"Origin": _origin(cluster)})
    club.sign_in(proxied)
    assert [proxied.get("/you/").status_code for _ in range(2)] == [200, 200]
    stale = on_first.but(cookies=dict(proxied.cookies))
    on_second.but(cookies=proxied.cookies).post("/accounts/logout/", {})
    assert stale.get("/you/").url.startswith("/accounts/login/")


def _origin(cluster):
    return f"https://127.0.0.1:{cluster.visitor.port}"


def test_an_edit_and_its_picture_are_seen_at_once_and_mailed_once(
    cluster, on_first, on_second, reader
):
    api = "/api/v1/games/kites/rules/landing/?sheets=house"
    search = f"{club.GAME}search/?sheets=house&q=meadow"
    assert not any("Any lush" in each.text for each in warmed(reader, club.RULE, api, search))
    picture = club.picture_path(club.add_picture(on_first, 0))
    assert on_second.get(picture).status_code == 200
    assert reader.get(picture).status_code == 404
    assert club.edit(on_first, f"Any lush meadow.\n\n![A kite]({picture})").status_code == 302
    assert all("Any lush" in reader.get(path).text for path in (club.RULE, api, search))
    assert reader.get(picture).content == on_first.get(picture).content
    wait_until(lambda: cluster.letters)
    # The second server's postman goes round next, and must find only the next notice to send.
    cluster.store.query("UPDATE rules_notice SET read_at = now() RETURNING id")
    assert club.add_entry(on_second, "Thermals").status_code == 302
    mailed = "SELECT count(*), count(mail_at) FROM rules_notice"
    wait_until(lambda: cluster.store.query(mailed)[0][1] == 0 and len(cluster.letters) > 1)
    assert [to for to, _letter in cluster.letters] == [["fan@example.org"]] * 2


def test_a_new_version_takes_the_place_of_kept_pages_and_pdfs(cluster, on_first, reader):
    page, pdf = f"/p/{cluster.code}/rules/landing/", f"/p/{cluster.code}/packet.pdf"
    old_page, old_pdf = warmed(reader, page, pdf)
    assert "Any lush" not in old_page.text
    assert club.publish(on_first, cluster.code).status_code == 302
    assert "Any lush" in reader.get(page).text
    assert reader.get(pdf).content != old_pdf.content
    assert reader.get(pdf).content == on_first.get(pdf).content


def test_a_long_book_that_one_is_reading_can_be_watched_on_the_other(on_first, on_second):
    long = "".join(f"## Knot {n}x\n\n{'Tie the line tight. ' * 130}\n\n" for n in range(40))
    job = on_first.post(f"{club.GAME}books/upload/", {"pasted": long}).url
    assert "/jobs/" in job
    wait_until(
        lambda: "HX-Refresh" in on_second.get(job, {"HX-Request": "true"}).headers, pause=0.5
    )
    assert "Knot 39x" in on_second.get(on_second.get(job).url).text


def test_a_takedown_is_obeyed_at_once(cluster, on_first, reader):
    def take_down(kind, key):
        reply = on_first.post(f"/takedowns/new/{kind}/{key}/", {"reason": "Not theirs."})
        assert reply.status_code == 302

    home = f"/p/{cluster.code}/"
    paths = [f"{home}rules/landing/", f"{home}packet.pdf", f"/api/v1/packets/{cluster.code}/"]
    page, *_others = warmed(reader, *paths)
    picture = club.picture_path(page)
    warmed(reader, picture, f"{picture}/small")
    take_down("picture", picture.rpartition("/")[2])
    assert [reader.get(each).status_code for each in (picture, f"{picture}/small")] == [451, 451]
    page, pdf = warmed(reader, *paths[:2])
    assert "Any lush" in page.text
    take_down("sheet", cluster.store.query("SELECT id FROM rules_sheet")[0][0])
    assert not any("Any lush" in reader.get(path).text for path in (paths[0], club.RULE))
    assert warmed(reader, *paths)[1].content != pdf.content
    take_down("packet", cluster.code)
    assert [reader.get(path).status_code for path in paths] == [451] * 3


def test_reading_goes_on_when_one_is_killed(cluster, on_first):
    doomed, survivor = cluster.servers
    statuses = []

    def read(who):
        for _, path in zip(range(15), cycle([club.RULE, "/", f"{club.GAME}search/?q=move"])):
            statuses.append(who.get(path).status_code)

    readers = [cluster.visitor, cluster.visitor, cluster.visitor.but(cookies=on_first.cookies)]
    with ThreadPoolExecutor() as pool:
        reading = [pool.submit(read, who) for who in readers]
        wait_until(lambda: len(statuses) >= 10)
        doomed.kill()
        assert len(statuses) < 40
        for each in reading:
            each.result()
    assert statuses == [200] * 45
    assert readers[2].get("/you/").status_code == 200
    assert not any("Traceback" in each.log.read_text() for each in (doomed, survivor))
