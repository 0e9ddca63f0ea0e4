"""Rate limits, counted in the database so that all workers share them."""

import datetime
import hashlib
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from rules.models import Tally
from rules.outages import UNWRITABLE, skipped_during


@dataclass(frozen=True)
class Allowance:
    """Something may be done `times` in the `period` that starts with the first."""

    name: str
    times: int
    period: datetime.timedelta


def spend(allowance: Allowance, spender: str) -> datetime.timedelta | None:
    """Count one use. If none was left, says how long to wait instead.

    Some reading is counted too, and goes on uncounted while nothing can be written.
    """
    with skipped_during(*UNWRITABLE):
        return _count(allowance, spender)
    return wait_left(allowance, spender)


@transaction.atomic
def _count(allowance: Allowance, spender: str) -> datetime.timedelta | None:
    now = timezone.now()
    key = _key(allowance, spender)
    Tally.objects.filter(ends_at__lte=now).delete()
    fresh = Tally(key=key, count=0, ends_at=now + allowance.period)
    Tally.objects.bulk_create([fresh], ignore_conflicts=True)
    tally = Tally.objects.filter(key=key)
    if tally.filter(count__lt=allowance.times).update(count=F("count") + 1):
        return None
    return (tally.values_list("ends_at", flat=True).first() or fresh.ends_at) - now


def wait_left(allowance: Allowance, spender: str) -> datetime.timedelta | None:
    """How long they must wait, if they have no use left. It spends nothing."""
    now = timezone.now()
    spent = Tally.objects.filter(
        key=_key(allowance, spender), count__gte=allowance.times, ends_at__gt=now
    )
    ends_at = spent.values_list("ends_at", flat=True).first()
    return ends_at - now if ends_at else None


def _key(allowance: Allowance, spender: str) -> str:
    # Hashed, so that the table keeps no visitor's address.
    return hashlib.sha256(f"{allowance.name}\n{spender}".encode()).hexdigest()
