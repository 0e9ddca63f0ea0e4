import datetime

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from rules.actions.allowances import Allowance, spend
from rules.models import Tally
from rules.views.throttling import throttled

pytestmark = pytest.mark.django_db
TWICE = Allowance("shouts", 2, datetime.timedelta(minutes=10))


def test_each_spender_has_their_own_allowance_until_the_period_ends():
    assert [spend(TWICE, "a") is None for _ in range(3)] == [True, True, False]
    assert spend(TWICE, "b") is None
    Tally.objects.update(ends_at=timezone.now())
    assert spend(TWICE, "a") is None


def test_a_visitor_past_the_allowance_is_told_how_long_to_wait(rf):
    request = rf.get("/")
    request.user = AnonymousUser()
    *allowed, refused = (throttled(request, TWICE) for _ in range(3))
    assert allowed == [None, None]
    assert refused.status_code == 429
    assert 590 < int(refused["Retry-After"]) <= 600
    assert "Wait 10 minutes" in refused.text
