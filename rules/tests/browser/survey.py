"""Asks the site for pages without a browser, and picks the few that show all of their markup."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.template.loader import render_to_string
from django.test import Client
from django.test.signals import template_rendered

from rules.actions.entries.entry_editing import rehearsal


@dataclass(frozen=True)
class Page:
    """`traits` are the templates that it was made from, and the kinds of element in it."""

    name: str
    url: str
    cookies: dict = field(repr=False)
    html: bytes = field(repr=False)
    headers: dict = field(repr=False)
    traits: frozenset = field(repr=False)


class Survey:
    def __init__(self):
        self.pages, self._cookies = [], {}

    def ask(self, user, url, data=None, status=200):
        """Keeps the reply to a GET, or with `data` to a POST."""
        send = Client.get if data is None else Client.post
        response = self.keep(user, lambda client: send(client, url, data))
        assert response.status_code == status, url
        return response

    def keep(self, user, send):
        """Keeps what `send(client)` gets, if that is a page. What it wrote is rolled back."""
        client = self._client_of(user)
        with rehearsal(), _noting_templates() as templates:
            response = send(client)
        if not response.streaming and response.content[:9].lower() == b"<!doctype":
            self._add(response, response.content, templates)
        return response

    def render(self, template, instead_of, **context):
        """For a page that only a failure brings. It is shown in place of the reply given."""
        context = instead_of.context[0].flatten() | context
        with _noting_templates() as templates:
            html = render_to_string(template, context, instead_of.wsgi_request)
        self._add(instead_of, html.encode(), templates)

    def distinct_pages(self):
        """Each brings a trait that those before it lack, and together they have every trait."""
        unseen = set().union(*(page.traits for page in self.pages))
        while unseen:
            page = max(self.pages, key=lambda page: len(page.traits & unseen))
            unseen -= page.traits
            yield page

    def _client_of(self, user):
        client = Client()
        if user and user not in self._cookies:
            client.force_login(user)
            self._cookies[user] = {name: each.value for name, each in client.cookies.items()}
        client.cookies.load(self._cookies.get(user, {}))
        return client

    def _add(self, response, html, templates):
        request = response.wsgi_request
        url, viewer = request.get_full_path(), getattr(request, "user", "anyone")
        name = f"{templates[0]}: {request.method} {url} as {viewer}"
        # A download is opened from a file, where the site's headers are gone.
        is_download = "attachment" in response.get("Content-Disposition", "")
        kept = ["Content-Type"] if is_download else ["Content-Type", "Content-Security-Policy"]
        headers = {key: response[key] for key in kept if key in response}
        # Whether a table widens a page depends on what is around it.
        traits = frozenset([*templates, *_Elements.of(html), (templates[0], b"<table" in html)])
        cookies = {name: each.value for name, each in response.client.cookies.items()}
        self.pages.append(Page(name, url, cookies, html, headers, traits))


@contextmanager
def _noting_templates():
    names = []

    def note(template, **_):
        names.append(template.name)

    template_rendered.connect(note)
    try:
        yield names
    finally:
        template_rendered.disconnect(note)


class _Elements(HTMLParser):
    """Elements are of one kind if their tag, classes, type and role are the same."""

    @classmethod
    def of(cls, html):
        parser = cls()
        parser.kinds = set()
        parser.feed(html.decode())
        return parser.kinds

    def handle_starttag(self, tag, attrs):
        self.kinds.add((tag, *map(dict(attrs).get, ("class", "type", "role"))))
