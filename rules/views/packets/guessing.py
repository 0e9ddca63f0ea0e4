"""Holding a visitor to a number of wrong packet codes, in whichever box they type them."""

import datetime
import math

from django.http import HttpRequest
from django.utils.translation import ngettext

from rules.actions.allowances import Allowance, spend, wait_left
from rules.views.throttling import spender_of

# A hall shares one address. So only wrong codes count, and once they have run out, a code that
# has been opened from there still opens: it tells a guesser nothing.
WRONG_CODES = Allowance("wrong code", 100, datetime.timedelta(minutes=10))
_OPENED = Allowance("opened code", 1, datetime.timedelta(days=1))


class Guess:
    """One typed code. Look it up only if there is no `wait`, and then `count` it."""

    def __init__(self, request: HttpRequest, code: str) -> None:
        self._spender = spender_of(request)
        self._key = f"{self._spender} {code}"
        self._has_opened = bool(wait_left(_OPENED, self._key))
        wait = None if self._has_opened else wait_left(WRONG_CODES, self._spender)
        self.wait = math.ceil(wait.total_seconds()) if wait else 0

    def count(self, *, is_right: bool) -> None:
        if not is_right:
            spend(WRONG_CODES, self._spender)
        elif not self._has_opened:
            spend(_OPENED, self._key)

    @property
    def refusal(self) -> str:
        minutes = math.ceil(self.wait / 60)
        message = ngettext(
            "Too many wrong codes came from here. Scan the QR code, or try again in %d minute.",
            "Too many wrong codes came from here. Scan the QR code, or try again in %d minutes.",
            minutes,
        )
        return message % minutes
