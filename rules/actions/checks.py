"""Refusing what a column can't hold, in the same words on every database."""

import re

from django.utils.translation import gettext as _

from rules.errors import InputError
from rules.models.base import SLUG_LENGTH, TITLE_LENGTH
from rules.text.citing.slugs import is_slug, slugify

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")
_QUOTED_LENGTH = 40


def quote(text: str) -> str:
    """Enough of a text to know it by, safe to print."""
    text = _UNPRINTABLE.sub("?", text)
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"


def checked_line(text: str, what: str, longest: int = TITLE_LENGTH) -> str:
    details = {"what": what, "text": quote(text), "longest": longest}
    if len(text) > longest:
        message = _("The %(what)s “%(text)s” is too long. Shorten it to %(longest)d characters.")
        raise InputError(message % details)
    if _UNPRINTABLE.search(text):
        message = _("The %(what)s “%(text)s” has a character that can't be shown. Retype it.")
        raise InputError(message % details)
    return text


def checked_slug(slug: str, longest: int = SLUG_LENGTH) -> str:
    if not is_slug(checked_line(slug, _("slug"), longest)):
        message = _(
            "“%(slug)s” can't be a slug. Use small letters, digits and single hyphens, "
            "as in “%(example)s”."
        )
        raise InputError(message % {"slug": slug, "example": slugify(slug) or "spring-open"})
    return slug
