"""A member reads everything first, which warms the caches. Then each outsider tries the same."""

import html
import math
import re
from collections import Counter
from urllib.parse import urljoin, urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.urls import Resolver404, resolve
from django.utils import timezone

from rules.access import OPERATOR
from rules.actions.following.mailing import mail_notices
from rules.actions.notifying import Kind
from rules.models import Notice, Subscription
from rules.queries.following.subjects import SUBJECTS
from rules.tests.routes.table import OUTSIDERS, ROWS
from rules.tests.routes.world import SECRETS

LINK = re.compile(r'(?:href|src|hx-get|data-outline)="([^"#]+)')
SECRET = re.compile("|".join(SECRETS), re.IGNORECASE)
EVERYTHING = "sheets=house,vault&on=house-unfinished,night-flying&edition=XP:club.1"
TOKEN = re.compile(r'value="\w{64}"')


def starts(world):
    urls = [row.url.format(**world.names) for row in ROWS if row.method == "GET"]
    roots = ["/games/kites", "/api/v1/games/kites"]
    urls += [f"{root}/{page}?{EVERYTHING}" for root in roots for page in ("", "rules/", "changes/")]
    roots += [f"/p/{world.names['code']}"]
    # Neither a prefix nor a misspelling holds the word, so any reply that does has leaked it.
    words = [typed for word in SECRETS for typed in (word, word[:4], word[:3] + word[4:])]
    return urls + [f"{root}/search/?q={word}&{EVERYTHING}" for root in roots for word in words]


def text_of(response):
    return f"{response.status_code} {response.headers} {response.content.decode(errors='replace')}"


def view_of(path):
    try:
        return resolve(path).func
    except Resolver404:
        return None


def crawl(client, urls, patience=math.inf):
    """These pages and what they lead to, as text.

    A page is followed under two queries at most. Links to a view are followed until `patience` of
    them have shown no private word, or none but the link's own.
    """
    pages, queries, fruitless, waiting = {}, {}, Counter(), [(url, None) for url in urls]
    for url, view in waiting:
        if url in pages or (view and fruitless[view] >= patience):
            continue
        response = client.get(url)
        pages[url] = text_of(response)
        fruitless[view] += bool(SECRET.search(url) or not SECRET.search(pages[url]))
        for link in [*LINK.findall(pages[url]), response.get("Location", "")]:
            parts = urlsplit(urljoin(url, html.unescape(link)))
            seen = queries.setdefault(parts.path, set())
            is_new = parts.query not in seen and len(seen) < 2
            if parts.netloc or parts.path.startswith("/static/") or not is_new:
                continue
            seen.add(parts.query)
            waiting.append((f"{parts.path}?{parts.query}".removesuffix("?"), view_of(parts.path)))
    return pages


@pytest.fixture(scope="module")
def members_pages():
    return {}


@pytest.mark.parametrize("role", OUTSIDERS)
def test_private_words_never_reach_an_outsider(role, world, client_of, members_pages):
    if not members_pages:
        members_pages |= crawl(client_of("owner"), starts(world), patience=10)
    plain = [url for url in members_pages if not SECRET.search(url)]
    found = {word.lower() for url in plain for word in SECRET.findall(members_pages[url])}
    assert found == set(SECRETS), "the crawl must reach private text to prove anything"
    for marker in ('class="tidings', 'class="quoted', 'class="comment"', 'class="playtest"'):
        assert any(marker in text and SECRET.search(text) for text in members_pages.values()), (
            marker
        )
    assert any("<entry>" in members_pages[url] for url in plain if url.endswith(".atom"))

    client = client_of(role)
    # They try every route, and every page on which a member read a private word. The others have
    # none to give even a member, so a sample of those is enough.
    routes = set(starts(world))
    telling = [url for url in plain if url in routes or SECRET.search(members_pages[url])]
    pages = crawl(client, telling, patience=3)
    assert [url for url, text in pages.items() if SECRET.search(text)] == []
    # The role table shows that a refused page's fragment is refused. They share out the rest.
    opened = [url for url in telling if pages[url].startswith("200")]
    for url in opened[OUTSIDERS.index(role) % 2 :: 2]:
        assert not SECRET.search(text_of(client.get(url, headers={"HX-Request": "true"}))), url


@pytest.mark.parametrize("role", OUTSIDERS)
def test_a_link_that_holds_a_private_word_behaves_like_an_unknown_one(role, world, client_of):
    def reply(url, word):
        response = client_of(role).get(url)
        body = TOKEN.sub("", response.content.decode()).replace(word, "*")
        return response.status_code, body

    slugs = world.game.rules.values_list("slug", flat=True)
    roots = ["/games/kites", "/api/v1/games/kites", f"/p/{world.names['code']}"]
    urls = [*starts(world), *(f"{root}/rules/{slug}/" for root in roots for slug in slugs)]
    tried = [(url, word) for url in urls for word in SECRETS if word in url]
    assert {word for _, word in tried} == set(SECRETS)
    for url, word in tried:
        assert reply(url, word) == reply(url.replace(word, "unheard"), "unheard"), url


@pytest.mark.both_databases
@pytest.mark.parametrize("role", ["owner", *OUTSIDERS[1:]])
def test_notices_of_everything_give_only_a_member_private_words(
    role, world, client_of, settings, mailoutbox
):
    """As if each had been sent while its subject was public, and were read or mailed only now."""
    settings.EMAIL_HOST = "localhost"
    user = world.users[role]
    EmailAddress.objects.create(user=user, email=user.email, verified=True)
    Subscription.objects.update_or_create(user=user, defaults={"is_on": True})
    things = [(name, thing) for name, each in SUBJECTS.items() for thing in each.visible(OPERATOR)]
    assert {name for name, _ in things} == set(SUBJECTS)
    unread = {"recipient": user, "kind": Kind.MENTION, "mail_at": timezone.now()}
    Notice.objects.bulk_create(
        Notice(subject_type=name, subject_id=thing.pk, occasion="old", **unread)
        for name, thing in things
    )

    assert mail_notices()
    letters = "".join(f"{each.subject} {each.extra_headers} {each.body}" for each in mailoutbox)
    inbox = "".join(text_of(client_of(role).get(f"/inbox/?page={page}")) for page in (1, 2, 3))

    for text in (letters, inbox):
        found = {word.lower() for word in SECRET.findall(text)}
        assert found == (set(SECRETS) if role == "owner" else set())
