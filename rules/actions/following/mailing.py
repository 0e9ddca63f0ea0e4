"""Sending the notices that await e-mail. Any number of workers may do so at once."""

import datetime
import logging
import smtplib
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from rules.access import Viewer
from rules.models import Notice, Subscription
from rules.queries.following.inbox import Told, in_words
from rules.queries.following.kinds import Kind
from rules.queries.following.people import confirmed_addresses

logger = logging.getLogger(__name__)

RETRY_AFTER = datetime.timedelta(minutes=5)
_STALE_AFTER = datetime.timedelta(days=2)
# With these, the server has said that it didn't take the message.
_REFUSALS = (smtplib.SMTPRecipientsRefused, smtplib.SMTPResponseException)


def notices_waiting() -> bool:
    return _waiting().exists()


def mail_notices() -> int:
    """Returns how many were sent. If the mail server can't be reached, they stay waiting."""
    now, sent = timezone.now(), 0
    _waiting().filter(created_at__lt=now - _STALE_AFTER).update(mail_at=None)
    due = _waiting().filter(mail_at__lte=now)
    if not settings.EMAIL_HOST or not (ids := list(due.order_by("pk").values_list("pk"))):
        return 0
    try:
        with get_connection() as server:
            for (pk,) in ids:
                # Only one worker's update finds the row still due, and that worker sends it.
                if due.filter(pk=pk).update(mail_at=None):
                    sent += _send(pk, server)
    except OSError as error:
        logger.error("Can't e-mail notices. Check ERRATA_SMTP_URL. %r", error)
    return sent


def _waiting() -> QuerySet[Notice]:
    return Notice.objects.filter(mail_at__isnull=False)


def _send(pk: int, server: BaseEmailBackend) -> int:
    """If the line goes dead the message may have arrived, so it isn't sent again."""
    if (message := _message(pk)) is None:
        return 0
    try:
        return server.send_messages([message])
    except (*_REFUSALS, ValueError) as error:
        logger.warning("The e-mail for notice %s was refused. %r", pk, error)
        if _is_temporary(error):
            Notice.objects.filter(pk=pk).update(mail_at=timezone.now() + RETRY_AFTER)
        return 0


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code < 500 for code, _words in error.recipients.values())
    return isinstance(error, smtplib.SMTPResponseException) and error.smtp_code < 500


def _message(pk: int) -> EmailMessage | None:
    """Everything is judged again: much can change while a mail server is down."""
    unread = Notice.objects.filter(pk=pk, read_at=None, recipient__subscription__is_on=True)
    if (notice := unread.select_related("actor", "recipient__subscription").first()) is None:
        return None
    user = notice.recipient
    told = in_words(Viewer.of(user), [notice])
    if not told or not confirmed_addresses().filter(user=user).exists():
        return None
    return _letter(told[0], user.subscription)


def _letter(told: Told, subscription: Subscription) -> EmailMessage:
    """Nothing that anybody typed is in a header, except the address that it goes to."""
    site = settings.ERRATA_URL
    unsubscribe = site + reverse("unsubscribe", args=[subscription.token])
    context = {"told": told, "site": site, "unsubscribe": unsubscribe}
    return EmailMessage(
        settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _heading(Kind(told.notice.kind)),
        render_to_string("following/notice.txt", context),
        to=[subscription.user.email],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
            "Message-ID": make_msgid(domain=urlsplit(site).hostname),
        },
    )


def _heading(kind: Kind) -> str:
    match kind:
        case Kind.MENTION:
            return _("You were mentioned")
        case Kind.REPLY | Kind.ANSWERED:
            return _("You have a reply")
        case Kind.REVIEW_REQUEST | Kind.SUGGESTION | Kind.QUESTION:
            return _("Something waits for you")
        case Kind.APPROVED | Kind.CHANGES_ASKED:
            return _("Your wording was reviewed")
        case Kind.SUGGESTION_ACCEPTED | Kind.SUGGESTION_DECLINED:
            return _("Your suggestion was decided")
        case Kind.NEW_VERSION | Kind.RULING | Kind.RULING_WITHDRAWN:
            return _("A packet that you watch has changed")
        case _:
            return _("News of rules that you follow")
