"""Against a real SMTP server on loopback."""

import datetime
import email
import email.policy
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.db import connections, transaction
from django.test import Client
from django.utils import timezone

from rules.actions.entries.entry_editing import rehearsal
from rules.actions.following import postman
from rules.actions.following.choices import subscribe, unsubscribe, watch
from rules.actions.following.mailing import mail_notices, notices_waiting
from rules.actions.notifying import Kind, tell
from rules.actions.people.accounts import change_details
from rules.actions.sheets.sheet_editing import set_privacy
from rules.models import Notice, Sheet, Subscription
from rules.tests.following.club import client_of, page_of, publish, save, unread

SITE = "http://localhost:8000"


class Mailroom:
    def __init__(self):
        self.letters, self.replies = [], []

    async def handle_DATA(self, server, session, envelope):
        if self.replies:
            return self.replies.pop(0)
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.letters.append((envelope.rcpt_tos, letter))
        return "250 OK"


@pytest.fixture
def deaf():
    """A port of our own that refuses connections, or once it listens, never answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


@pytest.fixture
def mailroom(settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    room = Mailroom()
    server = Controller(room, hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.ERRATA_URL = "127.0.0.1", port, SITE
    yield room
    postman.rest()
    server.stop()


@pytest.fixture
def fan(club, mailroom):
    """Watches the game, by e-mail too."""
    user = club.fan.user
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    watch(club.fan, club.game)
    subscribe(club.fan)
    return club.fan


def test_email_is_off_until_a_confirmed_address_asks_for_it(club, mailroom, settings):
    watch(club.fan, club.game)
    client, user = client_of(club.fan), club.fan.user
    address = EmailAddress.objects.create(user=user, email=user.email)
    reply = client.post("/inbox/following/", {"mail": "on"}, follow=True)
    assert b"Confirm your e-mail address first" in reply.content
    address.verified = True
    address.save()
    save(club.editor, "Stop on grass.")
    assert (unread(club.fan), notices_waiting()) == (1, False)
    client.post("/inbox/following/", {"mail": "on"})
    save(club.editor, "Stop on sand.")
    assert mail_notices() == 1
    settings.EMAIL_HOST = ""
    assert "e-mail" not in page_of(club.fan, "/inbox/following/").main.get_text().lower()


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_mail_leaves_after_the_commit_and_never_for_a_rehearsal(club, fan, mailroom):
    with rehearsal():
        save(club.editor, "Stop on sand.")
    with transaction.atomic():
        save(club.editor, "Stop on grass.")
        postman.rest()
        assert mailroom.letters == []
    postman.rest()
    ((to, letter),) = mailroom.letters
    assert to == ["fan@example.org"]
    assert "“Soft landings” was reworded" in letter.get_content()
    assert SITE + club.entry.get_absolute_url() in letter.get_content()


def test_one_click_unsubscribes_with_no_sign_in_but_a_get_does_not(club, fan, mailroom):
    save(club.editor, "Stop on grass.")
    mail_notices()
    letter, stranger = mailroom.letters[0][1], Client(enforce_csrf_checks=True)
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = dict(letter.raw_items())["List-Unsubscribe"].strip().strip("<>")
    assert url.startswith(SITE)
    assert url in letter.get_content()
    assert b"Stop the e-mails?" in stranger.get(url).content
    assert Subscription.objects.get().is_on
    for _click in range(2):
        assert stranger.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    save(club.editor, "Stop on sand.")
    assert (mail_notices(), unread(fan)) == (0, 2)


def test_nothing_typed_reaches_a_header(club, fan, mailroom):
    Sheet.objects.update(title="Ça & <b>\r\nBcc: other@example.org")
    tell(club.editor, Kind.REVIEW_REQUEST, club.sheet, [fan.user])
    mail_notices()
    ((to, letter),) = mailroom.letters
    assert to == ["fan@example.org"]
    assert not [word for word in ("other@", "editor", "<b>") if word in str(letter.items())]
    assert "Ça & <b>" in letter.get_content()


SECOND_THOUGHTS = {
    "gone private": lambda club: set_privacy(club.editor, club.sheet, private=True),
    "unsubscribed": lambda club: unsubscribe(club.fan.user),
    "new address": lambda club: change_details(club.fan, "fan", "other@example.org"),
    "read": lambda club: Notice.objects.update(read_at=timezone.now()),
    "stale": lambda club: Notice.objects.update(created_at=timezone.now() - datetime.timedelta(3)),
}


@pytest.mark.parametrize("change", SECOND_THOUGHTS.values(), ids=SECOND_THOUGHTS)
def test_a_waiting_notice_is_judged_again_when_it_is_mailed(club, fan, mailroom, change):
    save(club.editor, "Stop on grass.")
    assert notices_waiting()
    change(club)
    assert (mail_notices(), mailroom.letters, notices_waiting()) == (0, [], False)


@pytest.mark.parametrize(("reply", "sent_later"), [("451 Later", 1), ("550 Never", 0)])
def test_a_refusal_is_tried_again_only_if_it_is_temporary(club, fan, mailroom, reply, sent_later):
    save(club.editor, "Stop on grass.")
    save(club.editor, "Stop on sand.")
    mailroom.replies.append(reply)
    assert (mail_notices(), mail_notices()) == (1, 0)
    Notice.objects.exclude(mail_at=None).update(mail_at=timezone.now())
    assert mail_notices() == sent_later


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("hangs", [False, True], ids=["down", "hanging"])
def test_a_dead_server_holds_up_no_request_and_loses_no_mail(
    club, mailroom, fan, settings, deaf, hangs
):
    packet = publish(club.editor, "unlisted")
    watch(fan, packet)
    working, settings.EMAIL_PORT = settings.EMAIL_PORT, deaf.getsockname()[1]
    settings.EMAIL_TIMEOUT = 60
    if hangs:
        deaf.listen()
        deaf.settimeout(30)
    reply = client_of(club.editor).post(f"/packets/{packet.code}/ruling/", {"text": "Hats too."})
    assert (reply.status_code, unread(fan)) == (302, 1)
    if hangs:
        with deaf.accept()[0] as line:
            line.setblocking(False)
            # Still open and silent: the request ended while the postman awaits our greeting.
            with pytest.raises(BlockingIOError):
                line.recv(1)
    postman.rest()
    settings.EMAIL_PORT = working
    assert (mail_notices(), len(mailroom.letters)) == (1, 1)


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_notice_once(club, fan, mailroom):
    Notice.objects.bulk_create(
        Notice(
            recipient=fan.user,
            kind=Kind.SHEET_UPDATED,
            subject_type="sheet",
            subject_id=club.sheet.pk,
            occasion=number,
            mail_at=timezone.now(),
        )
        for number in range(12)
    )
    together = threading.Barrier(3)

    def work(_worker):
        together.wait()
        try:
            return mail_notices()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(work, range(3))) == len(mailroom.letters) == 12
