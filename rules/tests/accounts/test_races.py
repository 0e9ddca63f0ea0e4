from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from rules.actions.people.accounts import delete_account
from rules.actions.people.administration import become_first_administrator, offer_setup_link
from rules.actions.people.members import change_role, leave_group
from rules.errors import InputError
from rules.models import Group, Membership, User
from rules.tests.people import add_actor

pytestmark = pytest.mark.django_db(transaction=True)


def successes(*attempts):
    start = Barrier(len(attempts))

    def succeeds(attempt):
        start.wait()
        try:
            attempt()
        except (InputError, PermissionDenied):
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(attempts)) as pool:
        return sum(pool.map(succeeds, attempts))


def test_of_those_who_use_the_setup_link_together_one_gets_an_account():
    token = offer_setup_link().token
    accounts = [partial(User.objects.create_user, name) for name in "abcd"]
    assert successes(*(partial(become_first_administrator, token, a) for a in accounts)) == 1
    assert User.objects.get().is_superuser


@pytest.mark.parametrize("way", ["leave", "delete", "demote the other"])
def test_two_owners_cannot_both_go_at_once(way):
    first, second = (add_actor(name, group="club", role="owner") for name in "ab")
    add_actor("c", group="club")

    def go(actor, other):
        return {
            "leave": partial(leave_group, actor, Group.objects.get()),
            "delete": partial(delete_account, actor),
            "demote the other": partial(change_role, actor, other.user.memberships.get(), "member"),
        }[way]

    assert successes(go(first, second), go(second, first)) == 1
    assert Membership.objects.filter(role="owner").count() == 1
