"""Reads the environment variables about e-mail, signing up and proxies."""

import os
from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from rules.errors import InputError

SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
SIGNUP_MODES = ("open", "invitation", "closed")


@dataclass(frozen=True)
class MailServer:
    """With no host, the site sends no e-mail."""

    scheme: str = ""
    host: str = ""
    port: int = 0
    user: str = ""
    password: str = field(default="", repr=False)


def mail_server(site_url: str) -> MailServer:
    given = os.environ.get("ERRATA_SMTP_URL", "").strip()
    if not given:
        return MailServer()
    try:
        server = _parsed(given)
    except ValueError:
        # The address holds a password, so the message doesn't repeat it.
        raise InputError(
            "ERRATA_SMTP_URL must look like smtp://user:password@host:587, or begin with smtps:// "
            "or smtp+plain://. Unset it to run without e-mail."
        ) from None
    if not site_url:
        # Otherwise whoever asks for a reset link would choose the host that it leads to.
        raise InputError("ERRATA_SMTP_URL needs ERRATA_URL too, for the links in e-mails.")
    return server


def _parsed(url: str) -> MailServer:
    parts = urlsplit(url)
    has_extras = parts.path.strip("/") or parts.query or parts.fragment
    if parts.scheme not in SMTP_PORTS or not parts.hostname or has_extras:
        raise ValueError
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    port = parts.port or SMTP_PORTS[parts.scheme]
    return MailServer(parts.scheme, parts.hostname, port, user, password)


def sender(site_url: str) -> str:
    given = os.environ.get("ERRATA_EMAIL_FROM", "").strip()
    if given and ("@" not in parseaddr(given)[1].strip("@") or not given.isprintable()):
        raise InputError(
            f"ERRATA_EMAIL_FROM can't be {given!r}. Give an e-mail address, "
            "such as rules@example.org or Errata <rules@example.org>."
        )
    return given or f"errata@{urlsplit(site_url).hostname or 'localhost'}"


def signup_mode() -> str:
    given = os.environ.get("ERRATA_SIGNUP", "").strip().lower() or "open"
    if given not in SIGNUP_MODES:
        raise InputError(f"ERRATA_SIGNUP can't be {given!r}. Give open, invitation or closed.")
    return given


def proxy_count(site_url: str) -> int:
    """How many proxies add to X-Forwarded-For. `serve` has no HTTPS, so that takes one."""
    given = os.environ.get("ERRATA_PROXIES", "").strip()
    if not given:
        return int(site_url.startswith("https://"))
    if len(given) > 1 or not given.isdecimal():
        raise InputError(
            f"ERRATA_PROXIES can't be {given!r}. Give the number of proxies in front of the site, "
            "from 0 to 9."
        )
    return int(given)
