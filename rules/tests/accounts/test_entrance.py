import re
import socket

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from rules.actions.people.administration import offer_setup_link
from rules.forms.accounts import SignupForm
from rules.models import CacheRow, User
from rules.tests.accounts.conftest import PASSWORD, is_signed_in, sign_in, sign_up

pytestmark = pytest.mark.django_db


def link_in(text):
    return re.search(r"/accounts/(password/reset/key|confirm-email)/[-:\w]+/", text)[0]


def reset_with(link):
    client = Client()
    page = client.get(link, follow=True)
    new = {"password1": "a brand new phrase", "password2": "a brand new phrase"}
    client.post(page.request["PATH_INFO"], new)
    return is_signed_in(client)


def test_signing_up_needs_no_mail_and_leads_to_the_next_step(client, mailoutbox):
    assertContains(sign_up(client), "Start a group")
    assert not mailoutbox


@pytest.mark.parametrize("login", ["olive", " OLIVE ", "Olive@Example.org"])
def test_people_sign_in_by_name_or_email(client, owner, login):
    assert sign_in(client, login).url == "/you/"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"username": "OLIVE"}, "already has this name"),
        ({"username": "olive@example.org"}, "without an @"),
        ({"username": "a\0b"}, "Null characters"),
        ({"username": "ﷺ" * 20}, "up to 150"),
        ({"email": "olive@example.org"}, "already has this e-mail"),
        ({"email": "a" * 260 + "@example.org"}, "at most 254"),
        ({"password1": "password"}, "too common"),
    ],
)
def test_an_unusable_sign_up_says_why(client, owner, fields, words):
    assertContains(sign_up(client, **fields), words)
    assert User.objects.count() == 1


@pytest.mark.both_databases
def test_a_name_taken_at_the_last_moment_is_a_form_error(client, transactional_db, monkeypatch):
    clean = SignupForm.clean

    def clean_then_lose_the_race(form):
        User.objects.create_user("Sam Lee")
        return clean(form)

    monkeypatch.setattr(SignupForm, "clean", clean_then_lose_the_race)
    assertContains(sign_up(client), "has just been taken")


@pytest.mark.parametrize("mode", ["closed", "invitation"])
def test_sign_up_can_be_shut(client, settings, mode):
    settings.ERRATA_SIGNUP = mode
    for target in ("", "/join/guessed/", "/you/", "http://[", "/nowhere"):
        assertContains(sign_up(client, next=target), "Sign-up isn")
    assertNotContains(client.get("/accounts/login/"), "Create an account")
    assert not User.objects.exists()


def test_wrong_passwords_are_limited_through_the_database(client, owner):
    for _ in range(5):
        assertContains(sign_in(client, "olive", "wrong"), "match an account")
    assertContains(sign_in(Client(), "olive"), "Too many wrong passwords")
    CacheRow.objects.all().delete()
    assert sign_in(client, "olive").status_code == 302


@pytest.mark.parametrize(("proxies", "is_neighbour_limited"), [(0, True), (1, False), (3, True)])
def test_limits_trust_only_what_a_proxy_added(client, settings, proxies, is_neighbour_limited):
    settings.ERRATA_PROXIES = proxies
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "10/m/ip"}

    def is_limited(number, address):
        headers = {"X-Forwarded-For": f"198.51.100.{number}, {address}"}
        return b"Too many" in sign_in(client, f"nobody{number}", headers=headers).content

    assert [is_limited(n, "192.0.2.1") for n in range(11)] == [False] * 10 + [True]
    assert is_limited(12, "192.0.2.2") == is_neighbour_limited


def test_a_mailed_reset_link_has_the_public_address_and_works_once(
    client, owner, with_mail, mailoutbox
):
    client.post("/accounts/password/reset/", {"email": owner.email})
    link = link_in(mailoutbox[0].body)
    assert f"https://rules.example.org{link}" in mailoutbox[0].body
    assert [reset_with(link), reset_with(link)] == [True, False]


def test_with_mail_an_address_is_required_and_confirmed(client, with_mail, mailoutbox):
    assertContains(sign_up(client), "required")
    assertContains(sign_up(client, email="sam@example.org"), "We sent a link")
    link = link_in(mailoutbox[0].body)
    assertContains(client.get(link), "Yes, confirm it")
    client.post(link)
    assert User.objects.get().emailaddress_set.get().verified


def test_a_failing_mail_server_is_a_clear_message(client, with_mail, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = never_listening.getsockname()[1]
        welcome = sign_up(client, email="sam@example.org")
        reset = Client().post("/accounts/password/reset/", {"email": "sam@example.org"})
    assertContains(welcome, "Your account is saved. The site couldn")
    assertNotContains(welcome, "sent")
    assertContains(reset, "Try again later")
    assertContains(reset, "sam@example.org")


def test_without_mail_an_administrator_issues_the_reset_link(client, owner, administrator):
    assertContains(client.get("/accounts/password/reset/"), "Ask an administrator")
    client.force_login(administrator)
    assertContains(client.get("/site/people/?q=LIV&page=x"), f"/site/people/{owner.pk}/")
    assertNotContains(client.get(f"/site/people/{owner.pk}/"), "/reset/key/")
    link = link_in(client.post(f"/site/people/{owner.pk}/").text)
    assert [reset_with(link), reset_with(link)] == [True, False]


def test_the_setup_link_makes_one_administrator_and_then_stays_dead(client, settings):
    settings.ERRATA_SIGNUP = "closed"
    link = offer_setup_link().get_absolute_url()
    assert offer_setup_link().get_absolute_url() == link
    assertContains(sign_up(client, url=link, password1="short"), "too short")
    assertContains(sign_up(client, url=link), "Games and groups")
    assert offer_setup_link() is None
    client.post("/you/delete/", {"password": PASSWORD})
    assert offer_setup_link().get_absolute_url() != link
    assert sign_up(client, url=link).status_code == 404


def test_the_setup_link_promotes_whoever_is_signed_in_but_only_by_post(client, owner):
    link = offer_setup_link().get_absolute_url()
    client.force_login(owner)
    client.get(link)
    assert not User.objects.get().is_superuser
    client.post(link)
    assert User.objects.get().is_superuser


def test_the_setup_link_ends_when_an_administrator_is_made_another_way(client):
    link = offer_setup_link().get_absolute_url()
    User.objects.create_superuser("root")
    assert sign_up(client, url=link).status_code == 404
