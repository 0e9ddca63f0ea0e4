import json
import os
import signal
import socket
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from rules.tests.site.processes import (
    SCRIPT,
    Server,
    Site,
    assert_refused,
    finish,
    free_port,
    is_listening,
)

CSRF = "a" * 32
FORM = f"csrfmiddlewaretoken={CSRF}".encode()


@pytest.fixture(scope="module")
def site(tmp_path_factory, django_db_setup):
    """One data folder for all of these, since setting it up is most of their time."""
    return Site(tmp_path_factory.mktemp("serve")).migrated()


@pytest.mark.django_db  # Without one such test, pytest-django makes no database to copy.
def test_the_demo_and_the_request_log_can_be_turned_off(site):
    with site.serving("--no-demo", ERRATA_REQUEST_LOG="off") as server:
        assert json.loads(server.get("/api/v1/games/").body)["count"] == 0
        server.process.terminate()
        assert " GET " not in finish(server.process).stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_every_worker_quietly(site, stop):
    if signal.getsignal(stop) is signal.SIG_IGN and stop is signal.SIGHUP:
        stop = signal.SIGTERM  # Under nohup the server rightly ignores a hang-up too.
    with site.serving("--no-demo") as server:
        assert server.get("/healthz").status == 200
        server.process.send_signal(stop)
        result = finish(server.process)
    assert (result.returncode, result.stderr) == (0, "")
    assert not is_listening(server.port)


def test_ctrl_c_which_reaches_the_workers_too_is_no_crash(site):
    with site.serving("--no-demo") as server:
        assert server.get("/healthz").status == 200
        os.killpg(server.process.pid, signal.SIGINT)
        result = finish(server.process)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_server_can_be_stopped_the_moment_it_is_ready(site):
    with site.serving("--no-demo") as server:
        server.process.terminate()
        assert finish(server.process).returncode == 0


def test_workers_do_not_outlive_a_killed_server(site):
    with site.serving("--no-demo") as server:
        server.process.kill()
        # The workers hold the output pipes, so this returns only when they have gone.
        assert finish(server.process).returncode == -signal.SIGKILL


def test_unchanged_static_files_are_not_collected_again(site):
    manifest = site.data / "static" / "staticfiles.json"
    with site.serving("--no-demo"):
        written = manifest.stat().st_mtime_ns
    with site.serving("--no-demo"):
        assert manifest.stat().st_mtime_ns == written


def test_a_second_server_is_refused_the_first_ones_port(site):
    with site.serving("--no-demo") as server:
        assert_refused(site.run("serve", "--port", server.port), f"Port {server.port} is in use")
        assert server.get("/healthz").status == 200


def test_another_programs_port_is_refused(site):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert_refused(site.run("serve", "--port", listener.getsockname()[1]), "is in use")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--port", "65536"], "from 1 to 65535"),
        (["--workers", "two"], "from 1 to 64"),
        (["--host", "two..dots"], "isn't an address of this computer"),
    ],
)
def test_a_bad_argument_is_explained(site, arguments, words):
    assert_refused(site.run("serve", *arguments), words)


def test_an_https_address_is_served_through_its_proxy(site):
    with site.serving("--no-demo", ERRATA_URL="https://Rules.Example.org/") as server:
        proxied = server.get("/", {"Host": "rules.example.org", "X-Forwarded-Proto": "https"})
        assert proxied.status == 200
        assert proxied.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert server.get("/healthz").status == 200
        assert server.get("/", {"Host": "other.example.org"}).status == 400


def test_a_log_that_nobody_reads_holds_up_neither_requests_nor_stopping(site):
    with site.serving("--no-demo", "--workers", 1) as server:
        # Each is a line of 170 bytes, and a pipe holds 64 KB.
        path = "/account/" + "/".join(["confirm-email"] * 10)
        for _ in range(600):
            assert server.get(path, {"Host": "public.example.org"}).status == 400
        server.process.terminate()
        assert server.process.wait(60) == 0


def test_a_server_needs_nobody_to_read_its_output(site):
    port, shell = free_port(), ["sh", "-c", 'exec "$@" 2>&-', "sh", *SCRIPT]
    with site.start("serve", "--no-demo", "--port", port, program=shell) as process:
        try:
            process.stdout.close()
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            assert Server(process, port, "").get("/healthz").status == 200
        finally:
            process.terminate()
        assert process.wait(60) == 0


def test_stopping_finishes_and_logs_the_request_in_hand_and_takes_no_other(site):
    with site.serving("--no-demo") as server, ExitStack() as stack:
        silent = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
        idle = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=20)))
        idle.request("GET", "/join/secret/?next=secret")
        idle.getresponse().read()
        busy = stack.enter_context(half_sent_form(server))
        server.process.terminate()
        assert (idle.sock.recv(1), silent.recv(1)) == (b"", b"")
        wait_until(lambda: not is_listening(server.port))
        busy.sendall(FORM)
        assert busy.makefile("rb").read().startswith(b"HTTP/1.1 200 ")
        result = finish(server.process)
    assert (result.returncode, result.stderr) == (0, "")
    assert " GET /join/*/ 404 " in result.stdout
    assert " POST /accounts/login/ 200 " in result.stdout


def test_a_second_ctrl_c_does_not_wait(site):
    with site.serving("--no-demo", "--workers", 1) as server, half_sent_form(server):
        server.process.send_signal(signal.SIGINT)
        wait_until(lambda: not is_listening(server.port))
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0


@contextmanager
def half_sent_form(server):
    """A request that the site has begun to handle, and that lasts until `FORM` is sent."""
    with socket.create_connection(("127.0.0.1", server.port), 60) as connection:
        connection.sendall(
            f"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={CSRF}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(FORM)}\r\nExpect: 100-continue\r\n\r\n".encode()
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 100 ")
        yield connection


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)
