from functools import partial

import pytest

from rules.actions.people.accounts import delete_account
from rules.actions.people.administration import become_first_administrator, offer_setup_link
from rules.actions.people.members import change_role, leave_group
from rules.models import Group, Membership, User
from rules.tests.people import add_actor
from rules.tests.racing import successes

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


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
