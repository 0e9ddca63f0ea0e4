import pytest
from pytest_django.asserts import assertContains

from rules.access import Viewer
from rules.actions.people.administration import appoint_administrator
from rules.errors import InputError
from rules.queries.people import administrators
from rules.tests.people import add_user


def test_an_administrator_appoints_another_and_can_then_step_down(client, administrator, owner):
    client.force_login(administrator)
    appoint = f"/site/people/{owner.pk}/appoint/"
    assertContains(client.get(f"/site/people/{owner.pk}/"), appoint)
    assertContains(client.post(appoint, follow=True), "olive is now an administrator")
    reply = client.post(f"/site/people/{administrator.pk}/dismiss/", follow=True)
    assertContains(reply, "root is no longer an administrator")
    assert client.get("/site/people/").status_code == 403
    client.force_login(owner)
    assert client.get("/site/people/").status_code == 200


def test_the_last_administrator_stays(client, administrator):
    client.force_login(administrator)
    reply = client.post(f"/site/people/{administrator.pk}/dismiss/")
    assertContains(reply, "the only administrator")
    assert list(administrators()) == [administrator]


@pytest.mark.parametrize("fields", [{"is_active": False}, {"is_demo": True}])
def test_an_account_that_nobody_can_sign_in_to_is_not_appointed(administrator, fields):
    with pytest.raises(InputError, match="can't sign in"):
        appoint_administrator(Viewer.of(administrator), add_user("sam", **fields))
