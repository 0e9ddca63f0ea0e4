"""What every reply during an outage has in common."""

from rules.tests.resilience.sites import wait_until
from rules.tests.views.pages import words

TYPED = "May a kite <b>land</b> on the pond & float?"


def assert_explained(reply, heading, *, typed=None):
    assert reply.status_code == 503, reply.text
    assert reply.headers["Retry-After"] == "30"
    assert "no-store" in reply.headers["Cache-Control"]
    assert words(reply, "h1") == heading
    assert "css/site." in reply.text
    if typed:
        assert words(reply, ".typed") == typed
        assert "wasn't saved" in words(reply)


def assert_logged_briefly(site, cause):
    wait_until(lambda: cause in site.log.read_text(), site.log.read_text)
    assert "Traceback" not in site.log.read_text()


def assert_ended_with_a_message(outcome, cause):
    assert outcome.status == 1
    assert cause in outcome.output.splitlines()[-1], outcome.output
    assert "Traceback" not in outcome.output
