"""Where django-allauth asks this site what to do."""

import logging
import unicodedata
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from rules.errors import InputError
from rules.models import Suspension
from rules.queries.groups import live_invitations
from rules.views.addresses import full_url
from rules.views.throttling import client_address

logger = logging.getLogger(__name__)

# reader.js forgets the text kept from forms when it sees a message with this tag.
SIGNED_OUT = "signed-out"
_MISMATCH = _("That name or e-mail and that password don't match an account.")


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _MISMATCH,
        "username_password_mismatch": _MISMATCH,
        "email_taken": _("An account already has this e-mail. Sign in to it, or give another."),
        "username_taken": _("Somebody here already has this name. Choose another."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if settings.ERRATA_SIGNUP == "invitation":
            return _leads_to_invitation(get_next_redirect_url(request) or "")
        return settings.ERRATA_SIGNUP == "open"

    def is_safe_url(self, url: str) -> bool:
        """django-allauth's own check raises on a URL that can't be parsed."""
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def clean_username(self, username: str, shallow: bool = False) -> str:
        tidied = " ".join(unicodedata.normalize("NFKC", username).split())
        return super().clean_username(tidied, shallow)

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def respond_user_inactive(self, request: HttpRequest, user: Any) -> HttpResponse:
        """Only somebody who has given the account's password gets here."""
        context = {"suspension": Suspension.objects.filter(person=user).first()}
        return render(request, "account/account_inactive.html", context, status=403)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("yours")

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=key.split("-", 1))
        return full_url(self.request, path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return full_url(request, reverse("account_confirm_email", args=[emailconfirmation.key]))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context | {"site": settings.ERRATA_URL})
        except (OSError, ValueError) as error:
            logger.error("Can't send e-mail. Check ERRATA_SMTP_URL. %r", error)
            message = _("The site couldn't send e-mail. Try again later, or tell an administrator.")
            raise InputError(message) from error

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """An account works unconfirmed, so a failure here is only a warning."""
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup=False)
        except InputError as error:
            messages.warning(request, _("Your account is saved. %s") % error)
        else:
            email = emailconfirmation.email_address.email
            messages.info(request, _("We sent a link to %s. Open it to confirm it.") % email)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        match message_template:
            case "account/messages/logged_out.txt":
                messages.info(request, _("You have signed out."), extra_tags=SIGNED_OUT)
            case "account/messages/logged_in.txt" | "account/messages/email_confirmation_sent.txt":
                # The masthead shows the one, and only `send_confirmation_mail` knows the other.
                pass
            case _:
                super().add_message(request, level, message_template, *args, **kwargs)


def _leads_to_invitation(url: str) -> bool:
    try:
        match = resolve(urlsplit(url).path)
    except Resolver404:
        return False
    return match.url_name == "join" and live_invitations().filter(**match.kwargs).exists()
