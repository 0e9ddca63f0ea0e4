import json
import os
import signal
import socket

import pytest

from rules.tests.site.processes import Site, assert_refused, finish, is_listening


@pytest.fixture(scope="module")
def site(tmp_path_factory, django_db_setup):
    """One data folder for all of these, since setting it up is most of their time."""
    return Site(tmp_path_factory.mktemp("serve")).migrated()


@pytest.mark.django_db  # Without one such test, pytest-django makes no database to copy.
def test_no_demo_leaves_the_site_empty(site):
    with site.serving("--no-demo") as server:
        assert json.loads(server.get("/api/v1/games/").body)["count"] == 0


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
