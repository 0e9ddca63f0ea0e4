"""Fixtures that drive a real Chromium against the live test server."""

import shutil

import pytest
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from rules.tests.browser.hall import Hall
from rules.tests.browser.hands import SCRIPT, Keyboard, Touch
from rules.tests.conftest import skip_or_fail

# The headless shell is the same engine with no window around it, and opens pages twice as fast.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TIMEOUT_MS = 15_000

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="package")
def browser(django_db_setup):
    """Playwright keeps an event loop running in this thread, so it stops with this package."""
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not executable:
        skip_or_fail("Install Chromium and put `chromium` on PATH to run the browser tests.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, and would refuse the tests' own queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=executable, args=["--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def page_problems():
    """Script errors, CSP violations and what hindered `hands`. Any left over fail the test."""
    problems = []
    yield problems
    assert not problems, "\n".join(dict.fromkeys(problems))


@pytest.fixture
def new_page(browser, live_server, transactional_db, page_problems, request):
    """Opens a page with its own cookies and storage. Takes Playwright's context options."""
    contexts = []

    def note_violation(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            page_problems.append(message.text)

    def open_page(**options):
        context = browser.new_context(**{"base_url": live_server.url, "locale": "en-US"} | options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda event: page_problems.append(str(event.error)))
        context.on("console", note_violation)
        if "hands" in request.fixturenames:
            context.add_init_script(path=SCRIPT)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def hall(transactional_db):
    hall = Hall()
    hall.start()
    yield hall
    hall.stop()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture(params=[Touch, Keyboard], ids=["by touch", "by keyboard"])
def hands(request, page_problems):
    """Runs a journey both ways."""
    return request.param(page_problems)


@pytest.fixture
def with_book(hands):
    """One way has the book on file and the other only cites it, so two runs cover both."""
    return isinstance(hands, Touch)


@pytest.fixture
def sign_in(live_server, settings):
    """Signs a page's browser in as a user, without going through the form."""

    def as_user(page, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])
        return page

    return as_user
